#include <numeric>
#include <set>

#include <blackjack/notation.hpp>

#include "model/open_file.hpp"

namespace blackjack::inspector {
namespace {

std::string verdict_cell(const GameRow& row) {
    switch (row.audited.verdict) {
    case Verdict::faulty: return "✗ damaged";
    case Verdict::checking: return "not yet checked";
    case Verdict::unsealed: return row.has_finding ? "▲ unsealed, finding" : "unsealed";
    case Verdict::unproved: return row.has_finding ? "▲ unproved, finding" : "last shoe unproved";
    case Verdict::empty: return "no rounds";
    case Verdict::verified: break;
    }
    return row.has_finding ? "▲ verified, finding" : "✓ verified";
}

std::string bets_cell(const BetRange& bets) {
    if (bets.most == Money{}) return "";
    return money_text(bets.least) + (bets.least == bets.most ? "" : "–" + money_text(bets.most));
}

/// The label and the rules sort by their text, and every other column by a number.
using SortKey = std::optional<std::pair<double, std::string_view>>;

template <typename Number>
SortKey key_if(bool is_known, Number number) {
    return is_known ? SortKey({static_cast<double>(number), ""}) : std::nullopt;
}

SortKey key_if(std::optional<double> number) { return key_if(number.has_value(), number.value_or(0)); }

SortKey sort_key(const GameRow& row, Column column) {
    const AuditedGame& game = row.audited;
    switch (column) {
    case Column::game: return key_if(true, number(game.game));
    case Column::started:
        return key_if(game.started.has_value(), game.started.value_or(Timestamp{}).time_since_epoch().count());
    case Column::label: return game.label.empty() ? std::nullopt : SortKey({0, game.label});
    case Column::rules: return game.rules ? SortKey({0, *game.rules}) : std::nullopt;
    case Column::rounds: return key_if(row.is_counted(), game.tally.rounds());
    case Column::bets: return key_if(row.is_counted(), game.bets.most.hundredths);
    case Column::result: return key_if(row.is_counted(), game.result.hundredths);
    case Column::luck: return key_if(row.figures ? row.figures->luck.in_deviations() : std::nullopt);
    case Column::accuracy: return key_if(row.figures ? row.figures->accuracy() : std::nullopt);
    case Column::verdict: break;
    }
    if (game.verdict == Verdict::faulty) return key_if(true, 1 + game.fault_count);
    return key_if(true, row.has_finding ? 1 : -static_cast<int>(game.verdict));
}

}  // namespace

std::string GameRow::cell(Column column, Zone zone) const {
    switch (column) {
    case Column::game: return std::to_string(number(audited.game));
    case Column::started: return audited.started ? minute_text(*audited.started, zone) : "";
    case Column::label: return printable(audited.label);
    case Column::rules: return audited.rules ? *audited.rules + (is_open() ? "; a round is open" : "") : "";
    case Column::rounds: return is_counted() ? with_commas(audited.tally.rounds()) : "";
    case Column::bets: return is_counted() ? bets_cell(audited.bets) : "";
    case Column::result: return is_counted() ? signed_money_text(audited.result) : "";
    case Column::luck: return figures ? luck_text(*figures) : "";
    case Column::accuracy: return figures ? accuracy_text(figures->accuracy()) : "";
    case Column::verdict: break;
    }
    return verdict_cell(*this);
}

void GameList::fill(const AuditReport& audit, const StatisticsReport& statistics) {
    std::set<std::int64_t> with_findings;
    if (statistics.conclusion) {
        for (const Finding& finding : statistics.conclusion->findings) with_findings.insert(finding.game.value_or(0));
    }
    rows_.clear();
    for (const AuditedGame& game : audit.games) {
        GameRow& row = rows_.emplace_back(GameRow{game, std::nullopt, with_findings.contains(number(game.game))});
        const Figures* const figures = statistics.figures_of(game.game);
        if (figures != nullptr && row.is_counted() && figures->rounds == game.tally.rounds()) row.figures = *figures;
    }
    if (chosen_ && !std::ranges::binary_search(audit.games, *chosen_, {}, &AuditedGame::game)) chosen_.reset();
    sort();
}

void GameList::sort() {
    std::vector<SortKey> keys;
    keys.reserve(rows_.size());
    for (const GameRow& row : rows_) keys.push_back(sort_key(row, column_));
    order_.resize(rows_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, [&](std::size_t one, std::size_t other) {
        if (keys[one] == keys[other]) return one < other;
        if (!keys[one] || !keys[other]) return keys[one].has_value() && !keys[other].has_value();
        return descending_ ? *keys[other] < *keys[one] : *keys[one] < *keys[other];
    });
}

void GameList::sort_by(Column column) {
    descending_ = column == column_ ? !descending_ : column != Column::rules && column != Column::label;
    column_ = column;
    sort();
    if (!rows_.empty()) chosen_ = in_order(0).audited.game;
}

void GameList::sort_by_neighbour(int direction) {
    sort_by(static_cast<Column>((static_cast<int>(column_) + direction + column_count) % column_count));
}

std::size_t GameList::selected_position() const {
    const auto found =
        std::ranges::find(order_, selected(), [&](std::size_t index) { return rows_[index].audited.game; });
    return found == order_.end() ? 0 : static_cast<std::size_t>(found - order_.begin());
}

void GameList::move_selection(std::int64_t rows) {
    if (rows_.empty()) return;
    const auto position = static_cast<std::int64_t>(selected_position()) + rows;
    chosen_ =
        in_order(static_cast<std::size_t>(std::clamp<std::int64_t>(position, 0, std::ssize(rows_) - 1))).audited.game;
}

}  // namespace blackjack::inspector
