#include "store/games/lookahead.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_records_in_a_shoe = 8192;  // no real shoe has a quarter as many

bool starts_shoe(const SignedRecord& each) {
    return each.record.unreadable.empty() && blackjack::starts_shoe(each.record.event);
}

}  // namespace

Lookahead::Lookahead(std::unique_ptr<RecordSource> source, const std::shared_ptr<const Setup>& setup,
                     const Receipt& latest)
    : source_(std::move(source)) {
    note_setup(setup, latest);
}

void Lookahead::note_setup(const std::shared_ptr<const Setup>& setup, const Receipt& latest) {
    setup_ = setup;
    if (!setup || !setup->house) return;
    last_proved_ = {0, setup->house->commitment};
    signed_source_ = std::make_unique<SignatureReader>(*source_, setup, latest);
}

const Record* Lookahead::next() {
    if (!signed_source_) {
        const Record* const record = source_->next();
        if (setup_ || record == nullptr || !record->unreadable.empty()) return record;
        note_setup(record->event.setup, {});
        if (signed_source_) current_ = signed_source_->check(*record);
        return record;
    }
    if (waiting_.empty() && !read_one()) return nullptr;
    if (setup_->is_dealt(Dealt::by_shoe) && starts_shoe(waiting_.front())) read_shoe();
    current_ = std::move(waiting_.front());
    waiting_.pop_front();
    return &current_.record;
}

bool Lookahead::read_one() {
    auto record = signed_source_->next();
    if (record) waiting_.push_back(std::move(*record));
    return record.has_value();
}

void Lookahead::read_shoe() {
    std::vector<Event> events{waiting_.front().record.event};
    while (events.back().kind != Kind::disclose && waiting_.size() < most_records_in_a_shoe && read_one() &&
           !starts_shoe(waiting_.back())) {
        if (waiting_.back().record.unreadable.empty()) events.push_back(waiting_.back().record.event);
    }
    const bool another_follows = waiting_.size() > 1 && starts_shoe(waiting_.back());
    const auto shoe = std::make_shared<const RecordedShoe>(events, setup_->rules.decks, last_proved_, another_follows);
    last_proved_ = shoe->proof().value_or(last_proved_);
    dealing_ = shoe;
}

}  // namespace blackjack
