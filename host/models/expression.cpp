#include "models/expression.hpp"

#include <fmt/core.h>

#include <charconv>

#include "support/limits.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

class ExpressionParser {
public:
    ExpressionParser(GeneIndex target, std::string_view text, RuleLines& file)
        : rule_(target), rest_(text), file_(file) {}

    Rule parse() {
        const Operand root = equivalence();
        if (!at_end()) unexpected("an operator such as & or |");
        return rule_.finish(root);
    }

private:
    using Level = Operand (ExpressionParser::*)();

    bool at_end() {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
        return rest_.empty();
    }

    std::string_view next_word() {
        at_end();
        return rest_.substr(0, rest_.find_first_of(" \t!~&|^()[],=<>"));
    }

    /// An operator in letters has any case, and gives way to a gene of that name.
    bool take(std::string_view token) {
        if (at_end()) return false;
        if (is_identifier_character(token[0])) {
            const std::string_view word = next_word();
            if (word.size() != token.size() || lower_case(word) != token || file_.knows(word)) {
                return false;
            }
        } else if (!rest_.starts_with(token)) {
            return false;
        }
        rest_.remove_prefix(token.size());
        return true;
    }

    [[noreturn]] void unexpected(std::string_view expected) {
        constexpr std::size_t shown = 20;
        file_.fail(rest_, at_end() ? fmt::format("the rule ends where {} should follow", expected)
                                   : fmt::format("expected {}, and found '{}'", expected,
                                                 rest_.substr(0, shown)));
    }

    std::vector<Operand> chain(Level tighter, std::initializer_list<std::string_view> operators) {
        std::vector<Operand> operands;
        do {
            operands.push_back((this->*tighter)());
        } while (std::any_of(operators.begin(), operators.end(),
                             [this](std::string_view token) { return take(token); }));
        return operands;
    }

    Operand equivalence() {
        const std::vector<Operand> operands = chain(&ExpressionParser::implication, {"<=>"});
        return rule_.parity(operands).equals(operands.size() % 2 == 1);
    }

    /// A => B => C is A => (B => C).
    Operand implication() {
        std::vector<Operand> operands = chain(&ExpressionParser::disjunction, {"=>"});
        for (std::size_t i = 0; i + 1 < operands.size(); ++i) operands[i] = !operands[i];
        return rule_.any_of(operands);
    }

    Operand disjunction() {
        return rule_.any_of(chain(&ExpressionParser::conjunction, {"||", "|", "or"}));
    }
    Operand conjunction() {
        return rule_.all_of(chain(&ExpressionParser::exclusion, {"&&", "&", "and"}));
    }
    Operand exclusion() { return rule_.parity(chain(&ExpressionParser::negation, {"^", "xor"})); }

    Operand negation() {
        bool plain = true;
        while (take("!") || take("~") || take("not")) plain = !plain;
        return atom().equals(plain);
    }

    bool open() {
        if (!take("(")) return false;
        if (++depth_ > limits::nesting) {
            file_.fail(rest_, fmt::format("the rule nests deeper than the limit of {} levels",
                                          limits::nesting));
        }
        return true;
    }

    void close() {
        if (!take(")")) unexpected("')'");
        --depth_;
    }

    Operand atom() {
        if (open()) {
            const Operand inner = equivalence();
            close();
            return inner;
        }
        const std::string_view word = next_word();
        if (word.empty()) unexpected("a gene, a constant or '('");
        rest_.remove_prefix(word.size());
        if (open()) return call(word);
        if (take("[")) {
            file_.fail(word, fmt::format("{}[...] is a time delay, which is not supported", word));
        }
        if (word == "0" || word == "1") return rule_.constant(word == "1");
        if (!file_.knows(word)) {
            const std::string lower = lower_case(word);
            if (lower == "true" || lower == "false") return rule_.constant(lower == "true");
            require_identifier(word);
        }
        const GeneIndex gene = file_.gene(word);
        const auto [entry, added] = inputs_.try_emplace(gene);
        if (added) entry->second = rule_.input(gene);
        return entry->second;
    }

    void require_identifier(std::string_view word) const {
        if (std::all_of(word.begin(), word.end(), is_identifier_character) &&
            word.find_first_not_of("0123456789") != std::string_view::npos) {
            return;
        }
        file_.fail(word, fmt::format("'{}' is neither a gene with a rule nor a name of letters, "
                                     "digits and _; the operators are ! & | and the constants 0 1",
                                     word));
    }

    /// The count that ends the arguments of a sum, if it comes next.
    std::optional<std::int64_t> take_last_count() {
        const std::string_view word = next_word();
        std::int32_t count = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
        if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
        const std::string_view before = rest_;
        rest_.remove_prefix(word.size());
        if (!at_end() && rest_[0] == ')') return count;
        rest_ = before;
        return std::nullopt;
    }

    Operand at_least(const std::vector<Operand>& operands, std::int64_t count) {
        return rule_.threshold(operands, std::vector<std::int64_t>(operands.size(), 1), count);
    }

    Operand call(std::string_view word) {
        const std::string name = lower_case(word);
        if (name == "sumgt" || name == "sumlt" || name == "sumis") return sum(name);
        if (name == "timeis" || name == "timelt" || name == "timegt") {
            file_.fail(word, fmt::format("{} depends on the time, which is not supported", word));
        }
        if (name != "all" && name != "any" && name != "maj") {
            file_.fail(word, fmt::format("{}(...) is not a known function; there are all, any, "
                                         "maj, sumgt, sumlt and sumis",
                                         word));
        }
        const std::vector<Operand> operands = chain(&ExpressionParser::equivalence, {","});
        close();
        if (name == "maj") return at_least(operands, std::ssize(operands) / 2 + 1);
        return name == "all" ? rule_.all_of(operands) : rule_.any_of(operands);
    }

    Operand sum(const std::string& name) {
        std::vector<Operand> operands;
        std::optional<std::int64_t> last;
        while (!last) {
            operands.push_back(equivalence());
            if (!take(",")) unexpected("',' and a whole number, as the last argument of " + name);
            last = take_last_count();
        }
        const std::int64_t count = last.value_or(0);
        close();
        if (name == "sumgt") return at_least(operands, count + 1);
        if (name == "sumlt") return !at_least(operands, count);
        return rule_.all_of({at_least(operands, count), !at_least(operands, count + 1)});
    }

    RuleBuilder rule_;
    std::string_view rest_;
    RuleLines& file_;
    std::unordered_map<GeneIndex, Operand> inputs_;
    std::size_t depth_ = 0;
};

}  // namespace

Rule parse_rule(GeneIndex target, std::string_view text, RuleLines& file) {
    return ExpressionParser(target, text, file).parse();
}

}  // namespace bni
