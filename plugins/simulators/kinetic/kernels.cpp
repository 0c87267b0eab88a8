#include "kernels.hpp"

#include <cmath>
#include <numbers>

// No vector here is wider than eight floats, and each further target costs build time.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bni::kinetic::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The steps of the activity function, for `Width` experiments side by side. The loops are flat and
/// free of branches, because a gene has too few inputs to fill a pipeline.
template <class Real, std::size_t Width>
struct Activity {
    using Tag = hn::CappedTag<Real, Width>;
    using Wide = hn::CappedTag<Real, 8>;
    using Vector = hn::Vec<Tag>;

    static Vector all(Real value) { return hn::Set(Tag(), value); }

    static void take_logarithms(const Circuit<Real>& circuit, const Real* protein,
                                AlignedVector<Real>& logarithms) {
        for (std::size_t i = 0; i < circuit.regulators.size(); ++i) {
            std::copy_n(protein + circuit.regulators[i] * Width, Width, &logarithms[i * Width]);
        }
        const Wide wide;
        for (std::size_t i = 0; i < logarithms.size(); i += hn::Lanes(wide)) {
            const auto level = hn::Load(wide, &logarithms[i]);
            const auto least = hn::Set(wide, 1e-30);
            // An absent protein outweighs all others in its complex. A solver may try one below 0.
            hn::Store(hn::IfThenElse(hn::Gt(level, least), hn::Log(wide, hn::Max(level, least)),
                                     hn::Set(wide, -1e6)),
                      wide, &logarithms[i]);
        }
    }

    static void sum_exponents(const Circuit<Real>& circuit, const Real* logarithms,
                              Real* exponents) {
        Vector sum = all(0);
        for (const auto& term : circuit.terms) {
            const Vector logarithm = hn::Load(Tag(), logarithms + term.regulator * Width);
            sum = hn::MulAdd(sum, all(term.keep),
                             hn::MulAdd(logarithm, all(term.slope), all(term.offset)));
            hn::Store(sum, Tag(), exponents + term.power * Width);
        }
    }

    static void exponentiate(std::span<Real> exponents) {
        // Beyond this, a power changes no activity within double precision.
        constexpr Real bound = 40;
        const Wide wide;
        for (std::size_t i = 0; i < exponents.size(); i += hn::Lanes(wide)) {
            const auto exponent = hn::Clamp(hn::Load(wide, &exponents[i]), hn::Set(wide, -bound),
                                            hn::Set(wide, bound));
            hn::Store(hn::Exp(wide, exponent), wide, &exponents[i]);
        }
    }

    static void join_powers(const Circuit<Real>& circuit, const Real* powers, Real* denominators) {
        Vector denominator = all(1);
        for (const auto& power : circuit.powers) {
            const Vector value = hn::Load(Tag(), powers);
            const Vector in_factor = value * all(power.multiplies);
            const Vector summand = (value - in_factor) + (all(1) - all(power.keep));
            denominator = hn::MulAdd(denominator, in_factor + all(power.keep), summand);
            denominator = hn::Min(denominator, all(1e18));
            hn::Store(denominator, Tag(), denominators + power.module * Width);
            powers += Width;
        }
    }

    /// A gene's expected level: its table, halved once per module.
    static HWY_INLINE Vector fold_table(std::size_t modules, const Real* levels, Vector shift,
                                        const Real* denominators, Real* table) {
        const auto level = [&](std::size_t set) {
            return hn::Clamp(all(levels[set]) + shift, all(0), all(1));
        };
        if (modules == 0) return level(0);
        Vector active = all(1) / hn::Load(Tag(), denominators);
        Vector mixed = level(0);
        const auto mix = [&](std::size_t set, Vector without, Vector with) {
            mixed = hn::MulAdd(with - without, active, without);
            hn::Store(mixed, Tag(), table + set * Width);
        };
        std::size_t sets = std::size_t{1} << (modules - 1);
        for (std::size_t set = 0; set < sets; ++set) mix(set, level(2 * set), level(2 * set + 1));
        while ((sets /= 2) != 0) {
            denominators += Width;
            active = all(1) / hn::Load(Tag(), denominators);
            for (std::size_t set = 0; set < sets; ++set) {
                mix(set, hn::Load(Tag(), table + 2 * set * Width),
                    hn::Load(Tag(), table + (2 * set + 1) * Width));
            }
        }
        return mixed;
    }

