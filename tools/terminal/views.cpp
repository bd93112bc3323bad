#include "tools/terminal/views.hpp"

#include <algorithm>

#include "engine/rules/evolve.hpp"
#include "engine/rules/keys.hpp"
#include "engine/rules/play_rules.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

std::string card_face(Card card) {
    if (!output_is_terminal()) return with_letters(card);
    if (!has_colour()) return fmt::format("[{:>3}]", with_symbol(card));
    return paint(is_red(card.suit()) ? Ink::red_card : Ink::black_card, fmt::format(" {:>3} ", with_symbol(card)));
}

std::string card_back() {
    if (!output_is_terminal()) return "??";
    return has_colour() ? paint(Ink::card_back, " ░░░ ") : "[░░░]";
}

std::string event_line(const State& before, const Event& event) {
    const std::string sentence = tell(before, event, narrator()).sentence();
    return fmt::format("{}  {}", paint(Ink::faint, fmt::format("{:>6}", event.seq)),
                       event.outcome ? paint(ink_for(*event.outcome), sentence) : sentence);
}

void print_hand(std::string_view owner, const Hand& hand, bool with_hole, std::size_t widest, std::string_view note) {
    std::string cards = cards_text(hand, card_face);
    if (with_hole) cards += " " + card_back();
    const std::size_t card_width = output_is_terminal() ? 6 : 3;
    cards.append((widest - hand.size() - (with_hole ? 1 : 0)) * card_width, ' ');
    say("  {:<7} {}  {}", owner, cards, hand.empty() ? "" : note);
}

}  // namespace

void print_table(const State& state, bool to_player, bool show_hole) {
    const Table& table = state.table;
    if (!state.setup || table.hands.empty()) return;
    const Rules& rules = state.rules();
    std::size_t widest = table.dealer.size();
    for (const PlayerHand& hand : table.hands) widest = std::max(widest, hand.cards.size());

    const Hand dealer = show_hole ? table.dealer : table.dealer_showing();
    const bool hidden = dealer.size() < table.dealer.size();
    print_hand(opponent_title(rules), dealer, hidden, widest,
               hidden ? paint(Ink::faint, showing_text(dealer[0])) : standing_text(rules, dealer));
    for (std::size_t index = 0; index < table.hands.size(); ++index) {
        const PlayerHand& hand = table.hands[index];
        std::string note = paint(Ink::bold, standing_text(rules, hand.cards, table.is_split()));
        if (hand.doubled) note += ", doubled";
        if (table.is_split() && table.open && active_hand(rules, table) == index)
            note += paint(Ink::note, "  < to play");
        const std::string owner = to_player ? "You" : "Player";
        print_hand(table.is_split() ? fmt::format("Hand {}", hand.number) : owner, hand.cards, false, widest, note);
    }
}

std::string game_heading(GameId game, const Setup& setup) {
    return paint(Ink::bold, fmt::format("Game {}: {}", number(game), rules_text(setup.rules))) +
           (setup.stacked.empty() ? "" : paint(Ink::note, " (stacked)"));
}

std::string round_heading(RoundNumber round) { return "\n" + paint(Ink::bold, fmt::format("Round {}", round)); }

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
    return paint(Ink::bad, fmt::format("DAMAGED, and shown as found: {}.", round.damage()));
}

void print_round_so_far(const PlaceInRound& place, Secrets secrets) {
    const std::vector<std::string> lines = event_lines(place.round, secrets);
    for (const std::string& line : std::span(lines).first(std::min(place.index, lines.size()))) say("{}", line);
}

void print_comparison(std::string_view recorded, std::string_view expected) {
    if (!recorded.empty()) say("    recorded  {}", paint(Ink::bad, recorded));
    if (!expected.empty()) say("    expected  {}", paint(Ink::good, expected));
}

void print_fault(const Fault& fault, std::string_view file) {
    const std::string text = fault.line > 0
                                 ? fmt::format("{}:{}: round {}: {}", file, fault.line, fault.round, fault.message)
                                 : fault_text(fault);
    say("{} {}", paint(Ink::bad, fmt::format("[{}]", name(fault.check))), text);
    print_comparison(fault.recorded, fault.expected);
}

void print_values(const ActionValues& values) {
    for (const Action action : to_list(values.actions())) {
        const std::string line = fmt::format("{:<10}{:+.4f}", name(action), values[action]);
        say("    {}", action == values.best() ? paint(Ink::good, line + "  best") : line);
    }
}

}  // namespace blackjack
