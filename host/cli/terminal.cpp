#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <mutex>

#include "support/baselines.hpp"
#include "support/text.hpp"

namespace bni {
namespace {

std::mutex terminal_mutex;
bool progress_is_showing = false;

void write_line(std::FILE* stream, std::string_view text, bool is_progress = false) {
    std::string safe(text);
    std::ranges::replace_if(
        safe, [](char c) { return std::iscntrl(c & 0xFF) != 0 && c != '\n' && c != '\t'; }, '?');
    const std::lock_guard lock(terminal_mutex);
    if (progress_is_showing) std::fputs("\r\033[K", stderr);
    progress_is_showing = is_progress;
    const bool failed =
        std::fwrite(safe.data(), 1, safe.size(), stream) != safe.size() || std::fflush(stream) != 0;
    if (failed && stream == stdout) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

std::string score_text(double value) {
    return std::trunc(value) == value ? fmt::format("{:.0f}", value) : fmt::format("{:.3f}", value);
}

}  // namespace

void say(std::string_view line) { write_line(stderr, fmt::format("{}\n", line)); }

void say_each(std::span<const std::string> lines) {
    for (const std::string& line : lines) say(line);
}

void print(std::string_view text) { write_line(stdout, text); }

void print_json(const Json& json) { print(json_text(json)); }

std::string score_table(std::span<const Item> items) {
    std::vector<std::vector<std::string>> rows;
    for (const Item& item : items) {
        if (item.type == BNI_ITEM_LABEL) rows.push_back({"  " + item.name, item.text});
        if (item.type != BNI_ITEM_NUMBER || std::isnan(item.numbers[0]) || is_baseline(item.name))
            continue;
        std::vector<std::string> beside;
        for (const Baseline& baseline : baselines) {
            const Item* level = find_item(items, item.name + std::string(baseline.suffix));
            if (level == nullptr || level->numbers.empty() || std::isnan(level->numbers[0]))
                continue;
            beside.push_back(fmt::format("{} {:.3f}", baseline.label, level->numbers[0]));
        }
        rows.push_back({"  " + item.name, score_text(item.numbers[0])});
        if (!beside.empty()) rows.back().push_back("(" + join(beside, ", ") + ")");
    }
    return aligned_table(rows);
}

void ProgressLine::show(double share_done) {
    static const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const double now = watch_.seconds();
    // A log gets ever fewer lines.
    const double pause = on_terminal ? 0.2 : std::max(2.0, last_shown_ / 2);
    if (now < 1 || now < last_shown_ + pause || !(share_done > 0 && share_done < 1)) return;
    last_shown_ = now;
    constexpr double long_wait = 600;
    const double left = now * (1 - share_done) / share_done;
    if (left > long_wait && !advice_.empty())
        say(fmt::format("{} will take about {}. {}", subject_, format_duration(left),
                        std::exchange(advice_, "")));
    write_line(stderr,
               fmt::format("{}: {:.0f}%, about {} left{}", subject_, std::floor(100 * share_done),
                           format_duration(left), on_terminal ? "" : "\n"),
               on_terminal);
}

}  // namespace bni