    static void fold_tables(const Circuit<Real>& circuit, const Real* shift,
                            const Real* denominators, Real* table, Real* activity) {
        const Real* levels = circuit.levels.data();
        for (const std::size_t modules : circuit.modules_at) {
            hn::Store(fold_table(modules, levels, hn::Load(Tag(), shift), denominators, table),
                      Tag(), activity);
            levels += std::size_t{1} << modules;
            denominators += modules * Width;
            shift += Width;
            activity += Width;
        }
    }

    static void compute(const Circuit<Real>& circuit, const Real* protein, const Real* shift,
                        Workspace<Real>& work) {
        take_logarithms(circuit, protein, work.logarithms);
        for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(Tag())) {
            sum_exponents(circuit, work.logarithms.data() + lane, work.exponents.data() + lane);
        }
        exponentiate(work.exponents);
        for (std::size_t lane = 0; lane < Width; lane += hn::Lanes(Tag())) {
            join_powers(circuit, work.exponents.data() + lane, work.denominators.data() + lane);
            fold_tables(circuit, shift + lane, work.denominators.data() + lane, work.table.data(),
                        work.activity.data() + lane);
        }
    }
};

using BatchActivity = Activity<float, Batch::lanes>;
using FloatTag = BatchActivity::Tag;
using Floats = BatchActivity::Vector;

/// Standard normal numbers for one vector of a batch's lanes.
class Normals {
public:
    Normals(Batch& batch, std::size_t lane) : batch_(batch), lane_(lane) {}

    /// Two independent ones, by the method of Box and Muller.
    HWY_INLINE void draw(Floats& first, Floats& second) {
        const FloatTag tag;
        const Floats one = hn::Set(tag, 1);
        const Floats radius = hn::Sqrt(hn::Set(tag, -2) * hn::Log(tag, uniform(next())));
        const Words bits = next();
        const Floats angle =
            (uniform(bits) - hn::Set(tag, 0.5F)) * hn::Set(tag, std::numbers::pi_v<float>);
        const Floats sine = hn::Sin(tag, angle);
        const Floats cosine = hn::Sqrt(hn::Abs(hn::NegMulAdd(sine, sine, one)));
        // The angle covers half the circle, and a spare bit chooses the half.
        first = hn::Xor(radius * cosine, hn::BitCast(tag, hn::ShiftLeft<31>(bits)));
        second = radius * sine;
    }

private:
    using WordTag = hn::RebindToUnsigned<FloatTag>;
    using Words = hn::Vec<WordTag>;

    /// Between 0 and 1, and neither.
    static HWY_INLINE Floats uniform(Words bits) {
        const FloatTag tag;
        const auto top = hn::BitCast(hn::RebindToSigned<FloatTag>(), hn::ShiftRight<9>(bits));
        return hn::MulAdd(hn::ConvertTo(tag, top), hn::Set(tag, 0x1p-23F), hn::Set(tag, 0x1p-24F));
    }

    /// xoshiro128++ (Blackman and Vigna 2021).
    HWY_INLINE Words next() {
        const auto word = [&](std::size_t index) { return &batch_.generator[index][lane_]; };
        const WordTag tag;
        const Words a = hn::Load(tag, word(0));
        const Words b = hn::Load(tag, word(1));
        const Words c = hn::Xor(hn::Load(tag, word(2)), a);
        const Words d = hn::Load(tag, word(3));
        hn::Store(hn::Xor(a, hn::Xor(d, b)), tag, word(0));
        hn::Store(hn::Xor(b, c), tag, word(1));
        hn::Store(hn::Xor(c, hn::ShiftLeft<9>(b)), tag, word(2));
        hn::Store(hn::RotateRight<21>(hn::Xor(d, b)), tag, word(3));
        return hn::RotateRight<25>(a + d) + a;
    }

    Batch& batch_;
    std::size_t lane_;
};

/// The two terms of a variable's equation.
struct Flow {
    Floats production;
    Floats decay;

