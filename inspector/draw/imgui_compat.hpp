// Dear ImGui, and everything in it that differs between 1.86 and 1.92.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include <imgui.h>
#if __has_include(<backends/imgui_impl_glfw.h>)
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#endif
#include <imgui_stdlib.h>

namespace blackjack::inspector {

/// From 1.87 the back end reads Ctrl and Shift as they are now, not as they were when a queued key was pressed.
inline void restore_modifiers([[maybe_unused]] bool control, [[maybe_unused]] bool shift) {
#if IMGUI_VERSION_NUM >= 18900
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // our own queue has spread the input over frames
#endif
}

inline void push_font(ImFont* font, [[maybe_unused]] float size) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, size);
#else
    ImGui::PushFont(font);
#endif
}

/// 1.92.8 swapped the last two arguments.
inline void stroke_closed_path(ImDrawList& list, ImU32 colour, float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(colour, thickness, ImDrawFlags_Closed);
#else
    list.PathStroke(colour, ImDrawFlags_Closed, thickness);
#endif
}

/// ImGui copies a font that it does not own, so it is told that it does until it has taken this one.
inline ImFont* add_font_without_copying(std::span<unsigned char> bytes, ImFontConfig config) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    config.FontData = bytes.data();
    config.FontDataSize = static_cast<int>(bytes.size());
    ImFont* const font = atlas.AddFont(&config);
#if IMGUI_VERSION_NUM >= 19190
    atlas.Sources.back().FontDataOwnedByAtlas = false;
#else
    atlas.ConfigData.back().FontDataOwnedByAtlas = false;
#endif
    return font;
}

/// After the fonts have changed. From 1.92 the renderer notices for itself. Only the texture is made anew: 1.86
/// would take new vertex buffers to be as large as the old ones, and draw nothing.
inline void upload_fonts() {
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

/// The mouse as far as its events have been let through.
struct QueuedMouse {
    std::optional<ImVec2> position;
    std::array<bool, ImGuiMouseButton_COUNT> is_down{};
};

inline QueuedMouse& queued_mouse() {
    static QueuedMouse mouse;
    return mouse;
}

inline void forward_cursor_position([[maybe_unused]] GLFWwindow* window, double x, double y) {
    queued_mouse().position = {static_cast<float>(x), static_cast<float>(y)};
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplGlfw_CursorPosCallback(window, x, y);
#endif
}

/// Call after the back end's new frame. Before 1.87 that asks GLFW how the mouse is now, so a click that had to wait
/// would land where the pointer has moved since.
inline void restore_mouse() {
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMousePosValid(&io.MousePos)) io.MousePos = queued_mouse().position.value_or(io.MousePos);
    std::ranges::copy(queued_mouse().is_down, io.MouseDown);
#endif
}

}  // namespace blackjack::inspector
