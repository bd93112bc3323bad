#include <cmath>

#include <blackjack/json.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <blackjack/transfer.hpp>
#include <fmt/format.h>

#include "store/files/csv.hpp"

namespace blackjack {
namespace {

template <typename Number>
TableValue whole(Number number) {
    return static_cast<std::int64_t>(number);
}

template <Named Word>
TableValue word(Word value) {
    return std::string(name(value));
}

struct CellText {
    bool as_json;

    std::string operator()(std::monostate /*empty*/) const { return as_json ? "null" : ""; }
    std::string operator()(bool flag) const { return as_json ? Json(flag).text() : fmt::to_string(int{flag}); }
    std::string operator()(std::int64_t number) const { return fmt::to_string(number); }
    std::string operator()(double number) const { return fmt::to_string(number + 0.0); }  // never -0
    std::string operator()(Money money) const {
        return as_json ? Json(money).text() : replace_all(money_text(money), ",", "");
    }
    std::string operator()(const std::string& text) const { return as_json ? Json(text).text() : text; }
};

void append(TableRow& row, const TableRow& more) { row.insert(row.end(), more.begin(), more.end()); }

std::string_view dealing_word(const State& at_the_deal) {
    if (at_the_deal.is_fair()) return at_the_deal.shoe.proof == Proof::proved ? "proved" : "unproved";
    return at_the_deal.shoe.number == 1 && at_the_deal.shoe.dealt < at_the_deal.setup->stacked.size() ? "stacked"
                                                                                                      : "seeded";
}

class RoundRows {
public:
    RoundRows(GameId game, const Round& round, bool shoe_is_sound, TableDetail detail)
        : game_(game),
          round_(round),
          table_(round.after.table),
          shoe_is_sound_(shoe_is_sound),
          has_cards_(detail == TableDetail::with_cards),
          at_the_deal_(round.before) {
        for (auto record = round.records.begin(); record != round.records.end() && !takes_card(record->event.kind);
             ++record)
            apply(at_the_deal_, record->event);
    }

    std::vector<TableRow> rounds() const {
        std::vector<TableRow> rows;
        for (const TableBox& box : table_.boxes) {
            const Total first = first_two_cards(box.number).total();
            append(rows.emplace_back(place(box.number, at_the_deal_)),
                   {{"first_total", whole(first.value())},
                    {"first_soft", first.soft()},
                    {"pair", is_pair(round_.after.rules(), first_two_cards(box.number))},
                    {"hands", whole(box.hands.size())},
                    {"dealer_total", whole(table_.dealer.total().value())},
                    {"insured", box.insurance == Insurance::taken},
                    {"stake", box.stake},
                    {"outcome", word(outcome_of(box.net()))},
                    {"net", box.net()}});
            if (has_cards_) append(rows.back(), {{"player", hands_text(box)}, {"dealer", cards_text(table_.dealer)}});
        }
        return rows;
    }

    std::vector<TableRow> hands() const {
        std::vector<TableRow> rows;
        for (const TableBox& box : table_.boxes) {
            for (const PlayerHand& hand : box.hands) {
                TableRow& row = rows.emplace_back(place(box.number, at_the_deal_));
                append(row, holding(hand));
                append(row, {{"doubled", hand.doubled},
                             {"dealer_total", whole(table_.dealer.total().value())},
                             {"stake", stake_of(hand, box.stake)},
                             {"outcome", word(hand.result->outcome)},
                             {"reason", word(hand.result->reason)},
                             {"net", hand.result->net}});
                if (has_cards_)
                    append(row, {{"player", cards_text(hand.cards)}, {"dealer", cards_text(table_.dealer)}});
            }
        }
        return rows;
    }

    /// `grades` is null if none are wanted.
    std::vector<TableRow> decisions(const std::vector<Grade>* grades) const {
        std::vector<TableRow> rows;
        State state = round_.before;
        for (const Event& event : round_.events()) {
            if (const auto action = action_of(event))
                append(rows.emplace_back(decision(state, event, *action)),
                       grades == nullptr ? TableRow() : grade_of(event, *grades));
            apply(state, event);
        }
        return rows;
    }

private:
    TableRow place(BoxNumber box, const State& counted) const {
        const int decks = round_.after.rules().decks;
        const CardCounts unseen = unseen_cards({.unseen = counted.unseen, .shoe_is_refilled = counted.shoe.refilled});
        const RunningCount running = count_systems().front().for_decks(decks).running(decks, unseen);
        const double per_deck = std::round(100 * true_count(running, unseen.size())) / 100;
        return {{"game", number(game_)},
                {"round", round_.number},
                {"time", time_text(round_.started())},
                {"shoe", shoe_is_sound_ ? TableValue(round_.after.shoe.number) : TableValue()},
                {"dealing", shoe_is_sound_ ? TableValue(std::string(dealing_word(at_the_deal_))) : TableValue()},
                {"box", whole(box)},
                {"running_count", shoe_is_sound_ ? whole(running.hundredths / RunningCount::one) : TableValue()},
                {"true_count", shoe_is_sound_ ? TableValue(per_deck) : TableValue()},
                {"up", column_label(Opponent::dealer, ChartHand::of_pair(table_.dealer[0]))}};
    }

    Hand first_two_cards(BoxNumber box) const {
        Hand hand;
        for (const Record& record : round_.records) {
            const Event& event = record.event;
            if (event.seat == Seat::player && event.box.value_or(1) == box && event.card && hand.size() < 2)
                hand.add(*event.card);
        }
        return hand;
    }

