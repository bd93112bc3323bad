#include "panels/dialogs.hpp"

#include <fmt/format.h>

namespace blackjack::inspector {
namespace {

constexpr float row_height = 30;

void draw_choice(Box row, const Choice& choice) {
    text_at_right(row, choice.aside, fonts().small, colour::muted, 12);
    const float title_width = std::max(text_width(choice.title, fonts().body), px(92));
    text(row.cut_left(title_width, px(14)), choice.title, fonts().body, colour::text);
    text(row, choice.detail, fonts().small, colour::muted);
}

/// A path is known by its end.
std::string end_that_fits(std::string path, float width) {
    const bool is_path = path.starts_with('/');
    while (is_path && text_width(path, fonts().small) > width) {
        const std::size_t next = path.find('/', path.find('/') + 1);
        if (next == std::string::npos) break;
        path = "…" + path.substr(next);
    }
    return path;
}

}  // namespace

void DialogPanel::begin(Next question) {
    question_ = std::move(question);
    ++generation_;
    is_answered_ = false;
    list_ = {};
    refresh_choices();
}

void DialogPanel::refresh_choices() {
    problem_.clear();
    choices_ = question_ && question_->list ? question_->list(question_->typed) : Choices();
}

void DialogPanel::move_selection(std::int64_t rows) {
    if (choices_.count == 0) return;
    const auto last = static_cast<std::int64_t>(choices_.count) - 1;
    question_->selected = static_cast<std::size_t>(
        std::clamp<std::int64_t>(static_cast<std::int64_t>(question_->selected) + rows, 0, last));
}

void DialogPanel::press(std::string_view key) {
    const int direction = key == "Up" || key == "PgUp" || key == "Home" ? -1 : 1;
    if (key == "Esc") {
        begin(nullptr);
    } else if (key == "Enter") {
        is_answered_ = true;
    } else if (question_->submit) {
        press_in_form(key);
    } else if (key == "Up" || key == "Down") {
        move_selection(direction);
    } else if (key == "PgUp" || key == "PgDn") {
        move_selection(direction * list_.rows_in_sight());
    } else if ((key == "Home" || key == "End") && question_->typed.empty()) {
        move_selection(direction * static_cast<std::int64_t>(choices_.count));
    }
}

void DialogPanel::finish_frame() {
    if (!std::exchange(is_answered_, false) || !question_) return;
    try {
        if (question_->submit) return begin(question_->submit(question_->form));
        begin(choices_.count > 0 ? choices_.pick(question_->selected) : question_->answer(question_->typed));
    } catch (const std::exception& error) {
        problem_ = printable(error.what());
    }
}

Box DialogPanel::frame_in(Box screen) const {
    if (question_->submit) {
        // It hangs from the top, so that no row moves when another appears.
        const float height = px(124) + (question_->explanation.empty() ? 0 : px(28)) + form_height();
        return screen.inset(std::round((screen.width() - px(880)) / 2), px(70)).cut_top(height);
    }
    if (question_->is_picker) return screen.centred(px(800), std::min(screen.height() - px(60), px(860)));
    return screen.centred(px(680), px(124) + (question_->explanation.empty() ? 0 : px(28)) +
                                       (question_->hint != nullptr ? px(42) : 0) +
                                       px(row_height) * static_cast<float>(choices_.count));
}

void DialogPanel::draw_footer(Box footer) {
    if (button(footer.cut_right(px(110), px(6)), fmt::format("{} (Enter)", question_->verb), "", Look::on))
        is_answered_ = true;
    if (button(footer.cut_right(px(110), px(12)), "Close (Esc)", "")) begin(nullptr);
    if (!problem_.empty()) {
        paragraph(footer.inset(0, -px(6)), "✗ " + problem_, fonts().small, colour::bad);
    } else if (question_ && question_->is_picker) {
        const auto count = static_cast<std::int64_t>(choices_.count);
        text(footer,
             count == 0 ? "Nothing matches"
                        : fmt::format("{} of {}", with_commas(static_cast<std::int64_t>(question_->selected) + 1),
                                      with_commas(count)),
             fonts().small, colour::faint);
    }
}

void DialogPanel::draw_field(Box box) {
    const std::string before = question_->typed;
    const bool idle = !ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const Focus focus = question_->is_picker ? Focus::at_end : Focus::select_all;
    text_field(box, fmt::format("##field{}", generation_).c_str(), question_->typed, question_->hint,
               idle ? focus : Focus::leave);
    if (question_->typed == before) return;
    refresh_choices();
    if (!question_->is_picker) return;
    question_->selected = 0;
    list_ = {};
}

void DialogPanel::draw_choices(Box box) {
    const auto draw_row = [&](Box row, std::size_t index) { draw_choice(row, choices_.at(index)); };
    const auto clicked = list_.draw(box, "choice", {choices_.count, px(row_height), question_->selected, draw_row});
    if (!clicked) return;
    question_->selected = *clicked;
    is_answered_ = true;
}

void DialogPanel::draw(Box screen) {
    const Occasion occasion(generation_);
    fill(screen, faded(colour::black, 165));
    const Box box = frame_in(screen);
    fill(box, colour::pane, px(10));
    outline(box, colour::hovered, px(10), px(1));

    Box room = box.inset(px(22), px(16));
    text(room.cut_top(px(32), px(4)), question_->title, fonts().title, colour::text);
    const Box footer = room.cut_bottom(px(44)).inset(0, px(6));
    if (!question_->explanation.empty())
        text(room.cut_top(px(22), px(6)), end_that_fits(question_->explanation, room.width()), fonts().small,
             colour::muted);
    if (question_->hint != nullptr) draw_field(room.cut_top(px(34), px(8)));
    if (choices_.count > 0) draw_choices(room);
    if (question_->submit) draw_form(room);
    draw_footer(footer);
}

}  // namespace blackjack::inspector
