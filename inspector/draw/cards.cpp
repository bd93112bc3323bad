#include <cstdlib>

#include "draw/widgets.hpp"

namespace blackjack::inspector {
namespace {

constexpr Colour paper = rgb(0xFBFAF6);
constexpr Colour red_ink = rgb(0xC8202F);
constexpr Colour black_ink = rgb(0x1B1E24);
constexpr Colour back_ink = rgb(0x27407E);

/// Draws in units of a suit's height, about its centre; a negative height turns it upside down.
class Pen {
public:
    Pen(ImVec2 centre, float height, Colour ink) : centre_(centre), height_(height), ink_(ink) {}

    void disc(float x, float y, float radius) const {
        canvas().AddCircleFilled(point(x, y), radius * std::abs(height_), ink_, 20);
    }

    /// The corners go clockwise, which ImGui needs for smooth edges.
    void shape(std::initializer_list<ImVec2> corners) const {
        for (const ImVec2 corner : corners) canvas().PathLineTo(point(corner.x, corner.y));
        canvas().PathFillConvex(ink_);
    }

    Pen turned(float down, float share) const { return {point(0, down), -height_ * share, ink_}; }

    void heart() const {
        disc(-0.235F, -0.2F, 0.26F);
        disc(0.235F, -0.2F, 0.26F);
        shape({{-0.44F, -0.04F}, {0, -0.2F}, {0.44F, -0.04F}, {0, 0.5F}});
    }

    void stem() const { shape({{0, 0.02F}, {0.16F, 0.5F}, {-0.16F, 0.5F}}); }

private:
    ImVec2 point(float x, float y) const { return {centre_.x + x * height_, centre_.y + y * height_}; }

    ImVec2 centre_;
    float height_;
    Colour ink_;
};

Colour ink_of(Suit suit) { return is_red(suit) ? red_ink : black_ink; }

void draw_suit(Suit suit, ImVec2 centre, float height) {
    const Pen pen(centre, height, ink_of(suit));
    switch (suit) {
    case Suit::hearts: pen.heart(); break;
    case Suit::diamonds: pen.shape({{0, -0.54F}, {0.4F, 0}, {0, 0.54F}, {-0.4F, 0}}); break;
    case Suit::spades:
        pen.turned(-0.08F, 0.88F).heart();
        pen.stem();
        break;
    case Suit::clubs:
        for (const ImVec2 leaf : {ImVec2{0, -0.27F}, ImVec2{-0.255F, 0.1F}, ImVec2{0.255F, 0.1F}})
            pen.disc(leaf.x, leaf.y, 0.225F);
        pen.disc(0, 0, 0.13F);
        pen.stem();
        break;
    }
}

/// Where a number card's pips lie, as fractions of the area between the corners.
std::vector<ImVec2> pips_of(int count) {
    std::vector<ImVec2> pips;
    const int rows = count < 4 ? 0 : std::min(count / 2, count < 9 ? 3 : 4);
    for (int row = 0; row < rows; ++row) {
        for (const float x : {0.F, 1.F}) pips.emplace_back(x, static_cast<float>(row) / static_cast<float>(rows - 1));
    }
    const auto add_middle = [&](std::initializer_list<float> heights) {
        for (const float y : heights) pips.emplace_back(0.5F, y);
    };
    if (count < 4) add_middle({0, 1});
    if (count == 3 || count == 5 || count == 9) add_middle({0.5F});
    if (count == 7 || count == 8) add_middle({0.25F});
    if (count == 8) add_middle({0.75F});
    if (count == 10) add_middle({1.F / 6, 5.F / 6});
    return pips;
}

Box square_about(ImVec2 centre, float reach) {
    return {centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach};
}

void draw_rank(Rank rank, ImVec2 centre, float size, Colour ink) {
    text(square_about(centre, size), label(rank), card_font(size), ink, Align::centre);
}

void draw_corners(Box box, Card card) {
    const float size = box.width() * (card.rank() == Rank::ten ? 0.235F : 0.28F);
    draw_rank(card.rank(), box.at(0.13F, 0.095F), size, ink_of(card.suit()));
    draw_suit(card.suit(), box.at(0.13F, 0.215F), box.width() * 0.115F);
    inverted_text(square_about(box.at(0.87F, 0.905F), size), label(card.rank()), card_font(size), ink_of(card.suit()));
    draw_suit(card.suit(), box.at(0.87F, 0.785F), -box.width() * 0.115F);
}

/// No row of pips is level with a corner's suit, or that would be counted with them.
void draw_pips(Box box, Card card) {
    const bool is_crowded = card.points() >= 7;
    const Box field = box.inset(box.width() * 0.355F, box.height() * (is_crowded ? 0.14F : 0.3F));
    const float size = box.width() * (is_crowded ? 0.17F : 0.21F);
    for (const ImVec2 pip : pips_of(card.points()))
        draw_suit(card.suit(), field.at(pip.x, pip.y), pip.y > 0.5F ? -size : size);
}

void draw_face(Box box, Card card) {
    const float width = box.width();
    const Colour ink = ink_of(card.suit());
    draw_corners(box, card);
    if (card.rank() == Rank::ace) {
        draw_suit(card.suit(), box.centre(), width * 0.44F);
    } else if (card.rank() > Rank::ten) {
        const Box frame = box.inset(std::round(width * 0.27F), std::round(width * 0.22F));
        fill(frame, faded(colour::gold, 70), width * 0.04F);
        outline(frame, faded(ink, 150), width * 0.04F, 1);
        const Pen crown(frame.at(0.5F, 0.21F), width * 0.28F, rgb(0xC9962B));
        for (const float x : {-0.5F, 0.F, 0.5F})
            crown.shape({{x, -0.4F}, {x * 0.3F + 0.28F, 0.3F}, {x * 0.3F - 0.28F, 0.3F}});
        draw_rank(card.rank(), frame.at(0.5F, 0.53F), width * 0.38F, ink);
        draw_suit(card.suit(), frame.at(0.5F, 0.82F), width * 0.17F);
    } else {
        draw_pips(box, card);
    }
}

void draw_back(Box box) {
    const Box inner = box.inset(std::round(box.width() * 0.06F), std::round(box.width() * 0.06F));
    fill(inner, back_ink, box.width() * 0.05F);
    constexpr int columns = 5;
    constexpr int rows = 7;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const ImVec2 centre =
                inner.inset(inner.width() * 0.05F, inner.width() * 0.05F)
                    .at((static_cast<float>(column) + 0.5F) / columns, (static_cast<float>(row) + 0.5F) / rows);
            Pen(centre, inner.width() * 0.16F, faded(colour::white, 60))
                .shape({{0, -0.55F}, {0.5F, 0}, {0, 0.55F}, {-0.5F, 0}});
        }
    }
}

}  // namespace

