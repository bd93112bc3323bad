#include "window/input_queue.hpp"

#include <GLFW/glfw3.h>

#include "draw/widgets.hpp"

namespace blackjack::inspector {
namespace {

/// What the key has on it in the US layout. It stands in for a letter of another script, which no command is named by.
std::string name_by_position(int key) {
    const bool is_letter = key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
    const bool is_mark = key == GLFW_KEY_COMMA || key == GLFW_KEY_PERIOD || key == GLFW_KEY_LEFT_BRACKET ||
                         key == GLFW_KEY_RIGHT_BRACKET;
    return is_letter || is_mark ? std::string(1, static_cast<char>(key)) : "";  // GLFW numbers these as ASCII does
}

bool is_ascii(unsigned character) { return character < 0x80; }

/// Empty for a key that types a character: those are named by what they type, whatever the keyboard's layout.
std::string key_name(int key, int scancode, int modifiers) {
    switch (key) {
    case GLFW_KEY_LEFT: return "Left";
    case GLFW_KEY_RIGHT: return "Right";
    case GLFW_KEY_UP: return "Up";
    case GLFW_KEY_DOWN: return "Down";
    case GLFW_KEY_PAGE_UP: return "PgUp";
    case GLFW_KEY_PAGE_DOWN: return "PgDn";
    case GLFW_KEY_HOME: return "Home";
    case GLFW_KEY_END: return "End";
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return "Enter";
    case GLFW_KEY_ESCAPE: return "Esc";
    case GLFW_KEY_BACKSPACE: return "Backspace";
    case GLFW_KEY_TAB: return "Tab";
    case GLFW_KEY_F1: return "F1";
    default: break;
    }
    if ((modifiers & GLFW_MOD_CONTROL) == 0) return "";
    const char* const printed = glfwGetKeyName(key, scancode);
    const bool is_latin = printed != nullptr && is_ascii(static_cast<unsigned char>(*printed));
    const std::string name = is_latin ? replace_all(upper_case(printed), "=", "+") : name_by_position(key);
    return name.empty() ? "" : "Ctrl+" + name;
}

std::string character_name(unsigned character, int key, bool is_shifted) {
    if (character == ' ') return "Space";
    if (character == '=') return "+";
    const std::string name = is_ascii(character) ? std::string(1, static_cast<char>(character)) : name_by_position(key);
    return is_shifted && lower_case(name) != upper_case(name) ? "Shift+" + name : name;
}

}  // namespace

InputQueue::InputQueue(GLFWwindow* window, std::function<void()> changed) : changed_(std::move(changed)) {
    glfwSetWindowUserPointer(window, this);
    glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int scancode, int action, int modifiers) {
        if (action != GLFW_RELEASE) of(source).last_key_ = key;
        of(source).is_shifted_ = (modifiers & GLFW_MOD_SHIFT) != 0;
        if (action == GLFW_REPEAT && !of(source).empty()) return;  // a held key must not run on after it is let go
        const bool is_plain_character = key < GLFW_KEY_ESCAPE && (modifiers & GLFW_MOD_CONTROL) == 0;
        of(source).add({[=] {
                            ImGui_ImplGlfw_KeyCallback(source, key, scancode, action, modifiers);
                            restore_modifiers((modifiers & GLFW_MOD_CONTROL) != 0, (modifiers & GLFW_MOD_SHIFT) != 0);
                        },
                        action == GLFW_RELEASE ? "" : key_name(key, scancode, modifiers), !is_plain_character});
    });
    glfwSetCharCallback(window, [](GLFWwindow* source, unsigned character) {
        of(source).add({[=] { ImGui_ImplGlfw_CharCallback(source, character); },
                        character_name(character, of(source).last_key_, of(source).is_shifted_), true});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* source, int mouse_button, int action, int modifiers) {
        const bool is_further_click = action == GLFW_PRESS && of(source).clicks_.press(ClickClock::Clock::now());
        of(source).add({[=] {
                            if (action == GLFW_PRESS) note_press(is_further_click);
                            if (action == GLFW_RELEASE) of(source).clicks_.forwarded_release();
                            if (mouse_button < ImGuiMouseButton_COUNT)
                                queued_mouse().is_down[static_cast<std::size_t>(mouse_button)] = action == GLFW_PRESS;
                            ImGui_ImplGlfw_MouseButtonCallback(source, mouse_button, action, modifiers);
                        },
                        "", true});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* source, double x, double y) {
        of(source).add({[=] { ImGui_ImplGlfw_ScrollCallback(source, x, y); }});
    });
    glfwSetCursorPosCallback(window, [](GLFWwindow* source, double x, double y) {
        of(source).clicks_.move({x, y});
        of(source).add({[=] { forward_cursor_position(source, x, y); }});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* source, int entered) {
        of(source).add({[=] {
            if (entered == GLFW_FALSE) queued_mouse().position.reset();
            ImGui_ImplGlfw_CursorEnterCallback(source, entered);
        }});
    });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* source, int focused) {
        of(source).add({[=] { ImGui_ImplGlfw_WindowFocusCallback(source, focused); }});
    });
    glfwSetDropCallback(window, [](GLFWwindow* source, int count, const char** paths) {
        of(source).dropped_.assign(paths, paths + count);
        of(source).changed_();
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* source) { of(source).changed_(); });
    glfwSetFramebufferSizeCallback(window, [](GLFWwindow* source, int, int) { of(source).changed_(); });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* source, float, float) { of(source).changed_(); });
}

InputQueue& InputQueue::of(GLFWwindow* window) { return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window)); }

void InputQueue::add(Event event) {
    events_.push_back(std::move(event));
    changed_();
}

std::vector<std::string> InputQueue::release() {
    std::vector<std::string> keys;
    for (bool frame_is_full = false; !frame_is_full && !events_.empty(); events_.pop_front()) {
        const Event& event = events_.front();
        event.forward();
        if (!event.key.empty()) keys.push_back(event.key);
        frame_is_full = event.needs_own_frame;
    }
    return keys;
}

std::vector<std::string> InputQueue::take_dropped_files() { return std::exchange(dropped_, {}); }

}  // namespace blackjack::inspector
