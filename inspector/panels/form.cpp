// A dialog that is a form. Up and Down go from row to row, and Left and Right through a row's suggestions.
#include <fmt/format.h>

#include "panels/dialogs.hpp"

namespace blackjack::inspector {
namespace {

constexpr float row_height = 38;

}  // namespace

void DialogPanel::go_to_field(std::size_t index) {
    question_->selected = index;
    problem_.clear();
    ++generation_;
}

void DialogPanel::press_in_form(std::string_view key) {
    Form& form = question_->form;
    Field& field = form.fields[question_->selected];
    const std::size_t count = field.suggestions.size();
    if (key == "Up" || key == "Down" || key == "Tab") {
        go_to_field(form.beside(question_->selected, key == "Up" ? -1 : 1));
    } else if ((key == "Left" || key == "Right") && field.typed.empty() && count > 0) {
        field.chosen = (field.chosen + (key == "Left" ? count - 1 : 1)) % count;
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
    for (std::size_t each = 0; each < field.suggestions.size(); ++each) {
        const std::string& title = field.suggestions[each].title;
        const bool is_chosen = each == field.chosen && trim(field.typed).empty();
        const Occasion own(static_cast<std::int64_t>(index));
        if (!button(row.cut_left(std::min(button_width(title) - px(4), px(300)), px(3)), title, "", on_if(is_chosen)))
            continue;
        field.chosen = each;
        field.typed.clear();
        go_to_field(index);
    }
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
