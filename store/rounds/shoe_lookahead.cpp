#include "store/rounds/shoe_lookahead.hpp"

#include "engine/rules/event_traits.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_records_in_a_shoe = 8192;  // no real shoe has a quarter as many

bool starts_shoe(const Record& record) { return record.unreadable.empty() && blackjack::starts_shoe(record.event); }

}  // namespace

ShoeLookahead::ShoeLookahead(std::unique_ptr<RecordSource> source, const std::shared_ptr<const Setup>& setup)
    : source_(std::move(source)) {
    note_setup(setup);
}

void ShoeLookahead::note_setup(const std::shared_ptr<const Setup>& setup) {
    setup_ = setup;
    if (setup && setup->house) last_proved_ = {0, setup->house->commitment};
}

const Record* ShoeLookahead::next() {
    if (!setup_ || !setup_->house) {
        const Record* const record = source_->next();
        if (!setup_ && record != nullptr && record->unreadable.empty()) note_setup(record->event.setup);
        return record;
    }
    if (waiting_.empty() && !read_one()) return nullptr;
    if (starts_shoe(waiting_.front())) read_shoe();
    current_ = std::move(waiting_.front());
    waiting_.pop_front();
    return &current_;
}

bool ShoeLookahead::read_one() {
    const Record* const record = source_has_ended_ ? nullptr : source_->next();
    source_has_ended_ = record == nullptr;
    if (record != nullptr) waiting_.push_back(*record);
    return record != nullptr;
}

void ShoeLookahead::read_shoe() {
    std::vector<Event> events{waiting_.front().event};
    while (events.back().kind != Kind::disclose && waiting_.size() < most_records_in_a_shoe && read_one() &&
           !starts_shoe(waiting_.back())) {
        if (waiting_.back().unreadable.empty()) events.push_back(waiting_.back().event);
    }
    const bool another_follows = waiting_.size() > 1 && starts_shoe(waiting_.back());
    const auto shoe = std::make_shared<const RecordedShoe>(events, setup_->rules.decks, last_proved_, another_follows);
    last_proved_ = shoe->proof().value_or(last_proved_);
    cards_ = shoe;
}

}  // namespace blackjack
