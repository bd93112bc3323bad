#include "inspector/panels/dialogs/dialogs.hpp"

#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/draw/widgets.hpp"
#include "inspector/panels/dialogs/help.hpp"

namespace blackjack::inspector {
namespace {

constexpr std::size_t most_rows = 10;

}  // namespace

void DialogPanel::show(Dialog dialog, Workspace& workspace) {
    question_ = question_for(dialog, workspace);
    dialog_ = dialog;
    problem_.clear();
    ++field_generation_;
    refresh_choices();
}

void DialogPanel::refresh_choices() {
    choices_ = question_.list ? question_.list(question_.typed) : std::vector<Choice>();
    if (dialog_ == Dialog::open || question_.selected >= choices_.size()) question_.selected = 0;
}

void DialogPanel::press(std::string_view key) {
    if (key == "Esc" || (dialog_ == Dialog::help && (key == "?" || key == "Enter"))) {
        dialog_ = Dialog::none;
    } else if (key == "Up" && question_.selected > 0) {
        --question_.selected;
    } else if (key == "Down" && question_.selected + 1 < choices_.size()) {
        ++question_.selected;
    } else if (key == "Enter") {
        answer();
    }
}

void DialogPanel::answer() {
    try {
        const auto more = question_.answer(question_.typed, question_.selected);
        if (!more) {
            dialog_ = Dialog::none;
            return;
        }
        question_.typed = *more;
        ++field_generation_;
        refresh_choices();
    } catch (const std::exception& error) {
        problem_ = printable(error.what());
    }
}

void DialogPanel::draw_choices(Box box) {
    if (ImGui::IsMouseHoveringRect(box.min(), box.max()) && ImGui::GetIO().MouseWheel != 0)
        press(ImGui::GetIO().MouseWheel > 0 ? "Up" : "Down");
    const std::size_t first = question_.selected < most_rows ? 0 : question_.selected - most_rows + 1;
    for (std::size_t index = first; index < std::min(choices_.size(), first + most_rows); ++index) {
        const Box row = box.cut_top(px(30));
        const Touch mouse = touch(row, fmt::format("choice {}", index));
        if (index == question_.selected || mouse.hovered)
            fill(row, index == question_.selected ? colour::selected : colour::raised, px(5));
        Box words = row.inset(px(10), 0);
        text(choices_[index].detail.empty() ? words : words.cut_left(px(96)), choices_[index].title, fonts().body,
             colour::text);
        text(words, choices_[index].detail, fonts().small, colour::muted);
        if (mouse.clicked) {
            question_.selected = index;
            answer();
            return;
        }
    }
}

void DialogPanel::draw(Box screen) {
    fill(screen, faded(colour::black, 165));
    const bool help = dialog_ == Dialog::help;
    const float list_height =
        px(30) * static_cast<float>(dialog_ == Dialog::open ? most_rows : std::min(choices_.size(), most_rows));
    const float height =
        px(124) + (question_.explanation.empty() ? 0 : px(28)) + (question_.hint != nullptr ? px(42) : 0) + list_height;
    const Box box = help ? screen.centred(px(1040), px(644)) : screen.centred(px(680), height);
    fill(box, colour::pane, px(10));
    outline(box, colour::hovered, px(10), px(1));

    Box room = box.inset(px(22), px(16));
    text(room.cut_top(px(32), px(4)), question_.title, fonts().title, colour::text);
    Box footer = room.cut_bottom(px(44)).inset(0, px(6));
    if (!help && button(footer.cut_right(px(110), px(6)), "OK (Enter)", "", Look::on)) answer();
    if (button(footer.cut_right(px(110), px(12)), "Close (Esc)", "")) dialog_ = Dialog::none;
    if (!problem_.empty())
        paragraph(footer.inset(0, -px(10)), "✗ " + capitalised(problem_), fonts().small, colour::bad);
    if (help) draw_help(room);
    if (!question_.explanation.empty())
        text(room.cut_top(px(22), px(6)), question_.explanation, fonts().small, colour::muted);
    if (question_.hint != nullptr) {
        const std::string before = question_.typed;
        const Focus focus = dialog_ == Dialog::open ? Focus::at_end : Focus::select_all;
        const bool idle = !ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
        text_field(room.cut_top(px(34), px(8)), fmt::format("##field{}", field_generation_).c_str(), question_.typed,
                   question_.hint, idle ? focus : Focus::leave);
        if (question_.typed != before) refresh_choices();
    }
    draw_choices(room);
}

}  // namespace blackjack::inspector
