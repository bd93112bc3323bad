#include <blackjack/games.hpp>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <blackjack/event.hpp>

namespace blackjack {
namespace {

constexpr std::size_t most_records = 1024;  // no real round has half as many

/// The number that is due if any record bears it out, so that one changed row does not rename its round.
RoundNumber number_of(const std::vector<Record>& records, RoundNumber due) {
    const auto is_readable = [](const Record& record) { return record.unreadable.empty(); };
    const auto first = std::ranges::find_if(records, is_readable);
    const bool borne_out = std::ranges::any_of(records, [&](const Record& each) { return each.event.round == due; });
    return borne_out || first == records.end() ? due : first->event.round;
}

/// What follows "round 2" in a sentence.
std::string what_is_wrong(const std::vector<Fault>& faults) {
    const bool seal_differs = std::ranges::any_of(
        faults, [](const Fault& fault) { return fault.check == Check::chain && !fault.recorded.empty(); });
    const Fault& first = faults.front();
    const std::string detail = fmt::format("at event {}, {}", first.seq, first.message);
    if (!seal_differs) return "is damaged: " + detail;
    return first.check == Check::chain ? "does not match its seal" : "does not match its seal: " + detail;
}

}  // namespace

RoundReader::RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing)
    : source_(std::make_unique<ShoeLookahead>(std::move(source))),
      waiting_(source_->next()),
      game_(game),
      auditor_(game, sealing) {}

RoundReader::RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing, const CheckedRound& start,
                         State state, const Checkpoint& checkpoint)
    : source_(std::make_unique<ShoeLookahead>(std::move(source), state.setup)),
      waiting_(source_->next()),
      game_(game),
      auditor_(game, sealing),
      at_start_(false),
      start_damage_(start.damage()) {
    checked_.round_.number = state.round;
    auditor_.skip_to(std::move(state), checkpoint);
}

const CheckedRound* RoundReader::next() {
    if (waiting_ == nullptr) return nullptr;
    const bool is_start = std::exchange(at_start_, false);
    Round& round = checked_.round_;
    auditor_.follow_shoe(*source_);
    round.before = auditor_.state();
    gather_records();
    round.after = auditor_.state();
    round.number = number_of(round.records, is_start ? 0 : round.number + 1);

    round.is_closed = auditor_.expects_seals() ? round.receipt().has_value() : round.finished();

    if (waiting_ == nullptr) auditor_.finish();
    checked_.faults_ = auditor_.take_faults();
    name_damage(is_start);
    return &checked_;
}

void RoundReader::gather_records() {
    std::vector<Record>& records = checked_.round_.records;
    records.clear();
    bool begun = false;
    bool ended = false;
    for (; waiting_ != nullptr && !ended && records.size() < most_records; waiting_ = source_->next()) {
        const Event& event = waiting_->event;
        const bool readable = waiting_->unreadable.empty();
        if (begun && readable && (event.kind == Kind::round_start || starts_shoe(event))) break;
        take_record();
        begun = begun || (readable && !starts_shoe(event)) || event.seq <= 1;
        // A seal is only a sign that the round is over. If it is misplaced, the auditor has said so.
        ended = readable && is_sealed(event, auditor_.state().table) && (event.setup || records.back().seal);
    }
    // A disclosure has a seal of its own, but belongs to the round that it follows.
    const auto is_disclosure = [&] { return waiting_ != nullptr && waiting_->event.kind == Kind::disclose; };
    for (; is_disclosure() && !records.back().event.setup && records.size() < most_records; waiting_ = source_->next())
        take_record();
}

void RoundReader::take_record() {
    auditor_.follow_shoe(*source_);
    auditor_.check(checked_.round_.records.emplace_back(*waiting_));
}

void RoundReader::name_damage(bool is_start) {
    const Round& round = checked_.round_;
    const Record& last = round.records.back();
    std::string& damage = checked_.damage_;
    damage.clear();

    const auto own_name = [&] { return fmt::format("game {}, round {} ", number(game_), round.number); };
    if (is_start && !checked_.faults_.empty()) {
        start_damage_ = fmt::format("the start of game {} {}", number(game_), what_is_wrong(checked_.faults_));
    } else if (!checked_.faults_.empty()) {
        damage = own_name() + what_is_wrong(checked_.faults_);
    } else if (waiting_ != nullptr && !is_sealed(last.event, round.after.table)) {
        damage = own_name() + "is damaged: its end is missing";  // the auditor sees that only in the next round
    } else if (const auto& cards = round.after.cards; cards && !cards->failure().empty()) {
        damage = fmt::format("{}is not proved: its shoe {}", own_name(), cards->failure());
    }

    std::string& shoe_damage = checked_.shoe_damage_;
    if (starts_shoe(round.records.front().event)) shoe_damage.clear();
    // With no seal to vouch for it, a round rests on the replay, and that has lost its place in the shoe.
    if (damage.empty() && !last.seal) damage = shoe_damage;
    checked_.start_is_sound_ = start_damage_.empty();
    if (!checked_.start_is_sound_) damage = start_damage_;
    if (shoe_damage.empty()) shoe_damage = damage;
}

}  // namespace blackjack
