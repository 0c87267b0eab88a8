#include "course.hpp"

#include <functional>
#include <numbers>
#include <numeric>

#include "../levels.hpp"

namespace bni::bayes::series {
namespace {

constexpr float gap = std::numeric_limits<float>::infinity();
constexpr float background = 0.1F;  ///< keeps the noise of a silent gene above 0

/// What to divide each sample by, so that its depth does not read as a move of every gene.
std::vector<double> depths_along(const Call& call, const Timeline& timeline) {
    const Data& data = call.data();
    std::vector<double> depths(data.sample_count(), 1);
    if (!shows_raw_depth(data)) return depths;
    std::vector<SampleIndex> samples;
    for (const Point& point : timeline.points) {
        for (SampleIndex i = 0; i < point.sample_count; ++i)
            samples.push_back(point.first_sample + i);
    }
    const std::vector<double> logarithms = has_cells_in_pseudotime(data)
                                               ? log_totals(data, samples)
                                               : log_depths(call, samples, false);
    std::vector<double> sizes;
    for (const SampleIndex sample : samples) sizes.push_back(std::abs(logarithms[sample]));
    // The genes' own moves shift their median this far. Dividing by that would copy them to all.
    const double by_chance = 0.5 / std::sqrt(data.gene_count());
    if (median_of(std::move(sizes)) < by_chance) return depths;
    for (const SampleIndex sample : samples) depths[sample] = std::exp(logarithms[sample]);
    return depths;
}

/// Empty for a gene that stays at one level, which division must not set moving.
Extent extent_along(const Timeline& timeline, std::span<const double> levels,
                    std::span<const double> depths) {
    Extent measured;
    Extent divided;
    for (const Point& point : timeline.points) {
        for (SampleIndex i = point.first_sample; i < point.first_sample + point.sample_count; ++i) {
            measured.include(levels[i]);
            divided.include(levels[i] / depths[i]);
        }
    }
    return measured.range() > 0 ? divided : Extent();
}

/// Whether negative values come from a log scale, and not from subtracting a background.
bool has_negative_logarithms(std::span<const Extent> extents) {
    Extent all;
    for (const Extent& extent : extents) {
        all = {std::min(all.low, extent.low), std::max(all.high, extent.high)};
    }
    const Magnitude magnitude = magnitude_of(all);
    return magnitude == Magnitude::both_signs || (magnitude == Magnitude::moderate && all.low < 0);
}

// The distance from "off" to each gene's highest level. A gene that barely moves must keep a small
// range on the common scale, or its noise would pass for a signal. So all genes count as able to
// fall as far as the most dynamic ones do: by the same factor or, where negative values show a log
// scale, by the same difference.
std::vector<double> spans_of(std::span<const Extent> extents) {
    const bool by_difference = has_negative_logarithms(extents);
    const auto size = [&](const Extent& extent) {
        return by_difference ? 1 : std::max(extent.high, extent.range());
    };
    std::vector<double> falls{0};
    for (const Extent& extent : extents) {
        if (extent.range() > 0) falls.push_back(extent.range() / size(extent));
    }
    const double fall = quantile(std::move(falls), 0.9);
    std::vector<double> spans;
    for (const Extent& extent : extents)
        spans.push_back(std::max(extent.range(), fall * size(extent)));
    return spans;
}

void fill_gaps(Course& course, const Timeline& timeline, std::size_t series) {
    const std::size_t first = timeline.starts[series];
    const std::size_t end = timeline.starts[series + 1];
    std::size_t next = first;
    for (std::size_t i = first; i < end; ++i) {
        if (course.variances[i] != gap) continue;
        for (next = std::max(next, i); next < end && course.variances[next] == gap;) ++next;
        const float after = next < end ? course.levels[next] : course.mean;
        if (i == first) {
            course.levels[i] = after;
        } else if (next == end) {
            course.levels[i] = course.levels[i - 1];
        } else {
            const Point& point = timeline.points[i];
            const float left = timeline.points[next].elapsed - point.elapsed;
            course.levels[i] =
                std::lerp(course.levels[i - 1], after, point.step / (point.step + left));
        }
    }
}

Course averaged_course(const Data& data, const Timeline& timeline, GeneIndex gene,
                       const std::function<double(SampleIndex)>& level_of) {
    Course course;
    double known = 0;
    double total = 0;
    for (const Point& point : timeline.points) {
        double weight = 0;
        double sum = 0;
        for (SampleIndex i = point.first_sample; i < point.first_sample + point.sample_count; ++i) {
            if (std::isnan(data.levels(gene)[i])) continue;
            const double own = data.weights.empty() ? 1 : data.weights[i];
            weight += own;
            sum += own * level_of(i);
        }
        course.levels.push_back(weight > 0 ? static_cast<float>(sum / weight) : 0);
        course.variances.push_back(weight > 0 ? static_cast<float>(1 / weight) : gap);
        known += weight;
        total += sum;
    }
    if (known == 0) return {};
    course.mean = static_cast<float>(total / known);
    // The variances become relative to that of a typical point.
    const auto points = std::ranges::count_if(course.variances, [](float v) { return v != gap; });
    for (float& variance : course.variances)
        variance *= static_cast<float>(known) / static_cast<float>(points);
    for (std::size_t series = 0; series < timeline.series_count(); ++series) {
        fill_gaps(course, timeline, series);
    }
    course.treatments.resize(timeline.size());
    return course;
}

/// `log_base` is 0 for values that are not logarithms.
std::vector<Course> scaled_courses(const Call& call, const Timeline& timeline,
                                   std::span<const double> depths, std::span<const Extent> extents,
                                   double log_base) {
    const Data& data = call.data();
    const auto linear = [&](double value, const Extent& extent) {
        return log_base == 0 ? value : std::pow(log_base, value - extent.high);
    };
    std::vector<Extent> scaled;
    for (const Extent& extent : extents)
        scaled.push_back({linear(extent.low, extent), linear(extent.high, extent)});
    const std::vector<double> spans = spans_of(scaled);
    std::vector<Course> courses(extents.size());
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        if (scaled[gene].range() == 0) return;
        courses[gene] = averaged_course(data, timeline, gene, [&](SampleIndex sample) {
            const double value = data.levels(gene)[sample] / depths[sample];
            return 1 - (scaled[gene].high - linear(value, extents[gene])) / spans[gene];
        });
    });
    return courses;
}