void draw_card(Box box, const ShownCard& card) {
    const float rounding = box.width() * 0.08F;
    fill({box.left - px(2), box.top, box.right + px(1), box.bottom + px(3)}, faded(colour::black, 60), rounding * 1.3F);
    if (card.newest) fill(box.inset(-px(3), -px(3)), colour::gold, rounding + px(3));
    fill(box, paper, rounding);
    outline(box, faded(colour::black, 70), rounding, 1);
    if (!card.card) {
        draw_back(box);
        return;
    }
    draw_face(box, *card.card);
    if (!card.face_down) return;
    // We can see it, and the player could not.
    fill(box, faded(back_ink, 70), rounding);
    Box band = box;
    band = band.cut_bottom(std::max(px(16), std::round(box.height() * 0.18F)));
    canvas().AddRectFilled(band.min(), band.max(), back_ink, rounding, ImDrawFlags_RoundCornersBottom);
    text(band, "HOLE", fonts().caption, colour::white, Align::centre);
}

void draw_card_tile(Box box, const ShownCard& card) {
    fill(box.inset(-px(card.newest ? 2 : 1), -px(card.newest ? 2 : 1)),
         card.newest ? colour::gold : faded(colour::black, 120), px(4));
    fill(box, card.card ? paper : back_ink, px(3));
    if (!card.card) return;
    const float size = std::min(box.width() * 0.8F, box.height() * 0.56F);
    draw_rank(card.card->rank(), box.at(0.5F, 0.29F), size, ink_of(card.card->suit()));
    draw_suit(card.card->suit(), box.at(0.5F, 0.75F), size * 0.66F);
}

void draw_card_space(Box box) { outline(box, faded(colour::white, 40), box.width() * 0.08F, px(2)); }

}  // namespace blackjack::inspector
