#include "inspector/draw/widgets.hpp"

#include <cfloat>
#include <span>

#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>

namespace blackjack::inspector {
namespace {

std::string_view without_last_letter(std::string_view content) {
    while (content.size() > 1 && (static_cast<unsigned char>(content.back()) & 0xC0U) == 0x80U)
        content.remove_suffix(1);
    content.remove_suffix(1);
    return content;
}

float drawn_width(std::string_view content, Font font) {
    if (content.empty()) return 0;
    return font.face->CalcTextSizeA(font.size, FLT_MAX, 0, content.data(), content.data() + content.size()).x;
}

std::string_view longest_fit(std::string_view content, Font font, float width) {
    constexpr std::size_t more_than_any_line = 400;
    if (content.size() > more_than_any_line) content = without_last_letter(content.substr(0, more_than_any_line));
    while (!content.empty() && drawn_width(content, font) > width) content = without_last_letter(content);
    return content;
}

void draw_words(ImDrawList& list, ImVec2 at, std::string_view content, Font font, Colour colour) {
    const auto draw = [&](std::size_t length, Colour ink) {
        const std::string_view run = content.substr(0, length);
        list.AddText(font.face, font.size, {std::round(at.x), std::round(at.y)}, ink, run.data(),
                     run.data() + run.size());
        at.x += drawn_width(run, font);
        content.remove_prefix(run.size());
    };
    while (!content.empty()) {
        const std::size_t suit = std::min(content.find(symbol(Suit::hearts)), content.find(symbol(Suit::diamonds)));
        if (suit == std::string_view::npos) break;
        const std::size_t rank = content.rfind(' ', suit) + 1;  // 0 if there is no space
        draw(rank, colour);
        draw(suit - rank + symbol(Suit::hearts).size(), faded(colour::bad, colour == colour::faint ? 150 : 255));
    }
    if (!content.empty()) draw(content.size(), colour);
}

}  // namespace

ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

void fill(Box box, Colour colour, float rounding) { canvas().AddRectFilled(box.min(), box.max(), colour, rounding); }

void outline(Box box, Colour colour, float rounding, float thickness) {
    canvas().PathRect({box.left + 0.5F, box.top + 0.5F}, {box.right - 0.5F, box.bottom - 0.5F}, rounding);
    stroke_closed_path(canvas(), colour, thickness);
}

Box pane(Box box) {
    fill(box, colour::pane, px(8));
    return box.inset(px(12), px(8));
}

float text_width(std::string_view content, Font font) { return drawn_width(drawable(content), font); }

void text(Box box, std::string_view content, Font font, Colour colour, Align align) {
    std::string shown = drawable(content);
    if (drawn_width(shown, font) > box.width() + 1)
        shown = std::string(longest_fit(shown, font, box.width() - drawn_width("…", font))) + "…";
    const float spare = box.width() - drawn_width(shown, font);
    draw_words(canvas(), {box.left + spare * static_cast<float>(align) / 2, box.centre().y - font.size / 2}, shown,
               font, colour);
}

void inverted_text(Box box, std::string_view content, Font font, Colour colour) {
    ImVector<ImDrawVert>& vertices = canvas().VtxBuffer;
    const int first = vertices.size();
    text(box, content, font, colour, Align::centre);
    const ImVec2 twice_centre{std::round(box.left + box.right), std::round(box.top + box.bottom)};
    for (ImDrawVert& vertex : std::span(vertices.begin() + first, vertices.end()))
        vertex.pos = {twice_centre.x - vertex.pos.x, twice_centre.y - vertex.pos.y};
}

float paragraph(Box box, std::string_view content, Font font, Colour colour) {
    const std::string shown = drawable(content);
    content = shown;
    const float line_height = font.size + px(2);
    float height = 0;
    for (; !content.empty() && height + font.size <= box.height(); height += line_height) {
        std::string_view line = longest_fit(content, font, box.width());
        if (line.empty()) break;
        if (const std::size_t gap = line.find_last_of(" ,");
            line.size() < content.size() && gap != std::string_view::npos)
            line = line.substr(0, gap + 1);
        const bool last_that_fits = height + line_height + font.size > box.height();
        if (colour != 0)
            text({box.left, box.top + height, box.right, box.top + height + font.size}, last_that_fits ? content : line,
                 font, colour);
        content.remove_prefix(line.size());
    }
    return height;
}

float chip_width(std::string_view content) { return std::ceil(text_width(content, fonts().caption)) + px(18); }

void chip(Box box, std::string_view content, Colour colour) {
    box = box.centred(box.width(), std::min(box.height(), px(24)));
    fill(box, faded(colour::black, 170), px(12));
    fill(box, faded(colour, 36), px(12));
    text(box, content, fonts().caption, colour, Align::centre);
}

void tooltip(std::string_view content) {
    if (content.empty()) return;
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 size{text_width(content, fonts().small) + px(16), px(26)};
    const float x = std::max(0.F, std::min(io.MousePos.x - size.x / 2, io.DisplaySize.x - size.x));
    const float y = io.MousePos.y < px(60) ? io.MousePos.y + px(24) : io.MousePos.y - size.y - px(14);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({x, y}, {x + size.x, y + size.y}, colour::hovered, px(5));
    draw_words(list, {x + px(8), y + (size.y - fonts().small.size) / 2}, drawable(content), fonts().small,
               colour::text);
}

float button_width(std::string_view label) { return std::ceil(text_width(label, fonts().small)) + px(22); }

bool button(Box box, std::string_view label, std::string_view tip, Look look) {
    const Touch mouse = touch(box, std::string(label).append(tip));
    const bool live = look != Look::disabled;
    Colour ground = mouse.hovered && live ? colour::hovered : colour::raised;
    if (look == Look::on) ground = colour::selected;
    if (look == Look::primary) ground = faded(colour::gold, mouse.hovered ? 255 : 230);
    fill(box, ground, px(6));
    const Colour ink = look == Look::primary ? colour::window : colour::text;
    text(box, label, look == Look::primary ? fonts().strong : fonts().small, live ? ink : colour::faint, Align::centre);
    if (mouse.hovered) tooltip(tip);
    return mouse.clicked && live;
}

bool text_field(Box box, const char* id, std::string& content, const char* hint, Focus focus) {
    ImGui::SetCursorScreenPos({box.left, std::round(box.centre().y - ImGui::GetFrameHeight() / 2)});
    ImGui::SetNextItemWidth(box.width());
    if (focus != Focus::leave) ImGui::SetKeyboardFocusHere();
    // ImGui selects everything in a field that is given the focus.
    const auto deselect = [](ImGuiInputTextCallbackData* field) {
        field->CursorPos = field->SelectionStart = field->SelectionEnd = field->BufTextLen;
        return 0;
    };
    const ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | (focus == Focus::at_end ? ImGuiInputTextFlags_CallbackAlways : 0);
    drawable(content);  // ImGui draws the text itself, but its letters must be loaded
    const bool entered = ImGui::InputTextWithHint(id, hint, &content, flags, deselect);
    if (ImGui::IsItemActive())
        outline({box.left, ImGui::GetItemRectMin().y, box.right, ImGui::GetItemRectMax().y}, colour::accent, px(6),
                px(1));
    return entered;
}

void progress_bar(Box box, double share) {
    fill(box, colour::raised, px(2));
    fill(box.cut_left(box.width() * static_cast<float>(share)), colour::accent, px(2));
}

std::string typeset(std::string number) { return replace_all(std::move(number), "-", "−"); }

}  // namespace blackjack::inspector
