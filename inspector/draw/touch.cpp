#include "inspector/draw/touch.hpp"

#include <string>

namespace blackjack::inspector {
namespace {

struct Gesture {
    ImGuiID target = 0;  ///< What its first click went down on.
    bool is_further_click = false;
};

Gesture& gesture() {
    static Gesture current;
    return current;
}

}  // namespace

void note_press(bool is_further_click) { gesture() = {is_further_click ? gesture().target : 0, is_further_click}; }

Touch touch(Box box, std::string_view id) {
    if (box.width() <= 0 || box.height() <= 0) return {};
    const std::string name(id);
    ImGui::SetCursorScreenPos(box.min());
    const bool clicked = ImGui::InvisibleButton(name.c_str(), {box.width(), box.height()});
    if (ImGui::IsItemActivated() && !gesture().is_further_click) gesture().target = ImGui::GetID(name.c_str());
    const bool is_meant = gesture().target == ImGui::GetID(name.c_str());
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    return {ImGui::IsItemHovered(), clicked && is_meant, ImGui::IsItemActive() && is_meant,
            std::clamp((mouse.x - box.left) / box.width(), 0.F, 1.F),
            std::clamp((mouse.y - box.top) / box.height(), 0.F, 1.F)};
}

}  // namespace blackjack::inspector
