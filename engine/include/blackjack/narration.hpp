// Events and hands in words, for every front end.
#pragma once

#include <blackjack/fault.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/state.hpp>

namespace blackjack {

struct Voice {
    CardStyle card = with_letters;
    bool to_player = false;  ///< "You hit" for "Player hits".
};

struct Story {
    std::string headline;  ///< "Dealer hits: 16 is below 17"
    std::string detail;    ///< "Draws 2S, making 18"; may be empty.

    std::string sentence() const { return detail.empty() ? headline + "." : headline + ". " + detail + "."; }
};

/// What happened and the rule behind it. Pass the event through `as_player_sees` to keep its secrets.
Story tell(const State& before, const Event& event, const Voice& voice = {});

enum class Tense : std::uint8_t { past, present };

/// "was paid 15", "loses 7.50", "pushed"
std::string net_text(Money net, Tense tense);

/// How today's engine differs from a record.
struct Change {
    std::string cause;  ///< What like changes share: "the amount for a winning blackjack has changed"
    std::string words;  ///< "paid 15, now 12". Empty if only the two lines can show it.
};

/// `recorded` is null where the record has ended. To keep secrets, take them out of both events.
Change tell_change(const State& before, const Event* recorded, const Fault& fault);

/// "casino, decks=2, fair", "classic, stacked"
std::string kind_of_game_text(const Setup& setup);

/// "bets of 5 to 500"; empty if they have no limit.
std::string bets_text(const Limits& limits);
/// "bankroll 1,000, bets of 5 to 500"
std::string limits_text(const Limits& limits);

/// From the text that a player signs, whose amounts are hundredths: "'hit'", "the bet of 10 / 0 / 25".
std::string move_in_words(std::string_view move);

/// "Dealer" or "Rival"
std::string_view opponent_title(const Rules& rules);

/// "soft 17", "24, bust", "blackjack"
std::string standing_text(const Rules& rules, const Hand& hand, bool after_split = false);

/// Also "19, a Charlie".
std::string player_standing_text(const Rules& rules, const Hand& hand, bool after_split);

/// "Player", "Hand 2", "Box 3", "Box 3, hand 2"
std::string hand_title(std::optional<BoxNumber> box, std::optional<int> hand);
std::string hand_title(const Table& table, const TableBox& box, const PlayerHand& hand);

/// Places in `box.hands`, so that hands are shown as 1, 2, 3 though a second split has them played as 1, 3, 2.
std::vector<std::size_t> hands_by_number(const TableBox& box);

/// What a table has printed on its felt: "Dealer stands on 17", "blackjack pays 3:2", "no hole card".
std::vector<std::string> felt_phrases(const Rules& rules);

/// What a newcomer to these rules would not expect; empty if there is nothing.
std::string_view warning_for_newcomers(const Rules& rules);

/// "10 showing", "ace showing"
std::string showing_text(Card up);

/// One for each of `Statement::columns`.
std::array<std::string, Statement::columns.size()> statement_cells(const Statement& statement);
/// "Balance 1,000 before, 1,020 after", given the states on each side of a round. Empty without a bankroll, and for a
/// box that is not the player's.
std::string balance_text(const State& before, const State& after, std::optional<BoxNumber> only = std::nullopt);
/// "Box 2: staked 10, added 10, won +20, returned 40" for each box or for one, and then the balance.
std::vector<std::string> statement_lines(const State& before, const State& after,
                                         std::optional<BoxNumber> only = std::nullopt);

/// How the card of this event was drawn and who signed for it, in whole sentences. Empty unless the event has a card
/// and the game is dealt by the move.
std::vector<std::string> drawing_sentences(const State& before, const Event& event);

/// What it means that a game has no fault, in whole sentences.
struct Assurance {
    std::vector<std::string_view> proved;
    std::vector<std::string_view> not_proved;
};

/// Of a fair game that is dealt by the move.
Assurance assurance_by_move(bool player_signs);

}  // namespace blackjack
