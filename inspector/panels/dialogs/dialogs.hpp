// The questions that the inspector asks. Each is a text field, a list, or both, and all work by keyboard.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "inspector/draw/box.hpp"
#include "inspector/model/workspace/commands.hpp"

namespace blackjack::inspector {

struct Choice {
    std::string title;
    std::string detail{};
};

struct Question {
    std::string title;
    std::string explanation{};
    const char* hint = nullptr;  ///< There is a text field if there is a hint.
    std::string typed{};
    std::function<std::vector<Choice>(const std::string& typed)> list{};
    std::size_t selected = 0;
    /// Throws Error to stay open and say why. Gives new text for the field to stay open and go on.
    std::function<std::optional<std::string>(const std::string& typed, std::size_t selected)> answer{};
};

Question question_for(Dialog dialog, Workspace& workspace);

class DialogPanel {
public:
    void show(Dialog dialog, Workspace& workspace);
    bool is_open() const { return dialog_ != Dialog::none; }
    void press(std::string_view key);
    void draw(Box screen);

private:
    void draw_choices(Box box);
    void refresh_choices();
    void answer();

    Dialog dialog_ = Dialog::none;
    Question question_;
    std::vector<Choice> choices_;
    std::string problem_;
    int field_generation_ = 0;  ///< ImGui keeps its own copy of a field's text, so new text needs a new field.
};

}  // namespace blackjack::inspector
