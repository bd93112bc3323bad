#include <fmt/format.h>

#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

std::string_view tip_for(const AuditReport& audit) {
    switch (audit.verdict()) {
    case Verdict::verified:
        return audit.is_by_additions ? "The file is being written to. New rounds are checked as they come, and the "
                                       "whole file now and then"
                                     : "The seals, cards and payouts of every game in the file are right";
    case Verdict::faulty: return "Go to the damage, in whichever game it is (F)";
    case Verdict::unsealed: return "The cards and the rules hold, but this log has no seals";
    case Verdict::unproved:
        return "No damage was found, but the cards of a shoe are proved only once its house discloses it";
    case Verdict::empty: return "No round has been dealt";
    case Verdict::checking: break;
    }
    return "The seals, cards and payouts of every game are being checked";
}

void draw_verdict(Box& row, const AuditReport& audit, const Press& press) {
    const Verdict verdict = audit.verdict();
    std::string words = audit.text();
    if (verdict == Verdict::verified) words = "✓ " + words;
    if (verdict == Verdict::faulty) words = "✗ " + words;
    const Box box = row.cut_right(chip_width(words), px(10));
    chip(box, words, colour_of(verdict));
    if (!audit.is_finished && !audit.is_catching_up)
        progress_bar(box.inset(px(12), 0).cut_bottom(px(2)), audit.progress);
    const Touch mouse = touch(box, "verdict");
    if (mouse.hovered) tooltip(tip_for(audit));
    if (mouse.clicked && verdict == Verdict::faulty) press("F");
}

void draw_note(Box row, const std::string& note, Colour ink) {
    text(row, note, fonts().small, ink);
    if (touch(row, "note").hovered && text_width(note, fonts().small) > row.width()) tooltip(note);
}

void draw_game(Box row, const Workspace& workspace, const Press& press) {
    const OpenGame& open_game = *workspace.open_game();
    const Game& game = open_game.game();
    button_at_left(row, {fmt::format("Game {} ▾", number(game.id())), "Ctrl+G", "Pick another game"}, press, 10);
    if (!game.start().is_sound()) {
        draw_note(row, "its start is damaged", colour::bad);
        return;
    }
    if (open_game.file().can_grow() && !workspace.read_only && !game.setup().player)
        button_at_left(row,
                       {"Resume", "Ctrl+R", game.is_open() ? "Finish the open round" : "Play on in this game",
                        on_if(game.is_open())},
                       press, 10);
    const Setup& setup = game.setup();
    if (!setup.stacked.empty()) chip(row.cut_left(chip_width("STACKED"), px(10)), "STACKED", colour::gold);
    if (setup.house) chip(row.cut_left(chip_width("FAIR"), px(10)), "FAIR", colour::accent);
    const std::string seed = "seed " + (open_game.secrets().hides_seed() ? "hidden" : quote(setup.seed));
    if (!setup.label.empty()) {
        const std::string label = printable(setup.label);
        const float width = std::min(text_width(label, fonts().strong), row.width() / 2);
        text(row.cut_left(width, px(12)), label, fonts().strong, colour::text);
    }
    std::string note = rules_text(setup.rules);
    if (setup.own_box) note += fmt::format("  ·  the player has box {}", *setup.own_box);
    if (setup.limits != Limits{}) note += "  ·  " + limits_text(setup.limits);
    note += "  ·  " + (setup.house ? "id " + hex_text(setup.house->salt) : seed);
    draw_note(row, note, colour::muted);
}

}  // namespace

Colour colour_of(Verdict verdict) {
    switch (verdict) {
    case Verdict::verified: return colour::good;
    case Verdict::faulty: return colour::bad;
    case Verdict::unsealed:
    case Verdict::unproved: return colour::gold;
    case Verdict::checking:
    case Verdict::empty: break;
    }
    return colour::muted;
}

void draw_usual_buttons(Box& row, const Workspace& workspace, const Press& press) {
    button_at_left(row, {"Open", "O", "Open a database, a log or a folder of tests"}, press);
    if (!workspace.read_only) button_at_left(row, {"New game", "Ctrl+N", "Play a new game"}, press);
    button_at_left(row, {"Drill", "Y", "Practise a chart or a count"}, press, 14);
    if (workspace.read_only) chip(row.cut_left(chip_width("READ-ONLY"), px(14)), "READ-ONLY", colour::muted);
    button_at_right(row, {"Menu", "?", "All that can be done here, with its keys"}, press);
}

void draw_header(Box& screen, const Workspace& workspace, SearchBox& search, const Press& press) {
    const OpenFile& open_file = *workspace.open_file();
    const bool on_list = workspace.view() == View::list;
    Box room = pane(screen.cut_top(px(on_list ? 44 : 74), px(6))).inset(-px(4), -px(1));
    Box row = room.cut_top(px(30), px(4));
    draw_usual_buttons(row, workspace, press);
    const std::string_view other_zone = workspace.zone == Zone::utc ? "Show local times" : "Show times in UTC";
    button_at_right(row, {zone_name(now(), workspace.zone), "Z", other_zone, on_if(workspace.zone == Zone::utc)}, press,
                    14);
    button_at_right(row, {"Paste", "Ctrl+V", "Find the receipt or the game's id that you have copied"}, press);
    button_at_right(row, {"Find…", "Ctrl+F", "Find a round by its day, player, hand or result"}, press);
    if (std::exchange(search.last_run, open_file.query()) != open_file.query()) search.query = open_file.query();
    search.submitted =
        text_field(row.cut_right(px(290), px(10)), "##search", search.query, "/  yesterday action:double total:11",
                   std::exchange(search.take_focus, false) ? Focus::select_all : Focus::leave);
    draw_verdict(row, open_file.audit(), press);
    text(row, open_file.title(), fonts().strong, colour::text);
    if (touch(row, "file").hovered) tooltip(display_name(open_file.file().path()));
    if (on_list) return;

    KeyButton back{"All games", "B", "The list of games, and their statistics"};
    if (open_file.audit().games.size() == 1) back.label = "Statistics";
    if (workspace.tests() != nullptr) back = {"All tests", "B", "Back to the list of tests"};
    button_at_left(room, back, press);
    if (workspace.view() == View::game) draw_game(room, workspace, press);
}

}  // namespace blackjack::inspector
