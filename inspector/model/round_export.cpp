#include <blackjack/report.hpp>
#include <blackjack/transfer.hpp>
#include <fmt/format.h>

#include "model/workspace.hpp"

namespace blackjack::inspector {
namespace {

std::string heading_text(const OpenGame& open_game, Zone zone) {
    const CheckedRound& checked = open_game.cursor().place().checked();
    const Game& game = open_game.game();
    const std::string rules = game.start().is_sound() ? kind_of_game_text(game.setup()) : "its rules are damaged";
    std::string text = fmt::format("{}, game {} ({}), round {}, started {}\n",
                                   display_name(open_game.file().path().filename()), number(open_game.game().id()),
                                   rules, checked.number(), second_text(checked.as_found().started(), zone));
    if (!checked.is_sound())
        text += fmt::format("DAMAGED, so do not trust this round: {}.\n", damage_text(checked.damage()));
    if (checked.awaits_disclosure()) text += "Its cards are not yet proved: that takes the secret of its shoe.\n";
    if (game.start().is_sound() && !game.setup().label.empty())
        text += fmt::format("Its label is '{}'\n", printable(game.setup().label));
    if (open_game.cursor().branch() && game.is_dealt(Dealt::by_move))
        text += "The what-if is an illustration: another choice would have had another seed, and so other cards.\n";
    if (game.house()) text += fmt::format("The house's key is {}\n", hex_text(*game.house()));
    return text;
}

std::string faults_text(const OpenGame& open_game) {
    const Place& place = open_game.cursor().place();
    std::string text;
    for (const Fault& found : place.checked().faults()) {
        const Fault fault = open_game.secrets().shown(found, place.round().is_closed);
        text += fmt::format("Damage in the {} at event {}: {}\n", name(fault.check()), fault.seq, message(fault));
        const std::string recorded = exhibit_text(fault.recorded);
        const std::string expected = exhibit_text(fault.expected);
        if (!recorded.empty()) text += fmt::format("  recorded  {}\n", line_in_words(recorded, expected));
        if (!expected.empty()) text += fmt::format("  expected  {}\n", line_in_words(expected, recorded));
    }
    return text;
}

std::string statement_text(const OpenGame& open_game) {
    if (show_statement(open_game).boxes.empty()) return "";
    const CheckedRound& checked = open_game.cursor().place().checked();
    const Round& round = checked.as_found();
    std::string text;
    for (const std::string& line :
         statement_lines(checked.shoe_is_sound() ? round.before : State{}, round.after, open_game.box()))
        text += line + "\n";
    return text;
}

std::string receipt_line(const OpenGame& open_game) {
    const Place& place = open_game.cursor().place();
    if (open_game.players_view() && !place.ends_round()) return "";  // its number tells how long the round is
    const auto receipt = place.round().receipt();
    if (!receipt) return "No receipt: the round has no seal.\n";
    return fmt::format("Receipt{}: {}\n", place.checked().matches_seal() ? "" : ", which this round does not match",
                       signed_receipt_text(*receipt));
}

/// Played to its end, though the cursor may have stepped back.
std::string what_if_log(Cursor cursor, Timestamp started) {
    while (cursor.state().table.open || cursor.state().table.boxes.empty()) {
        if (!cursor.step(1)) throw Error("This what-if is not finished: play it to its end, or press Esc to leave it.");
    }
    const std::vector<Event> history = cursor.history();
    return unrecorded_round_log(cursor.state(), StartedBy::person, started, this_round(history));
}

}  // namespace

std::filesystem::path suggested_test_file(const OpenGame& open_game) {
    std::error_code unreachable;
    const std::filesystem::path folder = std::filesystem::is_directory("tests/logs", unreachable) ? "tests/logs" : "";
    const Cursor& cursor = open_game.cursor();
    return folder / fmt::format("game-{}-round-{}{}.jsonl", number(open_game.game().id()),
                                cursor.branch() ? cursor.state().round : cursor.place().round().number,
                                cursor.branch() ? "-what-if" : "");
}

std::string round_as_test(const OpenGame& open_game) {
    const Cursor& cursor = open_game.cursor();
    const Game& game = open_game.game();
    if (cursor.branch()) return what_if_log(cursor, game.started());
    return excerpt_log(game, cursor.place().checked());
}

void save_as_test(const OpenGame& open_game, const std::filesystem::path& file) {
    OutputFile(file, {"a test"}).write(round_as_test(open_game));
}

std::filesystem::path suggested_report_file(const OpenGame& open_game, std::optional<RoundNumber> round) {
    return fmt::format("game-{}{}{}.html", number(open_game.game().id()), round ? fmt::format("-round-{}", *round) : "",
                       open_game.box() ? fmt::format("-box-{}", *open_game.box()) : "");
}

void save_report(const OpenGame& open_game, std::optional<RoundNumber> round, Sight sight,
                 const std::filesystem::path& file) {
    OutputFile(file, {"a report"})
        .write(report_page(report_contents(open_game.file(), open_game.game(),
                                           {.round = round, .sight = sight, .box = open_game.box()})));
}

std::string round_as_text(OpenGame& open_game, Zone zone) {
    std::string text = heading_text(open_game, zone) + statement_text(open_game);
    for (const ShownEvent& event : show_events(open_game)) {
        if (event.box && open_game.box() && event.box != open_game.box()) continue;
        text += fmt::format("{:>7}  {}\n", event.in_branch ? "what if" : std::to_string(event.seq), event.text);
    }
    return text + faults_text(open_game) + receipt_line(open_game);
}

}  // namespace blackjack::inspector
