#include "inspector/draw/theme.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <fontconfig/fontconfig.h>

namespace blackjack::inspector {
namespace {

struct Theme {
    float scale = 0;
    Fonts fonts;
    std::vector<Font> card_fonts;
};

Theme& theme() {
    static Theme current;
    return current;
}

/// Empty if the system has no font that ImGui can read.
std::string font_file(const char* description) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return "";
    const std::string path = reinterpret_cast<const char*>(file);
    return path.ends_with(".ttf") || path.ends_with(".otf") || path.ends_with(".ttc") ? path : "";
}

Font load_font(const std::string& file, float size, bool for_cards = false) {
    static constexpr auto letters = std::to_array<ImWchar>({0x20, 0x17F, 0x2013, 0x2026, 0x2190, 0x2193, 0});
    static constexpr auto ranks = std::to_array<ImWchar>({'0', '9', '?', 'T', 0});
    static constexpr auto symbols =
        std::to_array<ImWchar>({0x2190, 0x2193, 0x25B2, 0x25CF, 0x2660, 0x2666, 0x2713, 0x2717, 0});
    static const std::string symbol_file = font_file("DejaVu Sans:charset=2660 2713");

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = px(size);
    config.OversampleH = 2;
    if (file.empty()) return {atlas.AddFontDefault(&config), px(size)};
    ImFont* const face =
        atlas.AddFontFromFileTTF(file.c_str(), px(size), &config, for_cards ? ranks.data() : letters.data());
    config.MergeMode = true;
    if (!for_cards && !symbol_file.empty())
        atlas.AddFontFromFileTTF(symbol_file.c_str(), px(size), &config, symbols.data());
    return {face, px(size)};
}

void load_fonts() {
    static const std::string regular = font_file("Inter,DejaVu Sans,sans-serif");
    static const std::string semibold = font_file("Inter,DejaVu Sans,sans-serif:semibold");
    static const std::string mono = font_file("DejaVu Sans Mono,monospace");
    ImGui::GetIO().Fonts->Clear();
    theme().fonts = {.body = load_font(regular, 17),
                     .strong = load_font(semibold, 17),
                     .small = load_font(regular, 15),
                     .caption = load_font(semibold, 14),
                     .title = load_font(semibold, 23),
                     .mono = load_font(mono, 14)};
    theme().card_fonts.clear();
    for (const float size : {10.F, 12.F, 14.F, 17.F, 20.F, 23.F, 27.F, 32.F, 38.F, 46.F, 56.F})
        theme().card_fonts.push_back(load_font(semibold, size, true));
    upload_fonts();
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

const Fonts& fonts() { return theme().fonts; }

Font card_font(float size) {
    Font chosen = theme().card_fonts.front();
    for (const Font& font : theme().card_fonts) {
        if (font.size <= size) chosen = font;
    }
    return chosen;
}

float px(float length) { return std::round(length * theme().scale); }

void set_scale(float scale) {
    if (scale == theme().scale) return;
    theme().scale = scale;
    load_fonts();
    set_style();
}

}  // namespace blackjack::inspector
