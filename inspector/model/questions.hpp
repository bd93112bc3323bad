// What a dialog asks: a text field, a list, or both.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "inspector/model/commands.hpp"

namespace blackjack::inspector {

struct Question;

/// What an answer leads to: another question, or null to close the dialog.
using Next = std::unique_ptr<Question>;

struct Choice {
    std::string title;
    std::string detail{};
    std::string aside{};  ///< At the right.
};

/// Only the rows on screen are made, so a list may be long.
struct Choices {
    std::size_t count = 0;
    std::function<Choice(std::size_t)> at{};
    /// Throws Error to stay open and say why.
    std::function<Next(std::size_t)> pick{};
};

struct Question {
    std::string title;
    std::string explanation{};
    const char* hint = nullptr;  ///< There is a text field if there is a hint.
    std::string typed{};
    std::function<Choices(const std::string& typed)> list{};
    bool is_picker = false;  ///< The list may be long, and the text filters it.
    std::size_t selected = 0;
    /// For when there is no choice to pick. Throws Error to stay open and say why.
    std::function<Next(const std::string& typed)> answer{};
};

inline Next ask(Question question) { return std::make_unique<Question>(std::move(question)); }

/// Throws Error if there is no sense in asking.
Question question_for(Dialog dialog, Workspace& workspace);

}  // namespace blackjack::inspector
