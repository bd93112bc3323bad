// Puts a question on screen. Every one works by keyboard.
#pragma once

#include "draw/widgets.hpp"
#include "model/questions.hpp"

namespace blackjack::inspector {

class DialogPanel {
public:
    void show(Dialog dialog, Workspace& workspace);
    bool is_open() const { return question_ != nullptr; }
    /// It changes whenever one question gives way to another, or to none.
    int generation() const { return generation_; }
    void press(std::string_view key);
    void draw(Box screen);
    /// Acts on an answer, once the frame is drawn.
    void finish_frame();

private:
    void begin(Next question);
    void refresh_choices();
    void move_selection(std::int64_t rows);
    Box frame_in(Box screen) const;
    void draw_footer(Box footer);
    void draw_field(Box box);
    void draw_choices(Box box);

    Next question_;
    bool is_help_ = false;
    bool is_answered_ = false;
    Choices choices_;
    ListView list_;
    std::string problem_;
    int generation_ = 0;  ///< ImGui keeps its own copy of a field's text, so new text needs a new field.
};

}  // namespace blackjack::inspector
