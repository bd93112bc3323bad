#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "store/files/hands.hpp"
#include "store/system/json_reader.hpp"

namespace blackjack {
namespace {

bool begins_a_record(const Cells& cells) {
    return !cells.empty() && (cells.front().starts_with(sqlite_header) || cells.front().starts_with(R"({"seq")"));
}

/// `columns` is left with the header's, or if there is none the likeliest line's.
CsvReader open_at_header(const std::filesystem::path& file, const Rules& rules, const ColumnNames& names,
                         std::optional<HandColumns>& columns) {
    const auto is_header = [&](const Cells& cells) {
        if (begins_a_record(cells))
            throw Error(Cause::record_as_hands, display_name(file) + " is a database or a log, not a table of hands");
        HandColumns found(cells, names, rules.boxes > 1);
        const bool is_whole = found.missing().empty();
        if (is_whole || found.likeness() > (columns ? columns->likeness() : 0)) columns = std::move(found);
        return is_whole;
    };
    return {file, is_header, [&]() -> std::string {
                if (columns) throw Error(Cause::columns_missing, display_name(file) + ": " + columns->complaint());
                return "found no header row: it needs the columns player, dealer and outcome";
            }};
}

}  // namespace

HandsReader::HandsReader(const std::filesystem::path& file, const Rules& rules, const ColumnNames& names)
    : csv_(open_at_header(file, rules, names, columns_)) {
    try {
        columns_->require_no_twins();
    } catch (const Error& error) {
        throw csv_.error(error.what());
    }
}

std::vector<HandsRow> HandsReader::next_round() {
    std::vector<HandsRow> rows;
    if (!waiting_) waiting_ = next_row();
    while (waiting_ &&
           (rows.empty() || (waiting_->hand.box > rows.back().hand.box && waiting_->round == rows.back().round))) {
        rows.push_back(std::move(*waiting_));
        waiting_ = columns_->has(Role::box) ? next_row() : std::nullopt;
    }
    return rows;
}

std::optional<HandsRow> HandsReader::next_row() {
    while (const auto cells = csv_.next()) {
        const auto is_empty = [&](Role role) { return trim(text_of(*cells, role)).empty(); };
        if (is_empty(Role::player) && is_empty(Role::dealer) && is_empty(Role::outcome)) continue;  // a note or a sum
        HandsRow row{.line = csv_.line(), .round = text_of(*cells, Role::round)};
        const double box = columns_->has(Role::box) ? parse_amount(text_of(*cells, Role::box)).value_or(0) : 1;
        try {
            if (box < 1 || box > most_boxes || box != std::floor(box))
                throw Error(
                    fmt::format("the box cannot be {}: use 1 to {}", quote(text_of(*cells, Role::box)), most_boxes));
            row.hand = parse(*cells);
        } catch (const Error& error) {
            row.unreadable = error.what();
        }
        row.hand.box = static_cast<BoxNumber>(std::clamp<double>(box, 1, most_boxes));
        return row;
    }
    return std::nullopt;
}

std::string HandsReader::text_of(const Cells& cells, Role role) const {
    const std::vector<std::size_t>& places = columns_->places(role);
    if (places.size() == 1) return cells[places.front()];
    std::string cards;
    for (const std::size_t place : places) {
        if (!cells[place].empty() && !is_among(lower_case(cells[place]), "0 0.0 - na n/a nan none null"))
            cards += cells[place] + " ";
    }
    return cards;
}

std::string HandsReader::title_of(Role role) const { return csv_.header()[columns_->places(role).front()]; }

void HandsReader::note_decimal_mark(const Cells& cells) {
    for (const Role role : {Role::stake, Role::net, Role::units}) {
        const std::string text = text_of(cells, role);
        if (const auto mark = decimal_mark_in(text); mark && parse_amount(text)) decimal_mark_ = mark;
    }
}

std::optional<double> HandsReader::amount_of(const Cells& cells, Role role) const {
    const std::string text = text_of(cells, role);
    const auto amount = parse_amount(text, decimal_mark_.value_or(DecimalMark::point));
    // Where the comma is for decimals, spreadsheets part the cells with something else.
    if (amount && !decimal_mark_ && csv_.separator() != ',' && amount != parse_amount(text, DecimalMark::comma))
        throw Error(
            fmt::format("{} under {} may have thousands or decimals: save amounts with no mark between the thousands, "
                        "or with two decimals",
                        quote(text), quote(title_of(role))));
    if (!amount && !text.empty())
        throw Error(fmt::format("{} under {} is no amount: give a number", quote(text), quote(title_of(role))));
    return amount;
}

ForeignHand HandsReader::parse(const Cells& cells) {
    ForeignHand hand{
        parse_foreign_hands(text_of(cells, Role::player)), parse_foreign_cards(text_of(cells, Role::dealer)), {}, {}};
    parse_play(cells, hand);
    parse_result(cells, hand);
    if (hand.player.empty()) throw Error("the player's cards are missing");
    if (hand.dealer.empty()) throw Error("the dealer's cards are missing");
    if (hand.outcomes.empty() && !hand.net)
        throw Error(columns_->has(Role::outcome) ? "the outcome is missing" : "the amount won or lost is missing");
    return hand;
}

void HandsReader::parse_play(const Cells& cells, ForeignHand& hand) {
    try {
        hand.actions = parse_foreign_actions(text_of(cells, Role::actions));
    } catch (const Error&) {
        if (!columns_->has_one_action()) throw;
        has_unknown_action_ = true;  // under that title, it may be what became of the hand
    }
    if (columns_->has_one_action() && hand.actions.size() == 1) hand.one_action = std::exchange(hand.actions, {})[0];
}

void HandsReader::parse_result(const Cells& cells, ForeignHand& hand) {
    note_decimal_mark(cells);
    hand.stake = columns_->has(Role::units) ? 1 : amount_of(cells, Role::stake);
    hand.net = amount_of(cells, columns_->has(Role::units) ? Role::units : Role::net);
    has_net_without_stake_ = has_net_without_stake_ || (hand.net && !hand.stake);

    std::string outcomes = text_of(cells, Role::outcome);
    if (columns_->tells_only_of_wins() && parse_amount(outcomes) == 0) outcomes = "false";
    if (const auto amount = hand.net ? std::nullopt : parse_amount(outcomes)) {
        // It is the whole box's, with any insurance; but 1 may be only a code for a win.
        hand.net = amount;
        has_amount_as_outcome_ = has_amount_as_outcome_ || hand.stake > 0;
        if (hand.stake > 0) hand.stake.reset();
    } else {
        for (const std::string_view word : split(outcomes, parse_amount(outcomes) ? "|" : "|,[]'"))
            hand.outcomes.push_back(parse_foreign_outcome(word));
    }

    has_loss_or_push_ =
        has_loss_or_push_ || (!hand.net && std::ranges::any_of(hand.outcomes, &ClaimedResult::may_be_push));

    const std::string reasons = text_of(cells, Role::reason);
    for (const std::string_view word : split(reasons, "|")) {
        const auto reason = parse_foreign_reason(word);
        if (!reason) {
            has_unknown_reason_ = true;
            hand.reasons.clear();
            break;
        }
        hand.reasons.push_back(*reason);
    }
}

std::vector<std::string> HandsReader::unchecked_columns() const {
    std::vector<std::string> titles = columns_->unused();
    if (has_net_without_stake_) titles.push_back(title_of(Role::net) + " (but for its sign, where there is no stake)");
    if (has_amount_as_outcome_)
        titles.push_back(title_of(Role::outcome) + " (but for its sign: if it is money, map it to net)");
    if (has_loss_or_push_)
        titles.push_back(title_of(Role::outcome) + " (but for wins: it does not tell a loss from a push)");
    if (has_unknown_action_) titles.push_back(title_of(Role::actions) + " (where its words are not ours)");
    if (has_unknown_reason_) titles.push_back(title_of(Role::reason) + " (where its words are not ours)");
    return titles;
}

namespace {

std::vector<FaultyRow> faulty_rows(const Rules& rules, const std::vector<HandsRow>& rows, Payouts payouts) {
    std::vector<ForeignHand> round;
    round.reserve(rows.size());
    for (const HandsRow& row : rows) {
        if (!row.unreadable.empty()) return {{row.line, {}, row.unreadable}};
        round.push_back(row.hand);
    }
    std::vector<FaultyRow> found;
    for (ForeignFault& fault : find_faults(rules, round, payouts)) {
        const std::int64_t line = rows[fault.record].line;
        if (found.empty() || found.back().line != line) found.push_back({line});
        found.back().faults.push_back(std::move(fault));
    }
    return found;
}

}  // namespace

bool FaultyRow::is_harmless() const {
    return !is_unreadable() && std::ranges::all_of(faults, &ForeignFault::is_harmless);
}

std::string FaultyRow::message(const Rules& rules) const {
    std::string text = unreadable;
    for (const ForeignFault& fault : faults) text += (text.empty() ? "" : "; ") + blackjack::message(fault, rules);
    return text;
}

HandsSummary check_hands(const std::filesystem::path& file, const Rules& rules, const HandsOptions& options,
                         const std::function<void(const FaultyRow&)>& report, const Watch& watch) {
    HandsReader reader(file, rules, parse_column_names(options.columns));
    if (options.payouts == Payouts::whole_chips && reader.has(Role::units))
        throw reader.lines().file_error(
            "its amounts are for each unit staked, so they cannot be rounded to whole chips");
    HandsSummary summary;
    for (auto rows = reader.next_round(); !rows.empty(); rows = reader.next_round()) {
        ++summary.rounds;
        watch.report("reading the file", reader.lines().bytes_read(), reader.lines().size());
        std::vector<FaultyRow> found = faulty_rows(rules, rows, options.payouts);
        if (!found.empty() && std::ranges::all_of(found, &FaultyRow::is_harmless)) ++summary.harmless;
        if (options.harmless == Harmless::accepted) {
            std::erase_if(found, std::mem_fn(&FaultyRow::is_harmless));
            for (FaultyRow& row : found) std::erase_if(row.faults, std::mem_fn(&ForeignFault::is_harmless));
        }
        if (!found.empty()) ++(found.front().is_unreadable() ? summary.unreadable : summary.faulty);
        for (const FaultyRow& row : found) report(row);
    }
    summary.unchecked_columns = reader.unchecked_columns();
    return summary;
}

}  // namespace blackjack
