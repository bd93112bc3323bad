#include <blackjack/conform_lines.hpp>
#include <blackjack/files.hpp>
#include <blackjack/json.hpp>
#include <blackjack/notation.hpp>
#include <fmt/format.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

/// A case is known by what is in it, since its number changes with the rules.
Json case_json(const Rules& rules, Money stake, const std::string& player, const std::string& dealer,
               const std::string& actions) {
    return Json::object(
        {{"rules", rules_text(rules)}, {"stake", stake}, {"player", player}, {"dealer", dealer}, {"actions", actions}});
}

Json case_json(const TestCase& test) {
    std::string actions;
    for (const Action action : test.actions()) actions += letter(action);
    return case_json(test.rules, test.box().stake, cards_text(test.cards(Seat::player)), cards_text(test.table.dealer),
                     actions);
}

/// An error's words may differ from run to run, so any error is the same answer.
std::string wrong_answer(const Failure& failure) {
    std::string text;
    for (const Mismatch& each : failure.mismatches) {
        if (each.part == Mismatch::Part::error) return "error";
        text += fmt::format("{}{} {}", text.empty() ? "" : "; ", name(each.part), replace_all(each.theirs, "\"", ""));
    }
    return text;
}

std::string member_of(std::string_view line, std::string_view key) {
    if (auto value = json_member(line, key)) return std::move(*value);
    throw Error(fmt::format("it is no known difference, which is a JSON object with a key {}", quote(key)));
}

/// As we would write it today: another preset may have come to be the nearest.
Json case_in(std::string_view line) {
    const std::string rules = member_of(line, "rules");
    const auto words = split(rules, ",");
    const auto stake = parse_integer(member_of(line, "stake"));
    if (words.empty() || !stake) throw Error("a known difference has rules, and a stake in hundredths");
    const std::vector<std::string> changes(words.begin() + 1, words.end());
    return case_json(with_changes(preset(words.front()), changes), Money{*stake}, upper_case(member_of(line, "player")),
                     upper_case(member_of(line, "dealer")), lower_case(member_of(line, "actions")));
}

}  // namespace

KnownDifferences::KnownDifferences(const std::filesystem::path& file) {
    bool has_title = false;
    LineReader reader(file);
    while (const auto text = reader.next_as_written()) {
        const std::string_view line = trim(*text);
        lines_.push_back({std::string(*text)});
        if (line.empty() || line.starts_with('#') || line.starts_with("```")) continue;
        if (lines_by_case_.empty() && !line.starts_with('{') && reader.number() <= most_title_lines) {
            has_title = true;
            continue;
        }
        try {
            lines_by_case_.emplace(case_in(line).text(), lines_.size() - 1);
            lines_.back().wrong_answer = member_of(line, "theirs");
        } catch (const Error& error) {
            throw reader.error(error.what());
        }
    }
    if (has_title && lines_by_case_.empty()) throw reader.file_error("it is not a file of known differences");
}

bool KnownDifferences::take(const Failure& result) {
    Json line = case_json(result.test);
    const std::string answer = wrong_answer(result);
    bool is_known = false;
    for (auto [entry, end] = lines_by_case_.equal_range(line.text()); entry != end; ++entry) {
        Line& known = lines_[entry->second];
        const bool is_met = !answer.empty() && lower_case(known.wrong_answer) == lower_case(answer);
        known.was_run = true;
        known.was_met = known.was_met || is_met;
        is_known = is_known || is_met;
    }
    if (!is_known && !answer.empty())
        new_lines_.try_emplace(line.add({{"theirs", answer}}).text(), NewLine{result.part(), result.test.traits()});
    return is_known;
}

std::int64_t KnownDifferences::gone() const { return std::ranges::count_if(lines_, &Line::is_gone); }

std::string KnownDifferences::updated(std::span<const FailureGroup> groups) const {
    std::string text;
    for (const Line& line : lines_) {
        if (!line.is_gone()) text += line.text + "\n";
    }
    auto left = new_lines_;
    for (const FailureGroup& group : groups) {
        text += fmt::format("{}# {}\n", text.empty() ? "" : "\n", heading_text(group));
        std::erase_if(left, [&](const auto& entry) {
            const bool is_its = group.fits(entry.second.part, entry.second.traits);
            if (is_its) text += entry.first + "\n";
            return is_its;
        });
    }
    return text;
}

}  // namespace blackjack
