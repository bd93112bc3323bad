#include "tools/terminal/grades.hpp"

#include "engine/analysis/grading/remarks.hpp"
#include <blackjack/text.hpp>
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

Ink ink_of(Severity severity) {
    constexpr std::array inks{Ink::good, Ink::aside, Ink::note, Ink::bad};
    return inks[static_cast<std::size_t>(severity)];
}

}  // namespace

std::string painted_mark(Severity severity) { return paint(ink_of(severity), fmt::format("{:<2}", mark_of(severity))); }

std::string grade_line(const Grade& grade) {
    return fmt::format("{} {} {}.", painted_mark(grade.severity()),
                       paint(ink_of(grade.severity()), capitalised(verdict_text(grade)) + ":"),
                       grade.is_mistake() ? grade_text_in_chips(grade) : choice_text(grade));
}

void print_note(const Grade& grade) {
    if (const std::string note = note_text(grade); !note.empty()) say("     {}", paint(Ink::faint, note));
}

void print_accuracy(const Marks& marks, const Yardstick& yardstick) {
    if (marks.decisions() == 0) return;
    say("{} {}.{}", paint(Ink::bold, fmt::format("Accuracy {}:", accuracy_text(marks.accuracy()))),
        right_share_text(marks, yardstick), marks.mistake_count() > 0 ? " " + mistakes_text(marks) + "." : "");
}

void print_values(const ActionValues& values, std::optional<Action> advised) {
    for (const Action action : to_list(values.actions())) {
        const std::string line = fmt::format("{:<10}{:>7}", name(action), signed_text(values[action], 4));
        const std::string_view label = action == values.best() ? "  best" : action == advised ? "  by the chart" : "";
        say("    {}", paint(label.empty() ? Ink::plain : Ink::good, line + std::string(label)));
    }
}

}  // namespace blackjack
