#include "tools/terminal/views.hpp"

#include <algorithm>

#include "engine/rules/evolve.hpp"
#include "engine/rules/keys.hpp"
#include "engine/rules/play_rules.hpp"
#include "store/format/event_json.hpp"
#include "store/rounds/auditor.hpp"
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

std::string event_line(const State& before, const Event& event) {
    const std::string sentence = tell(before, event, narrator()).sentence();
    return fmt::format("{}  {}", paint(Ink::faint, fmt::format("{:>6}", event.seq)),
                       event.outcome ? paint(ink_for(*event.outcome), sentence) : sentence);
}

void print_round_so_far(const PlaceInRound& place) {
    State state = place.round.before;
    for (const Record& record :
         std::span(place.round.records).first(std::min(place.index, place.round.records.size()))) {
        say("{}", event_line(state, record.event));
        apply(state, record.event);
    }
}

std::string line_at(const PlaceInRound& place) {
    const Record* const record = place.record();
    if (record == nullptr) return "(the record ends here)";
    return record->unreadable.empty() ? log_line(record->event) : fmt::format("(unreadable: {})", record->unreadable);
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

JsonObject fault_json(const Fault& fault) {
    JsonObject object = JsonObject().set("check", name(fault.check));
    if (fault.game) object.set("game", number(*fault.game));
    if (fault.line > 0) object.set("line", fault.line);
    if (fault.seq != 0 || fault.round != 0) object.set("round", fault.round).set("seq", fault.seq);
    object.set("message", fault.message);
    if (!fault.recorded.empty()) object.set("recorded", fault.recorded);
    if (!fault.expected.empty()) object.set("expected", fault.expected);
    return object;
}

void print_values(const ActionValues& values) {
    for (const Action action : to_list(values.actions())) {
        const std::string line = fmt::format("{:<10}{:+.4f}", name(action), values[action]);
        say("    {}", action == values.best() ? paint(Ink::good, line + "  best") : line);
    }
}

JsonObject values_json(const ActionValues& values) {
    JsonObject actions;
    for (const Action action : to_list(values.actions())) actions.set(name(action), values[action]);
    return JsonObject().set("actions", actions).set("best", name(values.best()));
}

JsonObject tally_json(const Tally& tally) {
    return JsonObject()
        .set("rounds", tally.rounds())
        .set("wins", tally.wins)
        .set("losses", tally.losses)
        .set("pushes", tally.pushes)
        .set("net", tally.net.hundredths);
}

}  // namespace blackjack
