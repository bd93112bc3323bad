#include "cli/views.hpp"

#include <blackjack/play_rules.hpp>

#include "cli/output.hpp"

namespace blackjack {
namespace {

std::string card_back() {
    if (!output_is_terminal()) return "??";
    return has_colour() ? paint(Ink::card_back, " ░░░ ") : "[░░░]";
}

std::string event_line(const State& before, const Event& event) {
    const std::string sentence = tell(before, event, narrator()).sentence();
    return fmt::format("{}  {}", paint(Ink::faint, fmt::format("{:>6}", event.seq)),
                       event.outcome ? paint(ink_for(*event.outcome), sentence) : sentence);
}

struct TableLine {
    std::string owner;
    Hand cards;
    bool with_hole;
    std::string note;

    std::size_t card_count() const { return cards.size() + (with_hole ? 1 : 0); }
};

TableLine line_for(const State& state, const TableBox& box, std::size_t index, bool to_player) {
    const Table& table = state.table;
    const PlayerHand& hand = box.hands[index];
    const bool is_alone = table.box_count == 1 && !box.is_split();
    std::string note = paint(Ink::bold, player_standing_text(state.rules(), hand.cards, box.is_split()));
    if (hand.doubled) note += ", doubled";
    if (hand.surrendered && !is_alone) note += ", surrendered";
    if (table.box_count > 1 && state.rules().betting)
        note += paint(Ink::faint, "  stake " + money_text(stake_of(hand, box.stake)));
    const auto turn = legal_actions(state.rules(), table).empty() ? std::nullopt : whose_turn(state.rules(), table);
    if (!is_alone && turn && turn->box == box.number && turn->hand == index) note += paint(Ink::note, "  < to play");
    return {is_alone && to_player ? "You" : hand_title(table, box, hand), hand.cards, false, note};
}

}  // namespace

std::string card_face(Card card) {
    if (!output_is_terminal()) return with_letters(card);
    if (!has_colour()) return fmt::format("[{:>3}]", with_symbol(card));
    return paint(is_red(card.suit()) ? Ink::red_card : Ink::black_card, fmt::format(" {:>3} ", with_symbol(card)));
}

std::size_t print_table(const State& state, bool to_player, bool show_hole) {
    const Table& table = state.table;
    if (!state.setup || table.boxes.empty()) return 0;
    const Hand dealer = show_hole ? table.dealer : table.dealer_showing();
    const bool hidden = table.hole_hidden && dealer.size() < 2;
    std::vector<TableLine> lines{
        {std::string(opponent_title(state.rules())), dealer, hidden,
         table.hole_hidden ? paint(Ink::faint, showing_text(dealer[0])) : standing_text(state.rules(), dealer)}};
    for (const TableBox& box : table.boxes) {
        for (const std::size_t index : hands_by_number(box)) lines.push_back(line_for(state, box, index, to_player));
    }

    std::size_t owner_width = 7;
    std::size_t most_cards = 0;
    for (const TableLine& line : lines) {
        owner_width = std::max(owner_width, line.owner.size());
        most_cards = std::max(most_cards, line.card_count());
    }
    for (const TableLine& line : lines) {
        std::string cards = cards_text(line.cards, card_face) + (line.with_hole ? " " + card_back() : "");
        cards.append((most_cards - line.card_count()) * (output_is_terminal() ? 6 : 3), ' ');
        say("  {:<{}} {}  {}", line.owner, owner_width, cards, line.cards.empty() ? "" : line.note);
    }
    return lines.size();
}

std::string game_heading(GameId game, const Setup& setup) {
    return paint(Ink::bold, fmt::format("Game {}: {}", number(game), rules_text(setup.rules))) +
           (setup.stacked.empty() ? "" : paint(Ink::note, " (stacked)")) + (setup.house ? " (fair)" : "") +
           label_suffix(setup.label);
}

std::string label_suffix(const std::string& label) {
    return label.empty() ? "" : fmt::format(", '{}'", printable(label));
}

std::string round_heading(RoundNumber round) { return "\n" + paint(Ink::bold, fmt::format("Round {}", round)); }

std::string key_hint(char key, std::string_view meaning) {
    return fmt::format("{} {}  ", paint(Ink::bold, fmt::format("[{}]", key)), meaning);
}

std::string action_keys(ActionSet legal) {
    std::string keys;
    for (const Action action : to_list(legal)) keys += key_hint(letter(action), name(action));
    return keys;
}

std::vector<std::string> event_lines(const Round& round, Secrets secrets) {
    std::vector<std::string> lines;
    State state = round.before;
    for (const Record& record : round.records) {
        if (record.unreadable.empty()) {
            lines.push_back(event_line(state, secrets.shown(record.event, round)));
            apply(state, record.event);
        } else {
            lines.push_back(
                paint(Ink::bad, fmt::format("{:>6}  (unreadable: {})", record.event.seq, record.unreadable)));
        }
    }
    return lines;
}

std::string damage_banner(const CheckedRound& round) {
    return paint(Ink::bad, fmt::format("DAMAGED, so do not trust this round: {}.", damage_text(round.damage())));
}

std::vector<std::string> round_so_far(const PlaceInRound& place, Secrets secrets) {
    std::vector<std::string> lines = event_lines(place.round, secrets);
    lines.resize(std::min(place.index, lines.size()));
    return lines;
}

std::vector<std::string> comparison_lines(std::string_view recorded, std::string_view expected) {
    std::vector<std::string> lines;
    if (!recorded.empty()) lines.push_back("    recorded  " + paint(Ink::bad, line_in_words(recorded, expected)));
    if (!expected.empty()) lines.push_back("    expected  " + paint(Ink::good, line_in_words(expected, recorded)));
    return lines;
}

void print_fault(const Fault& fault, std::string_view file) {
    const std::string text = fault.line > 0
                                 ? fmt::format("{}:{}: round {}: {}", file, fault.line, fault.round, message(fault))
                                 : fault_text(fault);
    say("{} {}", paint(Ink::bad, fmt::format("[{}]", name(fault.check()))), text);
    say_lines(comparison_lines(exhibit_text(fault.recorded), exhibit_text(fault.expected)));
}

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

std::string right_or_wrong(bool is_right) {
    return is_right ? paint(Ink::good, "✓  Right:") : paint(Ink::bad, "✗  Wrong:");
}

std::string grade_line(const BetGrade& grade) {
    return fmt::format("{} {}.", right_or_wrong(grade.is_right()), grade_text(grade));
}

void print_note(const Grade& grade) {
    if (const std::string note = note_text(grade); !note.empty()) say("     {}", paint(Ink::faint, note));
}

void print_accuracy(const Marks& marks, const Yardstick& yardstick) {
    if (marks.decisions() > 0)
        say("{} {}.{}", paint(Ink::bold, fmt::format("Accuracy {}:", accuracy_text(marks.accuracy()))),
            right_share_text(marks, yardstick), marks.mistake_count() > 0 ? " " + mistakes_text(marks) + "." : "");
    if (marks.bets > 0) say("{}.", right_bets_text(marks));
}

void print_values(const ActionValues& values, std::optional<Action> advised, Money stake) {
    const int places = stake < one_chip * 10 ? 4 : 2;
    for (const Action action : to_list(values.actions())) {
        const std::string line =
            fmt::format("{:<10}{:>7}", name(action), signed_text(values[action] * in_chips(stake), places));
        const std::string_view label = action == values.best() ? "  best" : action == advised ? "  by the chart" : "";
        say("    {}", paint(label.empty() ? Ink::plain : Ink::good, line + std::string(label)));
    }
}

Json grade_json(const Grade& grade) {
    Json object =
        Json::object({{"round", grade.round}, {"seq", grade.seq}, {"chosen", grade.chosen}, {"box", grade.box}});
    object.merge(values_json(grade.values));
    object.add({{"advised", grade.advised}, {"cost", in_hundredths(grade.cost())}, {"severity", grade.severity()}});
    return object.add({{"message", grade_text(grade)}, {"note", unless_empty(note_text(grade))}});
}

Json grade_json(const BetGrade& grade) {
    return Json::object({{"round", grade.round},
                         {"count", grade.count.count},
                         {"bet", grade.bet},
                         {"advised", grade.advised},
                         {"right", grade.is_right()},
                         {"message", grade_text(grade)}});
}

Json damage_json(const std::string& damage) {
    return Json::object({{"damaged", only_if(!damage.empty())}, {"message", unless_empty(damage)}});
}

}  // namespace blackjack