    /// The standard deviation of one step, where `scale` is noise * sqrt(step).
    [[nodiscard]] HWY_INLINE Floats spread(Floats scale) const {
        return scale * hn::Sqrt(hn::Abs(production + decay));
    }
};

struct Flows {
    Flow mrna;
    Flow protein;

    HWY_INLINE Flows(const Circuit<float>::Rates& rates, const Batch& batch, std::size_t i,
                     Floats mrna_level, Floats protein_level) {
        const FloatTag tag;
        mrna = {hn::Load(tag, &batch.transcription[i]) * hn::Load(tag, &batch.work.activity[i]),
                hn::Set(tag, rates.mrna_decay) * mrna_level};
        protein = {hn::Set(tag, rates.translation) * mrna_level,
                   hn::Set(tag, rates.protein_decay) * protein_level};
    }
};

/// Moves a variable by its drift, and puts its support one standard deviation further.
HWY_INLINE void drift(const Flow& flow, Floats step, Floats scale, float* level, float* support) {
    const FloatTag tag;
    const Floats drifted = hn::MulAdd(flow.production - flow.decay, step, hn::Load(tag, level));
    hn::Store(drifted, tag, level);
    hn::Store(drifted + flow.spread(scale), tag, support);
}

/// Adds the noise to a variable that has drifted.
HWY_INLINE void diffuse(const Flow& at_support, Floats scale, Floats normal, Floats support,
                        float* level) {
    const FloatTag tag;
    const Floats drifted = hn::Load(tag, level);
    const Floats spread = support - drifted;
    const Floats bend = (at_support.spread(scale) - spread) * hn::Set(tag, 0.5F);
    const Floats moved = hn::MulAdd(hn::MulAdd(bend, normal, spread), normal, drifted);
    hn::Store(hn::ZeroIfNegative(moved), tag, level);
}

void step_batch(const Circuit<float>& circuit, Batch& batch, float step, float noise) {
    const FloatTag tag;
    const Floats scale = hn::Set(tag, noise * std::sqrt(step));
    BatchActivity::compute(circuit, batch.protein.data(), batch.shift.data(), batch.work);
    for (std::size_t i = 0; i < batch.mrna.size(); i += hn::Lanes(tag)) {
        const Flows flows(circuit.rates[i / Batch::lanes], batch, i, hn::Load(tag, &batch.mrna[i]),
                          hn::Load(tag, &batch.protein[i]));
        drift(flows.mrna, hn::Set(tag, step), scale, &batch.mrna[i], &batch.mrna_support[i]);
        drift(flows.protein, hn::Set(tag, step), scale, &batch.protein[i],
              &batch.protein_support[i]);
    }
    BatchActivity::compute(circuit, batch.protein_support.data(), batch.shift.data(), batch.work);
    for (std::size_t i = 0; i < batch.mrna.size(); i += hn::Lanes(tag)) {
        const Floats mrna = hn::Load(tag, &batch.mrna_support[i]);
        const Floats protein = hn::Load(tag, &batch.protein_support[i]);
        const Flows flows(circuit.rates[i / Batch::lanes], batch, i, mrna, protein);
        Floats first;
        Floats second;
        Normals(batch, i % Batch::lanes).draw(first, second);
        diffuse(flows.mrna, scale, first, mrna, &batch.mrna[i]);
        diffuse(flows.protein, scale, second, protein, &batch.protein[i]);
    }
}

void activity_of_one(const Circuit<double>& circuit, const double* protein, const double* shift,
                     Workspace<double>& work) {
    Activity<double, 1>::compute(circuit, protein, shift, work);
}

}  // namespace bni::kinetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bni::kinetic {

HWY_EXPORT(activity_of_one);
HWY_EXPORT(step_batch);

void compute_activity(const Circuit<double>& circuit, const double* protein, const double* shift,
                      Workspace<double>& work) {
    HWY_DYNAMIC_DISPATCH(activity_of_one)(circuit, protein, shift, work);
}

void milstein_step(const Circuit<float>& circuit, Batch& batch, float step, float noise) {
    HWY_DYNAMIC_DISPATCH(step_batch)(circuit, batch, step, noise);
}

}  // namespace bni::kinetic
#endif
