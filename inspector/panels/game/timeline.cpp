#include <fmt/format.h>

#include "engine/text/text.hpp"
#include "inspector/panels/game/panes.hpp"

namespace blackjack::inspector {
namespace {

class Plot {
public:
    Plot(Box box, RoundNumber rounds, std::span<const TimelinePoint> points)
        : box_(box), rounds_(static_cast<double>(std::max<RoundNumber>(rounds, 1))) {
        for (const TimelinePoint& point : points) {
            lowest_ = std::min({lowest_, point.result, point.without_luck.value_or(0)});
            highest_ = std::max({highest_, point.result, point.without_luck.value_or(0)});
        }
    }

    ImVec2 at(RoundNumber round, double chips) const {
        return box_.at(std::clamp(static_cast<float>(static_cast<double>(round) / rounds_), 0.F, 1.F),
                       static_cast<float>((highest_ - chips) / (highest_ - lowest_)));
    }
    RoundNumber round_at(float across) const { return std::max<RoundNumber>(std::llround(across * rounds_), 1); }

private:
    Box box_;
    double rounds_;
    double lowest_ = -1;
    double highest_ = 1;
};

void draw_lines(const Plot& plot, std::span<const TimelinePoint> points) {
    float next_dot = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const TimelinePoint& from = points[index - 1];
        const TimelinePoint& to = points[index];
        canvas().AddLine(plot.at(from.round, from.result), plot.at(to.round, to.result), colour::accent, px(1.5F));
        if (!from.without_luck || !to.without_luck) continue;
        // Dotted, so that the two lines differ by more than colour.
        const ImVec2 start = plot.at(from.round, *from.without_luck);
        const ImVec2 end = plot.at(to.round, *to.without_luck);
        for (next_dot = std::max(next_dot, start.x); next_dot < end.x; next_dot += px(6)) {
            canvas().AddCircleFilled({next_dot, start.y + (end.y - start.y) * (next_dot - start.x) / (end.x - start.x)},
                                     px(3) / 2, colour::gold, 8);
        }
    }
}

void draw_legend(Box box, const OpenGame& open_game, const TimelinePoint& last, const Press& press) {
    const auto entry = [&](std::string_view sample, Colour ink, std::string_view title) {
        Box line = box.cut_top(px(21));
        text(line.cut_left(px(24)), sample, fonts().strong, ink);
        text(line, title, fonts().small, colour::muted);
        return line;
    };
    text(box.cut_top(px(20)), fmt::format("AFTER {}", upper_case(count_of(last.round, "round"))), fonts().caption,
         colour::muted);
    text(entry("—", colour::accent, "Result"), fmt::format("{:+.1f}", last.result), fonts().strong, colour::text,
         Align::right);
    Box line = entry("···", colour::gold, "Without luck");
    if (!open_game.game().start().is_sound()) return;
    if (open_game.sweep() == nullptr) {
        if (button(line.cut_right(button_width("Grade all")), "Grade all", "Grade the whole game (A)")) press("A");
    } else if (last.without_luck) {
        text(line, fmt::format("{:+.1f}", *last.without_luck), fonts().strong, colour::text, Align::right);
    } else {
        text(
            line,
            fmt::format("grading {}%", 100 * open_game.sweep()->rounds_graded() / std::max<RoundNumber>(last.round, 1)),
            fonts().small, colour::faint, Align::right);
    }
}

}  // namespace

void draw_timeline(Box box, const OpenGame& open_game, const Press& press, const Move& move) {
    Box room = pane(box).inset(0, -px(2));
    const std::vector<TimelinePoint> points = show_timeline(open_game);
    draw_legend(room.cut_left(px(226), px(24)), open_game, points.empty() ? TimelinePoint{} : points.back(), press);

    const Plot plot(room.inset(0, px(3)), open_game.game().last_round(), points);
    const float zero = std::round(plot.at(0, 0).y);
    fill({room.left, zero, room.right, zero + 1}, colour::hovered);
    draw_lines(plot, points);
    if (open_game.results().ends_at_damage && !open_game.players_view()) {
        const Box unknown{plot.at(points.empty() ? 0 : points.back().round, 0).x, room.top, room.right, room.bottom};
        fill(unknown, faded(colour::bad, 24));
        text(unknown, "not known past the damage", fonts().small, colour::bad, Align::centre);
    }
    const float cursor_x = std::round(plot.at(open_game.cursor().place().round().number, 0).x);
    fill({cursor_x - px(1), room.top, cursor_x + px(1), room.bottom}, colour::text);

    const Touch mouse = touch(room, "timeline");
    const RoundNumber round = plot.round_at(mouse.across);
    if (mouse.hovered) tooltip("Round " + with_commas(round));
    if (mouse.held) move([round](Cursor& cursor) { cursor.go_to_round(round); });
}

}  // namespace blackjack::inspector
