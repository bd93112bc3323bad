#include "store/games/auditor.hpp"
#include "store/games/seam.hpp"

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

SharedDamage damage_of(GameId game, std::optional<RoundNumber> round, const std::vector<Fault>& faults) {
    const bool breaks_seal = std::ranges::count(faults, Fault::Code::seal_differs, &Fault::code) > 0;
    return std::make_shared<const RoundDamage>(RoundDamage{game, round, faults.front(), breaks_seal});
}

}  // namespace

RoundReader::RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing)
    : source_(std::make_unique<Lookahead>(std::move(source))),
      waiting_(source_->next()),
      game_(game),
      auditor_(std::make_unique<Auditor>(game, sealing)) {}

RoundReader::RoundReader(std::unique_ptr<RecordSource> source, GameId game, Sealing sealing, const CheckedRound& start,
                         Seam seam)
    : source_(std::make_unique<Lookahead>(std::move(source), seam.state.setup, seam.checkpoint.receipt)),
      waiting_(source_->next()),
      game_(game),
      auditor_(std::make_unique<Auditor>(game, sealing)),
      at_start_(false),
      start_damage_(start.damage()) {
    checked_.round_.number = seam.state.round;
    auditor_->skip_to(std::move(seam.state), seam.checkpoint);
}

RoundReader::RoundReader(RoundReader&& other) noexcept = default;
RoundReader& RoundReader::operator=(RoundReader&& other) noexcept = default;
RoundReader::~RoundReader() = default;

RoundReader RoundReader::watched(const Watch& watch, Seq events) && {
    watch_ = watch;
    events_ = events;
    return std::move(*this);
}

const CheckedRound* RoundReader::next() {
    if (waiting_ == nullptr) return nullptr;
    watch_.report("reading the game", waiting_->event.seq, events_);
    const bool is_start = std::exchange(at_start_, false);
    Round& round = checked_.round_;
    round.before = auditor_->state();
    round.before.dealing = source_->dealing();
    gather_records();
    round.after = auditor_->state();
    round.number = number_of(round.records, is_start ? 0 : round.number + 1);

    const bool is_sealed_while_open = round.after.is_dealt(Dealt::by_move) && round.after.table.open;
    round.is_closed = auditor_->expects_seals() ? round.receipt() && !is_sealed_while_open : round.finished();

    if (waiting_ == nullptr) auditor_->finish();
    checked_.faults_ = auditor_->take_faults();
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
        auditor_->check(records.emplace_back(*waiting_), *source_);
        begun = begun || (readable && !starts_shoe(event)) || event.seq <= 1;
        // A seal is only a sign that the round is over. If it is misplaced, the auditor has said so.
        ended = readable && is_sealed(event, auditor_->state().table) && (event.setup || records.back().seal);
    }
    // A disclosure has a seal of its own, but belongs to the round that it follows.
    const auto is_disclosure = [&] { return waiting_ != nullptr && waiting_->event.kind == Kind::disclose; };
    for (; is_disclosure() && !records.back().event.setup && records.size() < most_records; waiting_ = source_->next())
        auditor_->check(records.emplace_back(*waiting_), *source_);
}

void RoundReader::name_damage(bool is_start) {
    const Round& round = checked_.round_;
    const Record& last = round.records.back();
    const Proof proof = round.after.shoe.proof;
    SharedDamage damage;
    if (!checked_.faults_.empty()) {
        damage = damage_of(game_, is_start ? std::nullopt : std::optional(round.number), checked_.faults_);
        if (is_start) start_damage_ = damage;
    } else if (waiting_ != nullptr && !is_sealed(last.event, round.after.table)) {
        damage = damage_of(game_, round.number, {{Fault::Code::end_missing}});  // the auditor sees that only later
    } else if (proof == Proof::never_disclosed) {
        damage = damage_of(game_, round.number, {{Fault::Code::shoe_never_disclosed}});
    } else if (proof == Proof::falsely_disclosed) {
        damage = damage_of(game_, round.number, {{Fault::Code::shoe_falsely_disclosed}});
    }

    if (starts_shoe(round.records.front().event)) checked_.shoe_damage_.reset();
    // With no seal to vouch for it, or only that of a house which is not trusted, a round rests on the replay, and that
    // has lost its place in the shoe.
    if (!damage && (!last.seal || round.after.is_fair())) damage = checked_.shoe_damage_;
    checked_.damage_ = start_damage_ ? start_damage_ : damage;
    if (!checked_.shoe_damage_) checked_.shoe_damage_ = checked_.damage_;
}

}  // namespace blackjack
