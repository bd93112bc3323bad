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

/// Gives the room at the end of the line for the result without luck.
Box draw_legend(Box box, const ResultLegend& legend, const TimelinePoint& last) {
    const auto entry = [&](std::string_view sample, Colour ink, std::string_view title, std::optional<double> chips) {
        Box line = box.cut_top(px(21));
        text(line.cut_left(px(24)), sample, fonts().strong, ink);
        text(line, title, fonts().small, colour::muted);
        if (chips) text(line, fmt::format("{:+.1f}", *chips), fonts().strong, colour::text, Align::right);
        return line;
    };
    text(box.cut_top(px(20)), upper_case(legend.heading), fonts().caption, colour::muted);
    entry("—", colour::accent, "Result", last.result);
    return entry("···", colour::gold, legend.dotted_line, last.without_luck);
}

void draw_grading(Box line, const OpenGame& open_game, RoundNumber rounds, const Press& press) {
    if (open_game.sweep() == nullptr) {
        if (button(line.cut_right(button_width("Grade all")), "Grade all", "Grade the whole game (A)")) press("A");
        return;
    }
    const auto percent = 100 * open_game.sweep()->rounds_graded() / std::max<RoundNumber>(rounds, 1);
    text(line, fmt::format("grading {}%", percent), fonts().small, colour::faint, Align::right);
}

}  // namespace

ResultChart draw_result_chart(Box box, const ResultLegend& legend, std::span<const TimelinePoint> points,
                              std::int64_t last) {
    Box room = pane(box).inset(0, -px(2));
    const Box blank =
        draw_legend(room.cut_left(px(226), px(24)), legend, points.empty() ? TimelinePoint{} : points.back());
    const Plot plot(room.inset(0, px(3)), last, points);
    const float zero = std::round(plot.at(0, 0).y);
    fill({room.left, zero, room.right, zero + 1}, colour::hovered);
    draw_lines(plot, points);
    return {room, blank, std::max<std::int64_t>(last, 1)};
}

float ResultChart::x_of(std::int64_t step) const {
    return std::round(
        plot.at(std::clamp(static_cast<float>(static_cast<double>(step) / static_cast<double>(last)), 0.F, 1.F), 0).x);
}

std::int64_t ResultChart::step_at(float across) const {
    return std::max<std::int64_t>(std::llround(across * static_cast<double>(last)), 1);
}

void ResultChart::draw_cursor(std::int64_t step) const {
    fill({x_of(step) - px(1), plot.top, x_of(step) + px(1), plot.bottom}, colour::text);
}

void draw_timeline(Box box, const OpenGame& open_game, const Press& press, const Move& move) {
    const std::vector<TimelinePoint> points = show_timeline(open_game);
    const TimelinePoint last = points.empty() ? TimelinePoint{} : points.back();
    const ResultChart chart = draw_result_chart(box, {"After " + count_of(last.round, "round"), "Without luck"}, points,
                                                open_game.game().last_round());
    if (!last.without_luck && open_game.game().start().is_sound())
        draw_grading(chart.without_luck, open_game, last.round, press);
    if (open_game.results().ends_at_damage && !open_game.players_view()) {
        const Box unknown{chart.x_of(last.round), chart.plot.top, chart.plot.right, chart.plot.bottom};
        fill(unknown, faded(colour::bad, 24));
        text(unknown, "not known past the damage", fonts().small, colour::bad, Align::centre);
    }
    chart.draw_cursor(open_game.cursor().place().round().number);

    const Touch mouse = touch(chart.plot, "timeline");
    const RoundNumber round = chart.step_at(mouse.across);
    if (mouse.hovered) tooltip("Round " + with_commas(round));
    if (mouse.held) move([round](Cursor& cursor) { cursor.go_to_round(round); });
}

}  // namespace blackjack::inspector
