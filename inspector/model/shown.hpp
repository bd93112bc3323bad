// What the panes show at the cursor. Secrets are taken out here, once, so that no pane can leak one, and damage is
// marked, so that no pane can pass it off as sound.
#pragma once

#include <blackjack/narration.hpp>

#include "model/open_game.hpp"

namespace blackjack::inspector {

struct ShownCard {
    std::optional<Card> card;  ///< Empty if it is hidden.
    bool face_down = false;
    Seq dealt_by = 0;
    bool newest = false;

    bool operator==(const ShownCard&) const = default;
};

struct ShownHand {
    std::string title;
    std::vector<ShownCard> cards{};
    std::string total{};         ///< "24, bust"
    std::string brief_total{};   ///< "24"
    std::string result{};        ///< "WIN +15"
    std::string brief_result{};  ///< "+15"
    std::optional<Outcome> outcome{};
    bool to_play = false;
    bool doubled = false;
    BoxNumber box = 1;

    bool operator==(const ShownHand&) const = default;
};

struct ShownBox {
    BoxNumber number = 1;
    std::string stake{};  ///< "10, insured"; empty without betting or a stake.
    std::string brief_stake{};
    bool to_play = false;

    bool operator==(const ShownBox&) const = default;
};

struct ShownTable {
    ShownHand opponent;
    std::vector<ShownHand> hands{};  ///< Box by box.
    std::vector<ShownBox> boxes{};   ///< At a table of several, and then the empty ones too.
    std::string stake{};             ///< At a table of one: "Stake 10, insured"
    std::string motto{};             ///< The main rules, as printed on a felt.
    std::string balance{};           ///< "Balance 950"; empty without a bankroll.
    bool damaged = false;
    bool unproved = false;

    bool operator==(const ShownTable&) const = default;
};

ShownTable show_table(const OpenGame& open_game);
/// `history` leads to the state, from the start of its round or earlier.
ShownTable show_table(const State& state, std::span<const Event> history, bool players_view);

/// Cards that no record has, and so no event.
ShownTable show_table(const Rules& rules, const Table& table);

/// The end of a history, from the start of its last round.
std::span<const Event> this_round(std::span<const Event> history);

enum class Mark : std::uint8_t { none, ungraded, right, mistake };

struct ShownGrade {
    Mark mark = Mark::none;
    double cost = 0;                     ///< In chips.
    Severity severity = Severity::none;  ///< Of a round, that of its worst decision.

    bool operator==(const ShownGrade&) const = default;
};

struct ShownEvent {
    Seq seq = 0;
    std::string text;
    bool current = false;
    bool yet_to_come = false;
    bool in_branch = false;
    bool faulty = false;
    ShownGrade grade{};
    bool parts = false;  ///< In a comparison, it is the first of its round that the other side lacks.
    std::optional<BoxNumber> box{};

    bool operator==(const ShownEvent&) const = default;
};

/// An event as a line in a list.
std::string event_text(const State& before, const Record& record, const Round& round, Secrets secrets);

/// This round's events, with any branch beneath the event that it forks from.
std::vector<ShownEvent> show_events(OpenGame& open_game);

struct ShownRecord {
    Story story;
    std::string row{};
    std::string seal{};
    std::string signer{};  ///< Of that seal.
    std::string damage{};  ///< Of its round.
    std::optional<Fault> fault{};
    std::string recorded{};  ///< These two are the fault's sides, in words where those tell them apart.
    std::string expected{};
    std::vector<std::string> drawing{};  ///< How its card was drawn, in a sound round that is dealt by the move.
    /// That move's values and signers, each with its name.
    std::vector<std::pair<std::string_view, std::string>> evidence{};
};

/// The event at the cursor.
ShownRecord show_record(const OpenGame& open_game);

struct ShownStatement {
    std::vector<Statement> boxes{};  ///< None until the round is over, nor in a what-if.
    bool is_among_boxes = false;
    std::string balance{};
    bool is_damaged = false;

    bool operator==(const ShownStatement&) const = default;
};

/// Of the round at the cursor.
ShownStatement show_statement(const OpenGame& open_game);

struct ShownDecision {
    ActionSet legal;                       ///< Empty if there is no decision to show.
    bool pending = false;                  ///< It is still to be made at the cursor.
    std::optional<ActionValues> values{};  ///< Empty while they are worked out.
    Action advised = Action::stand;        ///< Given with the values.
    std::optional<Action> played{};
    std::string comment{};               ///< On the latest decision that may be shown.
    Severity severity = Severity::none;  ///< Of that one.
    std::string note{};                  ///< On that one too: why its advice was not the best.
    std::string hint{};                  ///< The same for the values, which may be of a later one.
    bool rests_on_damage = false;        ///< Then nothing else is given.
};

/// The decision that is due at the cursor, or else the round's last one before it.
ShownDecision show_decision(OpenGame& open_game);

/// What stands under the table: the decision that is due, the result of a round that is over, or else the last event.
/// Its detail is whole sentences.
Story show_heading(OpenGame& open_game);

struct ShownMistakes {
    std::optional<Scorecard> scorecard{};  ///< Empty until the whole game is asked for, and while it is hidden.
    bool is_hidden = false;                ///< It would tell of rounds that are still to come.
    std::string extent{};                  ///< What it covers: "200 rounds", "31 rounds, up to the damage"
};

ShownMistakes show_mistakes(const OpenGame& open_game);

/// Whether a shoe's secret has proved its cards. There is nothing to say in a seeded game, or of a damaged shoe.
std::optional<Proof> proof_of(const ShoeRounds& shoe);

struct ShownRound {
    RoundNumber number = 0;
    ShoeNumber starts_shoe = 0;
    std::string hands{};  ///< "20 v 18"
    std::string result{};
    std::optional<Outcome> outcome{};
    ShownGrade grade{};
    bool faulty = false;
    std::optional<Timestamp> at{};
    std::string bet{};
    std::optional<Proof> proof{};

    bool operator==(const ShownRound&) const = default;
};

std::vector<ShownRound> show_rounds(OpenGame& open_game, RoundNumber first, std::size_t count);

struct ShownShoe {
    ShoeNumber number = 0;
    std::size_t size = 0;
    std::optional<std::size_t> cut{};
    std::vector<ShownCard> dealt{};
    std::array<int, rank_count> left{};  ///< Not yet seen, by rank.
    Counting counting{};
    std::string count{};           ///< "Hi-Lo +3, true count +1.2"
    bool rests_on_damage = false;  ///< Then nothing else is given.
    std::optional<Proof> proof{};
    std::string client_seed{};

    bool operator==(const ShownShoe&) const = default;
};

ShownShoe show_shoe(const OpenGame& open_game, const CountSystem& system = count_systems().front());

struct TimelinePoint {
    RoundNumber round = 0;
    double result = 0;
    std::optional<double> without_luck{};

    bool operator==(const TimelinePoint&) const = default;
};

std::vector<TimelinePoint> show_timeline(const OpenGame& open_game);

/// The last round whose result may be shown.
RoundNumber last_known_round(const OpenGame& open_game);

}  // namespace blackjack::inspector
