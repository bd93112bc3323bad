#include <cstdlib>

#include <fmt/format.h>

#include "panels/game_panes.hpp"

namespace blackjack::inspector {
namespace {

/// The least of 1, 2, 5, 10, 20 and so on that is at least this much.
double round_number_from(double least) {
    const double power = std::pow(10.0, std::floor(std::log10(std::max(least, 1.0))));
    for (const double digit : {1.0, 2.0, 5.0}) {
        if (digit * power >= least) return digit * power;
    }
    return 10 * power;
}

/// "+12.5", "−2,500,000", "0"
std::string chips_text(double chips) {
    const std::int64_t tenths = std::llround(std::abs(chips) * 10);
    if (tenths == 0) return "0";
    const bool is_whole = tenths % 10 == 0 || tenths >= 10'000;
    return (chips < 0 ? "−" : "+") +
           (is_whole ? with_commas(std::llround(std::abs(chips))) : fmt::format("{}.{}", tenths / 10, tenths % 10));
}

struct Range {
    double lowest = 0;
    double highest = 0;
};

/// It holds zero, and ends on round numbers.
Range range_of(std::span<const TimelinePoint> points) {
    Range range;
    for (const TimelinePoint& point : points) {
        range.lowest = std::min({range.lowest, point.result, point.without_luck.value_or(0)});
        range.highest = std::max({range.highest, point.result, point.without_luck.value_or(0)});
    }
    if (range.lowest == range.highest) return {-1, 1};
    const double step = round_number_from((range.highest - range.lowest) / 10);
    return {std::floor(range.lowest / step) * step, std::ceil(range.highest / step) * step};
}

struct Plot {
    Box box;
    std::int64_t last = 0;
    Range range;

    ImVec2 at(std::int64_t step, double chips) const {
        return box.at(std::clamp(static_cast<float>(static_cast<double>(step) / static_cast<double>(last)), 0.F, 1.F),
                      static_cast<float>((range.highest - chips) / (range.highest - range.lowest)));
    }
};

void draw_chips_axis(Box labels, const Plot& plot) {
    const auto level = [&](double chips) { return std::round(plot.at(0, chips).y); };
    const bool zero_has_room = std::min(level(0) - plot.box.top, plot.box.bottom - level(0)) >= px(13);
    for (const double chips : {plot.range.highest, plot.range.lowest, 0.0}) {
        fill({plot.box.left, level(chips), plot.box.right, level(chips) + 1},
             chips == 0 ? colour::faint : colour::raised);
        const bool is_an_end = chips == plot.range.highest || chips == plot.range.lowest;
        if (is_an_end || zero_has_room)
            text({labels.left, level(chips), labels.right, level(chips)}, chips_text(chips), fonts().caption,
                 colour::faint, Align::right);
    }
}

void draw_steps_axis(Box labels, const Plot& plot, std::string_view unit) {
    const double most_labels = labels.width() / px(110);
    const std::int64_t stride = std::llround(round_number_from(static_cast<double>(plot.last) / most_labels));
    for (std::int64_t step = stride; step <= plot.last; step += stride) {
        const float x = std::round(plot.at(step, 0).x);
        fill({x, plot.box.top, x + 1, plot.box.bottom}, colour::raised);
        const std::string label = step == stride ? fmt::format("{} {}", unit, with_commas(step)) : with_commas(step);
        const float width = text_width(label, fonts().caption);
        const float right = std::min(x + width / 2, labels.right);
        text({right - width, labels.top, right, labels.bottom}, label, fonts().caption, colour::faint);
    }
}

void draw_lines(const Plot& plot, std::span<const TimelinePoint> points) {
    const float dot_spacing = px(6);
    const auto first_dot_from = [&](float x) { return static_cast<int>(std::ceil(x / dot_spacing)); };
    for (std::size_t index = 1; index < points.size(); ++index) {
        const TimelinePoint& from = points[index - 1];
        const TimelinePoint& to = points[index];
        canvas().AddLine(plot.at(from.round, from.result), plot.at(to.round, to.result), colour::accent, px(1.5F));
        if (!from.without_luck || !to.without_luck) continue;
        // Dotted, so that the two lines differ by more than colour.
        const ImVec2 start = plot.at(from.round, *from.without_luck);
        const ImVec2 end = plot.at(to.round, *to.without_luck);
        for (int dot = first_dot_from(start.x); dot < first_dot_from(end.x); ++dot) {
            const float x = static_cast<float>(dot) * dot_spacing;
            canvas().AddCircleFilled({x, start.y + (end.y - start.y) * (x - start.x) / (end.x - start.x)}, px(3) / 2,
                                     colour::gold, 8);
        }
    }
}

/// Gives the room at the end of the line for the result without luck.
Box draw_legend(Box box, const ResultLegend& legend, const TimelinePoint& last) {
    const auto entry = [&](std::string_view sample, Colour ink, std::string_view title, std::optional<double> chips) {
        Box line = box.cut_top(px(23));
        text(line.cut_left(px(24)), sample, fonts().strong, ink);
        text(line, title, fonts().small, colour::muted);
        if (chips) text(line, chips_text(*chips), fonts().strong, colour::text, Align::right);
        return line;
    };
    text(box.cut_top(px(22)), upper_case("Chips " + legend.heading), fonts().caption, colour::muted);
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
        draw_legend(room.cut_left(px(236), px(18)), legend, points.empty() ? TimelinePoint{} : points.back());
    const Range range = range_of(points);
    const Box chips_labels = room.cut_left(std::max(text_width(chips_text(range.lowest), fonts().caption),
                                                    text_width(chips_text(range.highest), fonts().caption)),
                                           px(6));
    const Box step_labels = room.cut_bottom(px(14));
    const Plot plot{room.inset(0, px(4)), std::max<std::int64_t>(last, 1), range};
    draw_steps_axis(step_labels, plot, legend.step);
    draw_chips_axis(chips_labels, plot);
    draw_lines(plot, points);
    return {room, blank, plot.last};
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
    const ResultChart chart =
        draw_result_chart(box, {"after " + count_of(last.round, "round"), "Without luck", "round"}, points,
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
