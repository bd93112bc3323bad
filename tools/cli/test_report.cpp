#include "cli/test_report.hpp"

#include <fmt/ranges.h>

namespace blackjack {
namespace {

constexpr std::int64_t most_listed = 10;

/// XML allows no control code, which `printable` has seen to, and neither of the last two characters.
std::string escaped(std::string_view text) {
    std::string xml = without_colour(text);
    for (const auto& [plain, safe] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\uFFFE", "?"}, {"\uFFFF", "?"}})
        xml = replace_all(xml, plain, safe);
    return xml;
}

bool is_junit_report(const std::filesystem::path& file) {
    const std::string start = start_of_file(file, 4096);
    std::string_view text = start;
    take_prefix(text, "\uFEFF");
    for (text = trim(text); text.starts_with("<?") || text.starts_with("<!"); text = trim(text)) {
        const std::string_view ending = text.starts_with("<!--") ? "-->" : ">";
        if (text.find(ending) == std::string_view::npos) return false;
        text.remove_prefix(text.find(ending) + ending.size());
    }
    return text.starts_with("<testsuite");
}

}  // namespace

void ShownCause::print() const {
    say("{}", paint(Ink::bad, heading()));
    say_lines(lines);
    say("");
}

void FailuresByCause::add(const std::string& cause, const Describe& describe) {
    auto entry = std::ranges::find(entries_, cause, &Entry::cause);
    if (entry == entries_.end()) entry = entries_.insert(entry, {cause, entries_.size()});
    if (++entry->count <= most_listed) std::ranges::move(describe(entry->count == 1), std::back_inserter(entry->lines));
}

std::vector<ShownCause> FailuresByCause::shown(std::string_view noun) const {
    std::vector<Entry> sorted = entries_;
    std::ranges::sort(sorted, {}, [](const Entry& entry) { return std::pair(-entry.count, entry.place); });
    std::vector<ShownCause> causes;
    for (Entry& entry : sorted) {
        if (entry.count > most_listed)
            entry.lines.push_back(
                fmt::format("and {} more, which --json lists", with_commas(entry.count - most_listed)));
        causes.push_back({entry.cause, count_of(entry.count, noun), std::move(entry.lines)});
    }
    return causes;
}

Status JUnit::around(const std::optional<std::string>& file, std::string_view command,
                     const std::function<Status(JUnit&)>& work) {
    finish_even_if_output_closes();
    JUnit report(command, file.has_value());
    if (!file) return work(report);
    OutputFile output(*file, {"a JUnit report", is_junit_report}, watch().stop);
    Status status = Status::unusable;
    try {
        status = work(report);
    } catch (const std::exception& failure) {
        report.add(Verdict::error, "the run comes to its end", printable(failure.what()));
        report.write_to(output);
        throw;
    }
    report.write_to(output);
    return status;
}

void JUnit::add(Verdict verdict, const std::string& test, const std::string& message,
                std::span<const std::string> lines) {
    if (!is_wanted_) return;
    constexpr auto tags = std::to_array<std::string_view>({"system-out", "failure", "error", "skipped"});
    const auto index = static_cast<std::size_t>(verdict);
    ++counts_[index];
    std::string inside;
    if (verdict != Verdict::pass) {
        inside = fmt::format(R"(<{0} message="{1}">{2}</{0}>)", tags[index], escaped(message),
                             escaped(fmt::format("{}", fmt::join(lines, "\n"))));
    } else if (!message.empty()) {
        inside = fmt::format("<{0}>{1}</{0}>", tags[index], escaped(message));
    }
    tests_.write(
        fmt::format("<testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", command_, escaped(test), inside));
}

void JUnit::write_to(OutputFile& file) const {
    const auto [passes, failures, errors, skipped] = counts_;
    Spool whole;
    whole.write(
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    "<testsuite name=\"blackjack {}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
                    command_, passes + failures + errors + skipped, failures, errors, skipped));
    tests_.pour_into([&](std::string_view text) { whole.write(text); });
    whole.write("</testsuite>\n</testsuites>\n");
    file.write(whole);
}

}  // namespace blackjack
