#include "inspector/draw/theme.hpp"

#include <cmath>
#include <utility>

namespace blackjack::inspector {
namespace {

float& current_scale() {
    static float scale = 0;
    return scale;
}

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {0, 0};
    style.WindowBorderSize = 0;
    style.FramePadding = {px(10), px(6)};
    style.FrameRounding = px(6);
    style.ScrollbarSize = px(10);
    const auto set = [&](ImGuiCol part, Colour colour) { style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour); };
    set(ImGuiCol_Text, colour::text);
    set(ImGuiCol_TextDisabled, colour::faint);
    set(ImGuiCol_WindowBg, 0);
    set(ImGuiCol_FrameBg, colour::raised);
    set(ImGuiCol_ScrollbarBg, 0);
    set(ImGuiCol_ScrollbarGrab, colour::hovered);
}

}  // namespace

Colour colour_of(Outcome outcome) {
    if (outcome == Outcome::push) return colour::muted;
    return outcome == Outcome::win ? colour::good : colour::bad;
}

Colour colour_of(Severity severity) {
    constexpr std::array inks{colour::good, colour::accent, colour::gold, colour::bad};
    return inks[static_cast<std::size_t>(severity)];
}

float px(float length) { return std::round(length * current_scale()); }

void set_scale(float scale) {
    prepare_fonts(scale);
    if (std::exchange(current_scale(), scale) != scale) set_style();
}

}  // namespace blackjack::inspector