    static TableRow holding(const PlayerHand& hand) {
        return {{"hand", whole(hand.number)},
                {"cards", whole(hand.cards.size())},
                {"total", whole(hand.cards.total().value())},
                {"soft", hand.cards.total().soft()}};
    }

    TableRow decision(const State& before, const Event& event, Action action) const {
        const PlayerHand& hand = hand_of(before.table, event);
        const TableBox& box = box_of(table_, event);
        TableRow row = place(box.number, before);
        append(row, holding(hand));
        append(row, {{"pair", is_pair(before.rules(), hand.cards)},
                     {"dealer_total", whole(before.table.dealer_showing().total().value())},
                     {"seq", event.seq},
                     {"action", word(action)},
                     {"stake", box.stake},
                     {"round_net", box.net()}});
        if (has_cards_) append(row, cards_known(player_view(before)));
        return row;
    }

    TableRow cards_known(const PlayerView& view) const {
        constexpr std::array<std::string_view, ten_points> titles{"unseen_A", "unseen_2", "unseen_3", "unseen_4",
                                                                  "unseen_5", "unseen_6", "unseen_7", "unseen_8",
                                                                  "unseen_9", "unseen_10"};
        std::string legal;
        for (const Action action : to_list(view.legal)) legal.append(legal.empty() ? "" : " ").append(name(action));
        TableRow row{{"player", cards_text(view.hand())}, {"dealer", cards_text(view.dealer)}, {"legal", legal}};
        const CardCounts unseen = unseen_cards(view);
        for (int points = ace_points; const std::string_view title : titles)
            row.emplace_back(title, shoe_is_sound_ ? whole(unseen[points++]) : TableValue());
        return row;
    }

    static TableRow grade_of(const Event& event, const std::vector<Grade>& grades) {
        constexpr std::array<std::string_view, all_actions.size()> titles{
            "ev_hit", "ev_stand", "ev_double", "ev_split", "ev_surrender", "ev_insure", "ev_decline"};
        const auto grade = std::ranges::find(grades, event.seq, &Grade::seq);
        const bool is_graded = grade != grades.end();
        TableRow row{{"best", is_graded ? word(grade->values.best()) : TableValue()},
                     {"ev_lost", is_graded ? TableValue(grade->shortfall()) : TableValue()},
                     {"severity", is_graded ? word(grade->severity()) : TableValue()}};
        for (const Action action : all_actions) {
            const bool is_legal = is_graded && grade->values.actions().contains(action);
            row.emplace_back(titles[static_cast<std::size_t>(action)],
                             is_legal ? TableValue(grade->values[action]) : TableValue());
        }
        row.emplace_back("advised", is_graded ? word(grade->advised) : TableValue());
        return row;
    }

    GameId game_;
    const Round& round_;
    const Table& table_;
    bool shoe_is_sound_;
    bool has_cards_;
    State at_the_deal_;
};

/// Any round with a decision in it.
Round sample_round() {
    Round round;
    std::vector<Event> events;
    throw_if_refused(advance(round.before, StartGame{{.seed = "sample", .rules = preset("duel")}}, events));
    events.clear();
    round.after = round.before;
    throw_if_refused(advance(round.after, StartRound{}, events));
    while (round.after.table.open) throw_if_refused(advance(round.after, Action::stand, events));
    for (const Event& event : events) round.records.push_back({event});
    return round;
}

}  // namespace

std::string csv_line(const TableRow& row) {
    Cells cells;
    for (const auto& [title, value] : row) cells.push_back(std::visit(CellText{false}, value));
    return csv_line(cells);
}

std::string json_line(const TableRow& row) {
    Json object = Json::object();
    for (const auto& [title, value] : row) object.add({{title, Json::raw(std::visit(CellText{true}, value))}});
    return object.text() + '\n';
}

std::string csv_header(const TableRow& row) {
    Cells titles;
    for (const auto& [title, value] : row) titles.emplace_back(title);
    return csv_line(titles);
}

std::vector<TableRow> card_rows(const Round& round, std::string_view seed) {
    const Table& table = round.after.table;
    std::vector<TableRow> rows;
    for (const TableBox& box : table.boxes) {
        rows.push_back({{"round", round.number},
                        {"at", time_text(round.started())},
                        {"player", hands_text(box)},
                        {"dealer", cards_text(table.dealer)},
                        {"actions", round.action_letters(box.number)},
                        {"outcome", outcomes_text(box)},
                        {"reason", reasons_text(box)},
                        {"stake", box.stake},
                        {"net", box.net()},
                        {"seed", as_csv_text(seed)}});
        if (table.box_count > 1) rows.back().emplace_back("box", whole(box.number));
    }
    return rows;
}

TableRow sample_card_row(const Rules& rules) {
    Round round = sample_round();
    round.after.table.box_count = rules.boxes;
    return card_rows(round, "").front();
}

TableRow TableMaker::sample_row() { return rows_of(GameId{}, sample_round(), false).front(); }

std::vector<TableRow> TableMaker::rows_of(GameId game, const CheckedRound& checked) {
    if (!checked.is_sound() || !checked.sound().finished()) return {};
    return rows_of(game, checked.sound(), checked.shoe_is_sound());
}

std::vector<TableRow> TableMaker::rows_of(GameId game, const Round& round, bool shoe_is_sound) {
    const RoundRows rows(game, round, shoe_is_sound, detail_);
    if (kind_ != TableKind::decisions) return kind_ == TableKind::rounds ? rows.rounds() : rows.hands();
    std::vector<Grade> grades;
    if (grader_ && shoe_is_sound) grades = grader_->grades(round.before, round.events());
    return rows.decisions(grader_ ? &grades : nullptr);
}

}  // namespace blackjack
