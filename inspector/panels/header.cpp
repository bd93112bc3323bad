#include <fmt/format.h>

#include "panels/file_panes.hpp"
#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

std::string_view tip_for(Verdict verdict) {
    switch (verdict) {
    case Verdict::verified:
        return "Chain, cards and rules hold in every game of the file. Click to check a receipt (K)";
    case Verdict::faulty: return "Go to the next fault, in whichever game (F)";
    case Verdict::unsealed: return "The cards and the rules hold, but this log has no seals";
    case Verdict::unproved:
        return "No fault was found, but the cards of a shoe are proved only once its house discloses it";
    case Verdict::empty: return "No round has been dealt";
    case Verdict::checking: break;
    }
    return "The chain, the cards and the rules of every game are being checked";
}

void draw_verdict(Box& row, const AuditReport& audit, const Press& press) {
    const Verdict verdict = audit.verdict();
    std::string words = audit.text();
    if (verdict == Verdict::verified) words = "✓ " + words;
    if (verdict == Verdict::faulty) words = "✗ " + words;
    const Box box = row.cut_right(chip_width(words), px(10));
    chip(box, words, colour_of(verdict));
    if (!audit.is_finished) progress_bar(box.inset(px(12), 0).cut_bottom(px(2)), audit.progress);
    const Touch mouse = touch(box, "verdict");
    if (mouse.hovered) tooltip(tip_for(verdict));
    if (mouse.clicked) press(verdict == Verdict::faulty ? "F" : "K");
}

void draw_note(Box row, const std::string& note, Colour ink) {
    text(row, note, fonts().small, ink);
    if (touch(row, "note").hovered && text_width(note, fonts().small) > row.width()) tooltip(note);
}

bool offers_to_resume(const Workspace& workspace) {
    return workspace.open_game()->game().is_open() && workspace.open_file()->file().can_grow() &&
           !workspace.read_only && !workspace.following() && !workspace.holds_cursor();
}

void draw_game(Box row, const Workspace& workspace, const Press& press) {
    const OpenGame& open_game = *workspace.open_game();
    const std::string game = fmt::format("Game {} ▾", number(open_game.game().id()));
    if (button(row.cut_left(button_width(game), px(10)), game, "Pick another game (Ctrl+G)")) press("Ctrl+G");
    if (!open_game.game().start().is_sound()) {
        draw_note(row, "its start is damaged", colour::bad);
        return;
    }
    if (offers_to_resume(workspace) &&
        button(row.cut_left(button_width("Resume"), px(10)), "Resume", "Finish the open round (Ctrl+R)", Look::on))
        press("Ctrl+R");
    const Setup& setup = open_game.game().setup();
    if (!setup.stacked.empty()) chip(row.cut_left(chip_width("STACKED"), px(10)), "STACKED", colour::gold);
    if (setup.house) chip(row.cut_left(chip_width("FAIR"), px(10)), "FAIR", colour::accent);
    const std::string seed = "seed " + (open_game.secrets().hides_seed() ? "hidden" : quote(setup.seed));
    std::string note = setup.label.empty() ? "" : printable(setup.label) + "  ·  ";
    note += rules_text(setup.rules);
    if (setup.own_box) note += fmt::format("  ·  the player has box {}", *setup.own_box);
    if (setup.limits != Limits{}) note += "  ·  " + limits_text(setup.limits);
    note += "  ·  " + (setup.house ? "house " + hex_text(setup.house->key) : seed);
    if (setup.player) note += "  ·  player " + hex_text(*setup.player);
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

void draw_header(Box box, const Workspace& workspace, SearchBox& search, const Press& press) {
    const OpenFile& open_file = *workspace.open_file();
    Box row = pane(box).inset(-px(4), 0);
    if (button(row.cut_left(button_width("Open"), px(4)), "Open", "Open a database or a log (O)")) press("O");
    if (workspace.read_only) {
        chip(row.cut_left(chip_width("READ-ONLY"), px(14)), "READ-ONLY", colour::muted);
    } else if (button(row.cut_left(button_width("New game"), px(14)), "New game", "Play a new game (Ctrl+N)")) {
        press("Ctrl+N");
    }
    if (button(row.cut_right(px(30), px(8)), "?", "List the keys (?)")) press("?");
    const float search_width = std::clamp(text_width(search.query, fonts().body) + px(30), px(250), px(380));
    if (!workspace.holds_cursor())
        search.submitted = text_field(row.cut_right(std::round(search_width), px(10)), "##search", search.query,
                                      "/  total:16 up:T action:any",
                                      std::exchange(search.take_focus, false) ? Focus::select_all : Focus::leave);
    draw_verdict(row, open_file.audit(), press);

    const std::string title = open_file.title();
    const bool on_list = workspace.view() == View::list;
    const Box name = row.cut_left(std::min(text_width(title, fonts().strong), px(on_list ? 400 : 150)), px(10));
    text(name, title, fonts().strong, colour::text);
    if (touch(name, "file").hovered) tooltip(display_name(open_file.file().path()));
    if (on_list) return;
    const std::string_view list = open_file.audit().games.size() > 1 ? "All games" : "Statistics";
    if (button(row.cut_left(button_width(list), px(4)), list, "The list of games, and the tests for cheating (B)"))
        press("B");
    if (workspace.view() == View::game) draw_game(row, workspace, press);
}

}  // namespace blackjack::inspector
