// Under a round's events: its statement, or the proof of the event at the cursor, or the damage there.
#include <tuple>

#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

constexpr float line_height = 20;
constexpr float endless = 1e6;

void draw_section(Box room, std::string_view title, std::string_view content, Colour ink) {
    if (content.empty()) return;
    text(room.cut_top(px(18)), title, fonts().caption, colour::muted);
    paragraph(room, content, fonts().small, ink);
}

void draw_fault(Box room, const ShownRecord& record) {
    const Fault& fault = *record.fault;
    text(room.cut_top(px(20)), fmt::format("✗ DAMAGE IN THE {}", upper_case(name(fault.check()))), fonts().caption,
         colour::bad);
    paragraph_at_top(room, message(fault) + ".", fonts().small, colour::text, 6, px(52));
    const Box recorded = room.cut_left(fault.expected.empty() ? room.width() : room.width() / 2 - px(5), px(10));
    draw_section(recorded, "RECORDED", record.recorded, colour::bad);
    draw_section(room, "SHOULD BE", record.expected, colour::good);
}

/// Gives the height that it takes.
float proof_in(Box room, const ShownRecord& record, bool is_drawn) {
    const float top = room.top;
    const auto add = [&](std::string_view content, Font font, Colour ink, float gap) {
        paragraph_at_top(room, content, font, is_drawn ? ink : 0, gap);
    };
    for (const std::string& sentence : record.drawing) add(sentence, fonts().small, colour::text, 4);
    for (const auto& [title, value] : record.evidence) {
        Box line = room.cut_top(px(18));
        if (!is_drawn) continue;
        if (touch(line, title).hovered) tooltip(value);
        text(line.cut_left(px(84)), title, fonts().small, colour::muted);
        text(line, value, fonts().mono, colour::good);
    }
    if (!record.drawing.empty()) room.cut_top(px(6));
    for (const auto& [title, content, ink] :
         {std::tuple("SEAL, AS A RECEIPT", record.seal, colour::accent),
          {"SIGNED BY THE HOUSE'S KEY", record.evidence.empty() ? record.signer : "", colour::good},
          {"WHAT IS STORED", record.row, colour::text}}) {
        if (content.empty()) continue;
        add(title, fonts().caption, colour::muted, 2);
        add(content, fonts().mono, ink, 4);
    }
    return room.top - top;
}

void draw_proof(Box room, const ShownRecord& record) {
    ImGui::SetCursorScreenPos(room.min());
    ImGui::BeginChild("proof", {room.width() + px(10), room.height()});
    ImGui::Dummy({1, proof_in({0, 0, room.width(), endless}, record, false)});
    room.top -= ImGui::GetScrollY();
    room.bottom = endless;
    proof_in(room, record, true);
    ImGui::EndChild();
}

template <typename Cells>
void draw_cells(Box row, std::string_view title, const Cells& cells, Font font,
                const std::array<Colour, Statement::columns.size()>& inks) {
    text(row.cut_left(px(44)), title, font, colour::muted);
    const float width = std::floor(row.width() / static_cast<float>(cells.size()));
    for (std::size_t column = 0; column < cells.size(); ++column)
        text(row.cut_left(width), typeset(std::string(cells[column])), font, inks[column], Align::right);
}

void draw_box_row(Box row, const Statement& box, const ShownStatement& statement, bool is_chosen, const Press& press) {
    const Box around = row.inset(-px(6), 0);
    const Touch mouse = statement.is_among_boxes ? touch(around, fmt::format("statement {}", box.box)) : Touch{};
    if (is_chosen || mouse.hovered) fill(around, is_chosen ? colour::selected : colour::raised, px(5));
    if (mouse.hovered)
        tooltip(is_chosen ? "Copy and report every box again (0)"
                          : fmt::format("Copy and report this box alone ({})", box.box));
    if (mouse.clicked) press(is_chosen ? "0" : std::to_string(box.box));
    draw_cells(row, statement.is_among_boxes ? hand_title(box.box, std::nullopt) : "Player", statement_cells(box),
               fonts().small, {colour::text, colour::text, colour_of(outcome_of(box.won)), colour::text});
}

void draw_statement(Box room, const ShownStatement& statement, std::optional<BoxNumber> chosen, const Press& press) {
    if (statement.boxes.empty()) {
        paragraph(room, "There is one for each round that has been played to its end.", fonts().small, colour::faint);
        return;
    }
    draw_cells(room.cut_top(px(line_height)), "", Statement::columns, fonts().caption,
               {colour::muted, colour::muted, colour::muted, colour::muted});
    for (const Statement& box : statement.boxes)
        draw_box_row(room.cut_top(px(line_height)), box, statement, chosen == box.box, press);
    if (statement.is_damaged) {
        text(room.cut_top(px(line_height + 4)), "✗ As recorded. This round fails its check.", fonts().small,
             colour::bad);
    } else {
        text(room.cut_top(px(line_height + 4)), statement.balance, fonts().small, colour::text);
    }
}

}  // namespace

void draw_details(Box& column, const Workspace& workspace, const ShownRecord& record, const Press& press) {
    if (record.fault) {
        const Box box = column.cut_bottom(px(160), px(6));
        const Box room = pane(box);
        outline(box, colour::bad, px(8), px(1));
        draw_fault(room, record);
        return;
    }
    const OpenGame& open_game = *workspace.open_game();
    const ShownStatement statement = show_statement(open_game);
    const float statement_height = px(line_height) * static_cast<float>(statement.boxes.size() + 2) + px(4);
    // The proof keeps its height from event to event, so that the list above it stands still.
    const float proof_room = open_game.game().is_dealt(Dealt::by_move) ? endless : px(130);
    const float wanted = px(44) + (workspace.shows_proof ? proof_room : statement_height);
    Box room =
        pane(column.cut_bottom(std::clamp(wanted, px(108), std::max(column.height() - px(166), px(108))), px(6)));

    Box tabs = room.cut_top(px(24), px(4));
    if (tab_at_left(tabs, "Statement", !workspace.shows_proof) && workspace.shows_proof) press("K");
    if (tab_at_left(tabs, "Proof", workspace.shows_proof) && !workspace.shows_proof) press("K");
    if (open_game.box())
        text(tabs, fmt::format("Copy and Report: box {}", *open_game.box()), fonts().small, colour::accent,
             Align::right);
    if (workspace.shows_proof) {
        draw_proof(room, record);
    } else {
        draw_statement(room, statement, open_game.box(), press);
    }
}

}  // namespace blackjack::inspector