/// A level with its two neighbours, so that a point's weight hardly depends on its own noise.
float local_level(const Course& course, const Timeline& timeline, std::size_t i) {
    return background + (course.levels[timeline.is_start(i) ? i : i - 1] + course.levels[i] +
                         course.levels[timeline.is_end(i) ? i : i + 1]) /
                            3;
}

/// By maximum likelihood on second differences, pooled over genes: about 1 for counts, 2 for
/// multiplicative noise, and 0 or less on a log scale.
double estimate_noise_exponent(std::span<const Course> genes, const Timeline& timeline) {
    constexpr std::size_t exponents = 7;  // -1, -0.5, ..., 2
    constexpr std::size_t max_genes = 256;
    const auto exponent_at = [](std::size_t index) { return static_cast<double>(index) / 2 - 1; };
    std::array<double, exponents> fit{};
    // Where the data say little, the noise of counts is the guess.
    for (std::size_t e = 0; e < exponents; ++e) fit[e] = -std::pow(exponent_at(e) - 1, 2);
    for (std::size_t gene = 0; gene < genes.size(); gene += genes.size() / max_genes + 1) {
        const Course& course = genes[gene];
        std::array<double, exponents> squares{};
        double log_levels = 0;
        double count = 0;
        for (std::size_t i = 1; i + 1 < course.levels.size(); ++i) {
            if (timeline.is_start(i) || timeline.is_end(i) || course.variances[i] == gap) continue;
            const float level = local_level(course, timeline, i);
            const float bend = course.levels[i - 1] - 2 * course.levels[i] + course.levels[i + 1];
            const float per_half_power = 1 / std::sqrt(level);
            float square = bend * bend * level;
            for (double& sum : squares) sum += std::exchange(square, square * per_half_power);
            log_levels += std::log(level);
            count += 1;
        }
        for (std::size_t e = 0; e < exponents && squares[0] > 0; ++e) {
            fit[e] -= (count * std::log(squares[e]) + exponent_at(e) * log_levels) / 2;
        }
    }
    return exponent_at(static_cast<std::size_t>(std::ranges::max_element(fit) - fit.begin()));
}

void set_noise(Course& course, const Timeline& timeline, double exponent) {
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        course.activity.push_back(
            std::pow(local_level(course, timeline, i), static_cast<float>(exponent)));
    }
    const double mean = std::accumulate(course.activity.begin(), course.activity.end(), 0.0) /
                        static_cast<double>(timeline.size());
    double squares = 0;
    double count = 0;
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        course.activity[i] /= static_cast<float>(mean);
        course.variances[i] *= course.activity[i];
        if (timeline.is_start(i) || course.variances[i] == gap) continue;
        const float change = course.levels[i] - course.levels[i - 1];
        squares += change * change / (course.activity[i] + course.activity[i - 1]);
        count += 1;
    }
    // A gene that only differs between series still has a level to explain.
    constexpr double least_noise = 1e-3;
    if (count > 0)
        course.noise = static_cast<float>(std::max(std::sqrt(squares / count), least_noise));
}

