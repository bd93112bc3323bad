#include <blackjack/search.hpp>

#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

/// The shell has taken the quotes from `label:"table 3"`, so they are put back.
std::string query_text(std::span<const std::string> operands) {
    std::string text;
    for (const std::string& operand : operands) {
        std::string_view value = operand;
        const bool is_phrase = take_prefix(value, "label:") && value.find(' ') != std::string_view::npos &&
                               value.find_first_of(":\"") == std::string_view::npos;
        text += (text.empty() ? "" : " ") + (is_phrase ? fmt::format(R"(label:"{}")", value) : operand);
    }
    return text;
}

std::string match_line(const Match& match, Zone zone) {
    std::string_view caveat = match.is_stacked ? " (stacked)" : "";
    if (match.awaits_disclosure) caveat = " (not yet proved)";
    const TableBox& box = match.box;
    const auto& grade = match.moment.grade;
    const std::string result =
        fmt::format("{} ({}), net {}", outcomes_text(box), reasons_text(box), signed_money_text(box.net()));
    return fmt::format("game {}{} round {}{}: {} against {}: {}, bet {}{}, {}{}", number(match.game),
                       match.label.empty() ? "" : fmt::format(" '{}'", printable(match.label)), match.round,
                       match.is_among_boxes ? fmt::format(" box {}", box.number) : "", hands_text(box, narrator().card),
                       cards_text(match.dealer, narrator().card),
                       match.is_finished ? paint(ink_for(outcome_of(box.net())), result) : "open",
                       money_text(box.stake), caveat, paint(Ink::faint, minute_text(match.at, zone)),
                       grade ? "  " + std::string(trim(grade_line(*grade) + " " + note_text(*grade))) : "");
}

Json match_json(const Match& match) {
    const TableBox& box = match.box;
    Json object = Json::object(
        {{"game", match.game}, {"round", match.round}, {"box", only_if(match.is_among_boxes, box.number)}});
    object.add(
        {{"shoe", match.shoe}, {"at", match.at}, {"player", hands_text(box)}, {"dealer", cards_text(match.dealer)}});
    object.add({{"actions", match.actions}, {"stake", box.stake}, {"open", only_if(!match.is_finished)}});
    if (match.is_finished)
        object.add({{"outcome", outcomes_text(box)}, {"reason", reasons_text(box)}, {"net", box.net()}});
    object.add({{"stacked", only_if(match.is_stacked)},
                {"unproved", only_if(match.awaits_disclosure)},
                {"label", unless_empty(match.label)}});
    return match.moment.grade ? object.add({{"grade", grade_json(*match.moment.grade)}}) : object;
}

}  // namespace

RoundQuery query_of(std::span<const std::string> operands, Zone zone) {
    const std::string text = query_text(operands);
    try {
        return RoundQuery(text, zone);
    } catch (const QueryError& error) {
        if (error.length == 0) throw;
        const auto width = [&](std::size_t start, std::size_t length) {
            return printable(text.substr(start, length)).size();
        };
        throw Error(fmt::format("{}\n  {}\n  {}{}", error.what(), printable(text),
                                std::string(width(0, error.start), ' '),
                                std::string(width(error.start, error.length), '^')));
    }
}

Status run_find(const Flags& flags) {
    const RoundQuery query = query_of(flags.operands, flags.zone());
    const Yardstick yardstick = flags.chosen_yardstick();
    const GameFile file = GameFile::open_database(flags.db, watch());

    std::int64_t matches = 0;
    DamageNotes damage;
    search(file, file.games(flags.game), query, yardstick, watch(), [&](std::span<const Found> stretch) {
        for (const Found& found : stretch) {
            if (const auto* match = std::get_if<Match>(&found)) {
                say("{}", flags.json ? match_json(*match).text() : match_line(*match, flags.zone()));
                ++matches;
            } else {
                damage.note(std::get<SharedDamage>(found));
            }
        }
        flush_output();
    });

    if (!flags.json && (matches == 0 || output_is_terminal()))
        warn((matches == 1 ? "1 match" : with_commas(matches) + " matches") +
             (damage.any() ? " found; damaged rounds were not searched" : " found"));
    return damage.status();
}

}  // namespace blackjack
