// A dialog that is a form. Up and Down go from row to row, and Left and Right through a row's suggestions.
#include <fmt/format.h>

#include "panels/dialogs.hpp"

namespace blackjack::inspector {
namespace {

constexpr float row_height = 38;

float width_of(const Suggestion& suggestion) { return std::min(button_width(suggestion.title) - px(4), px(280)); }

/// Takes their room off the row, a page at a time if they are many. Says whether one was clicked.
bool draw_suggestions(Box& row, Field& field) {
    const float for_text = field.hint == nullptr ? 0 : px(170);
    const std::size_t count = field.suggestions.size();
    float needed = for_text;
    for (std::size_t each = 0; each < count && needed <= row.width(); ++each)
        needed += width_of(field.suggestions[each]) + px(3);
    const bool has_pages = needed > row.width();
    Box room = has_pages ? row.cut_left(row.width() - for_text - px(60)) : row;

    bool was_clicked = false;
    std::size_t each = has_pages ? field.first_in_sight : 0;
    for (; each < count && width_of(field.suggestions[each]) <= room.width(); ++each) {
        const Suggestion& suggestion = field.suggestions[each];
        if (!button(room.cut_left(width_of(suggestion), px(3)), suggestion.title, "", on_if(field.has_chosen(each))))
            continue;
        field.click(each);
        was_clicked = true;
    }
    if (!has_pages) row = room;
    if (has_pages && button(row.cut_left(px(56), px(4)), "more ▸", "")) field.first_in_sight = each % count;
    return was_clicked;
}

}  // namespace

void DialogPanel::go_to_field(std::size_t index) {
    question_->selected = index;
    problem_.clear();
    ++generation_;
}

void DialogPanel::press_in_form(std::string_view key) {
    Form& form = question_->form;
    if (key == "Up" || key == "Down" || key == "Tab") {
        go_to_field(form.beside(question_->selected, key == "Up" ? -1 : 1));
    } else {
        form.fields[question_->selected].press(key);
    }
}

float DialogPanel::form_height() const {
    const Form& form = question_->form;
    return px(row_height) *
           static_cast<float>(std::ranges::count_if(form.fields, [&](const Field& field) { return form.asks(field); }));
}

void DialogPanel::draw_form_row(Box row, std::size_t index) {
    Field& field = question_->form.fields[index];
    const bool is_selected = index == question_->selected;
    if (is_selected) fill(Box(row.inset(-px(10), px(6))).cut_left(px(3)), colour::accent);
    row = row.inset(0, px(4));
    text(row.cut_left(px(106), px(6)), field.name, fonts().body, is_selected ? colour::text : colour::muted);
    if (const Occasion own(static_cast<std::int64_t>(index)); draw_suggestions(row, field)) go_to_field(index);
    if (field.hint == nullptr) return;

    // Only one row has a real text field, so that the keyboard's focus is ours to move.
    if (is_selected) {
        const bool idle = !ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
        text_field(row, fmt::format("##field{}", generation_).c_str(), field.typed, field.hint,
                   idle ? Focus::select_all : Focus::leave);
        return;
    }
    if (touch(row, field.name).clicked) go_to_field(index);
    fill(row, field.typed.empty() ? colour::window : colour::selected, px(6));
    text(row.inset(px(10), 0), field.typed.empty() ? field.hint : printable(field.typed), fonts().body,
         field.typed.empty() ? colour::faint : colour::text);
}

void DialogPanel::draw_form(Box room) {
    const Form& form = question_->form;
    for (std::size_t index = 0; index < form.fields.size(); ++index) {
        if (form.asks(form.fields[index])) draw_form_row(room.cut_top(px(row_height)), index);
    }
}

}  // namespace blackjack::inspector
