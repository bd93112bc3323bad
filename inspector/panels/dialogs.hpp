// Puts a question on screen. Every one works by keyboard.
#pragma once

#include "model/questions.hpp"
#include "panels/buttons.hpp"

namespace blackjack::inspector {

class DialogPanel {
public:
    /// Null closes it.
    void begin(Next question);
    bool is_open() const { return question_ != nullptr; }
    /// It changes whenever one question gives way to another, or to none.
    int generation() const { return generation_; }
    void press(std::string_view key);
    void draw(Box screen);
    /// Acts on an answer, once the frame is drawn.
    void finish_frame();

private:
    void refresh_choices();
    void move_selection(std::int64_t rows);
    Box frame_in(Box screen) const;
    void draw_footer(Box footer);
    void draw_field(Box box);
    void draw_choices(Box box);

    // In form.cpp.
    void press_in_form(std::string_view key);
    void go_to_field(std::size_t index);
    void draw_form(Box room);
    void draw_form_row(Box row, std::size_t index);
    float form_height() const;

    Next question_;
    bool is_answered_ = false;
    Choices choices_;
    ListView list_;
    std::string problem_;
    int generation_ = 0;  ///< ImGui keeps its own copy of a field's text, so new text needs a new field.
};

}  // namespace blackjack::inspector
