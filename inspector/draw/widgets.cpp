#include "draw/widgets.hpp"

#include <cfloat>

#include <fmt/format.h>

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

bool tab_at_left(Box& row, std::string_view title, bool is_current, Colour ink) {
    const Box box = row.cut_left(text_width(title, fonts().caption), px(14));
    const Touch mouse = touch(box, fmt::format("tab {}", title.substr(0, title.find(' '))));
    text(box, title, fonts().caption, ink == colour::muted && (is_current || mouse.hovered) ? colour::text : ink);
    if (is_current) fill(Box(box).cut_bottom(px(2)), colour::accent);
    return mouse.clicked;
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

std::int64_t scrollbar(Box track, std::string_view id, std::int64_t top, std::int64_t highest_top, float share_shown) {
    if (highest_top <= 0) return 0;
    const float height = std::max(px(24), track.height() * std::min(share_shown, 0.9F));
    const float travel = track.height() - height;
    const Touch mouse = touch(track, fmt::format("{} scrollbar", id));
    if (mouse.held && travel > 0) {
        const float share = std::clamp((mouse.down * track.height() - height / 2) / travel, 0.F, 1.F);
        top = std::llround(static_cast<double>(share) * static_cast<double>(highest_top));
    }
    track.top += travel * static_cast<float>(top) / static_cast<float>(highest_top);
    fill(track.cut_top(height).inset(px(2), 0), mouse.hovered || mouse.held ? colour::faint : colour::hovered, px(3));
    return top;
}

std::int64_t wheel_rows(Box box) {
    const bool is_over = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(box.min(), box.max());
    return is_over ? -std::lround(3 * ImGui::GetIO().MouseWheel) : 0;
}

void ListView::follow(std::int64_t selected) {
    if (selected < top_ - rows_in_sight_ || selected >= top_ + 2 * rows_in_sight_) {
        top_ = selected - rows_in_sight_ / 3;
    } else {
        top_ = std::clamp(top_, selected - rows_in_sight_ + 1, selected);
    }
}

std::optional<std::size_t> ListView::draw(Box box, std::string_view id, const Rows& rows) {
    const auto count = static_cast<std::int64_t>(rows.count);
    rows_in_sight_ = std::max<std::int64_t>(static_cast<std::int64_t>(box.height() / rows.height), 1);
    if (std::exchange(followed_, rows.selected) != rows.selected && rows.selected)
        follow(static_cast<std::int64_t>(*rows.selected));
    const std::int64_t highest_top = std::max<std::int64_t>(count - rows_in_sight_, 0);
    top_ = std::clamp<std::int64_t>(top_ + wheel_rows(box), 0, highest_top);
    top_ = scrollbar(box.cut_right(scrollbar_width()), id, top_, highest_top,
                     static_cast<float>(rows_in_sight_) / static_cast<float>(std::max<std::int64_t>(count, 1)));

    std::optional<std::size_t> clicked;
    for (std::int64_t place = top_; place < std::min(count, top_ + rows_in_sight_); ++place) {
        const auto index = static_cast<std::size_t>(place);
        const Box row = box.cut_top(rows.height);
        const Touch mouse = touch(row, fmt::format("{} {}", id, index));
        if (index == rows.selected || mouse.hovered)
            fill(row, index == rows.selected ? colour::selected : colour::raised, px(5));
        if (mouse.clicked) clicked = index;
        rows.draw(row.inset(px(8), 0), index);
    }
    return clicked;
}

}  // namespace blackjack::inspector