struct Starts {
    double mean = 0;
    double count = 0;
    double excess = infinity;  ///< their variance, in units of the noise
};

Starts starts_of(const Course& course, const Timeline& timeline) {
    double sum = 0;
    double squares = 0;
    double noise = 0;
    Starts starts;
    for (const std::size_t i : std::span(timeline.starts).first(timeline.series_count())) {
        if (course.variances[i] == gap) continue;
        starts.count += 1;
        sum += course.levels[i];
        squares += std::pow(course.levels[i], 2);
        noise += course.variances[i] * std::pow(course.noise, 2);
    }
    if (starts.count < 2) return starts;
    starts.mean = sum / starts.count;
    starts.excess =
        std::max(squares - sum * starts.mean, 0.0) / (starts.count - 1) / (noise / starts.count);
    return starts;
}

// Series often share their initial state. Each start moves to the mean start as far as the spread
// of the starts is noise: that of the typical gene, unless the gene's own is clearly wider.
void pool_starts(std::span<Course> genes, const Timeline& timeline) {
    std::vector<double> excesses{infinity};
    for (const Course& course : genes) {
        if (course.informative()) excesses.push_back(starts_of(course, timeline).excess);
    }
    const double typical = quantile(std::move(excesses), 0.5);
    for (Course& course : genes) {
        if (!course.informative()) continue;
        const Starts starts = starts_of(course, timeline);
        const double shared = 1 / std::max({1.0, typical, starts.excess / 4});
        for (const std::size_t i : std::span(timeline.starts).first(timeline.series_count())) {
            const double kept =
                course.variances[i] == gap ? 4 * course.activity[i] : course.variances[i];
            course.levels[i] = static_cast<float>(std::lerp(course.levels[i], starts.mean, shared));
            course.variances[i] =
                static_cast<float>(kept * (1 - shared + shared / std::max(starts.count, 1.0)));
        }
    }
}

void mark_treatments(std::span<Course> genes, const Data& data, const Timeline& timeline) {
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        if (timeline.is_start(i)) continue;
        const Point& point = timeline.points[i];
        const double midway = (point.time + timeline.points[i - 1].time) / 2;
        for (const Perturbation& applied : data.perturbations_of(data.series[point.series])) {
            Course& course = genes[applied.gene];
            if (!course.informative() || !acts_at(applied, midway)) continue;
            const bool clamps = applied.kind == BNI_KNOCKOUT || applied.kind == BNI_OVEREXPRESSION;
            course.treatments[i] = clamps ? Treatment::clamped : Treatment::pushed;
            // A disrupted gene may still be transcribed, but makes no protein.
            if (applied.kind == BNI_KNOCKOUT) course.levels[i] = 0;
        }
    }
}

}  // namespace

Courses::Courses(const Call& call, Timeline points) : timeline(std::move(points)) {
    const Data& data = call.data();
    const std::vector<double> depths = depths_along(call, timeline);
    std::vector<Extent> extents(data.gene_count());
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        extents[gene] = extent_along(timeline, data.levels(gene), depths);
    });
    // Noise that falls as the level rises is the mark of logarithms. Genes make and lose molecules,
    // not logarithms, so they are undone, in the lowest usual base that gives the noise of counts.
    constexpr double widest_logarithms = 25;
    const bool may_be_logarithms = std::ranges::all_of(
        extents, [](const Extent& extent) { return extent.range() < widest_logarithms; });
    for (const double base : {0.0, 2.0, std::numbers::e, 10.0}) {
        log_base = base;
        genes = scaled_courses(call, timeline, depths, extents, base);
        noise_exponent = estimate_noise_exponent(genes, timeline);
        if (!may_be_logarithms || noise_exponent >= (base == 0 ? 0 : 1.5)) break;
    }
    // The model's own error does not vanish at low levels, as the noise does.
    noise_exponent *= 0.7;
    call.parallel_for(data.gene_count(), [&](GeneIndex gene) {
        if (!genes[gene].levels.empty()) set_noise(genes[gene], timeline, noise_exponent);
    });
    pool_starts(genes, timeline);
    mark_treatments(genes, data, timeline);
}

}  // namespace bni::bayes::series
