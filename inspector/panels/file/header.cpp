#include <utility>

#include <fmt/format.h>

#include "engine/rules/keys.hpp"
#include "engine/text/text.hpp"
#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {
namespace {

void draw_verdict(Box& row, const AuditStatus& audit, const Press& press) {
    Colour ink = colour::muted;
    std::string words = audit.text();
    std::string_view tip = "The chain, the cards and the rules are being checked";
    if (audit.verdict == Verdict::verified) {
        ink = colour::good;
        words = "✓ " + words + (audit.receipt_holds.value_or(false) ? ", RECEIPT HOLDS" : "");
        tip = "Chain, cards and rules all hold. Click to check a receipt (K)";
    } else if (audit.verdict == Verdict::faulty) {
        ink = colour::bad;
        words = "✗ " + words;
        tip = "Go to the first fault (F)";
    } else if (audit.verdict == Verdict::unsealed) {
        ink = colour::gold;
        tip = "The cards and the rules hold, but this log has no seals";
    } else if (audit.verdict == Verdict::empty) {
        tip = "No round has been dealt";
    }
    const Box box = row.cut_right(std::max(chip_width(words), px(112)), px(10));
    chip(box, words, ink);
    if (audit.verdict == Verdict::checking) {
        Box bar = box.inset(px(12), 0).cut_bottom(px(2));
        fill(bar.cut_left(bar.width() * static_cast<float>(audit.progress)), colour::accent);
    }
    const Touch mouse = touch(box, "verdict");
    if (mouse.hovered) tooltip(tip);
    if (mouse.clicked) press(audit.verdict == Verdict::faulty ? "F" : "K");
}

void draw_search(Box& row, const OpenGame& open_game, SearchBox& box, const Press& press) {
    if (const Search* search = open_game.search()) {
        if (button(row.cut_right(px(28), px(2)), "↓", "Next match (.)")) press(".");
        if (button(row.cut_right(px(28), px(6)), "↑", "Previous match (,)")) press(",");
        const auto position = search->position(open_game.cursor().place().round().number);
        const std::string count = with_commas(static_cast<std::int64_t>(search->count())) + (search->busy() ? "…" : "");
        const std::string found =
            position ? fmt::format("{} of {}", with_commas(static_cast<std::int64_t>(*position)), count)
                     : count + " found";
        text(row.cut_right(text_width(found, fonts().small), px(8)), found, fonts().small, colour::muted);
    }
    box.submitted = text_field(row.cut_right(px(230), px(10)), "##search", box.query, "/  outcome:lose total:16",
                               std::exchange(box.take_focus, false) ? Focus::select_all : Focus::leave);
}

void draw_game(Box row, const OpenGame& open_game, const Press& press) {
    const std::string title = open_game.title();
    text(row.cut_left(std::min(text_width(title, fonts().strong), px(170)), px(10)), title, fonts().strong,
         colour::text);
    const std::string game = fmt::format("Game {} ▾", number(open_game.game().id()));
    if (button(row.cut_left(button_width(game), px(10)), game, "Choose another game (B)")) press("B");
    if (!open_game.game().start().is_sound()) {
        text(row, "its rules and seed are damaged", fonts().small, colour::bad);
        return;
    }
    const Setup& setup = open_game.game().setup();
    if (!setup.stacked.empty()) chip(row.cut_left(chip_width("STACKED"), px(10)), "STACKED", colour::gold);
    const std::string about = fmt::format("{}  ·  seed {}", rules_text(setup.rules),
                                          open_game.secrets().hides_seed() ? "hidden" : quote(setup.seed));
    text(row, about, fonts().small, colour::muted);
    if (touch(row, "about").hovered && text_width(about, fonts().small) > row.width()) tooltip(about);
}

}  // namespace

void draw_header(Box box, const Workspace& workspace, const AuditStatus& audit, SearchBox& search, const Press& press) {
    Box row = pane(box).inset(-px(4), 0);
    if (button(row.cut_left(button_width("Open"), px(4)), "Open", "Open a database or a log (O)")) press("O");
    if (button(row.cut_left(button_width("New game"), px(14)), "New game", "Play a new game (Ctrl+N)")) press("Ctrl+N");
    if (button(row.cut_right(px(30), px(8)), "?", "List the keys (?)")) press("?");
    if (!workspace.playing()) draw_search(row, *workspace.open_game(), search, press);
    draw_verdict(row, audit, press);
    draw_game(row, *workspace.open_game(), press);
}

}  // namespace blackjack::inspector
