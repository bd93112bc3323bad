#include "engine/learning/lazy_shoe.hpp"
#include "engine/learning/round_graph.hpp"

namespace blackjack {
namespace {

struct TrainingTable {
    explicit TrainingTable(const std::string& own_seed) : shoe(own_seed), seed(own_seed) {}

    RoundGraph::Place place{};
    Observation seen{};
    Card hole{};
    std::size_t round_start = 0;                       ///< How many cards had been dealt by then.
    std::vector<std::variant<Money, Action>> moves{};  ///< Since the shuffle.
    LazyShoe shoe;
    std::string seed;

    [[gnu::noinline]] void refill(const Rules& rules) {
        shoe.refill(refill_order({seed, rules}, shoe.number(), cards_of_the_round()));
    }
    std::span<const Card> cards_of_the_round() const { return shoe.dealt().subspan(round_start); }
    std::span<const Card> cards_out_of_the_shoe() const {
        return shoe.is_refilled() ? cards_of_the_round() : shoe.dealt();
    }
};

}  // namespace

struct TrainingTables::Parts {
    Rules rules;
    std::shared_ptr<RoundGraph> graph = std::make_shared<RoundGraph>(rules);
    std::vector<Card> ordered = ordered_cards(rules.decks);
    CardCounts full_shoe = CardCounts::of_decks(rules.decks);
    std::size_t cut = cards_before_the_cut(rules);
    std::vector<TrainingTable> tables{};

    auto dealer_at(TrainingTable& table) const {
        return [this, &table](RoundGraph::Needs needs) {
            if (needs == RoundGraph::Needs::hole_card) return table.hole;
            if (table.shoe.is_empty()) table.refill(rules);
            const Card card = table.shoe.draw();
            if (needs == RoundGraph::Needs::face_down_card) table.hole = card;
            return card;
        };
    }
};

TrainingTables::TrainingTables(const Rules& rules, std::span<const std::string> seeds) {
    validate(rules);
    parts_ = std::make_unique<Parts>(Parts{rules});
    reseed(seeds);
}

TrainingTables::TrainingTables(const TrainingTables& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

TrainingTables::~TrainingTables() = default;

void TrainingTables::reseed(std::span<const std::string> seeds) {
    for (const std::string& seed : seeds) validate(Setup{seed});
    parts_->tables = std::vector<TrainingTable>(seeds.begin(), seeds.end());
    for (TrainingTable& table : parts_->tables) table.shoe.shuffle(parts_->ordered);
}

void TrainingTables::clear(std::size_t table) {
    TrainingTable& own = parts_->tables[table];
    while (!own.seen.legal.empty()) act(table, passive_action(own.seen.legal));
    if (own.shoe.dealt().size() < parts_->cut) return;  // one that was refilled is past any cut
    own.shoe.shuffle(parts_->ordered);
    own.moves.clear();
}

TrainingTables::Progress TrainingTables::deal(std::size_t table, Money stake) {
    TrainingTable& own = parts_->tables[table];
    own.moves.emplace_back(stake);
    own.round_start = own.shoe.dealt().size();
    const Progress progress = parts_->graph->deal(own.place, parts_->dealer_at(own));
    own.seen = progress.seen;
    return progress;
}

TrainingTables::Progress TrainingTables::act(std::size_t table, Action action) {
    TrainingTable& own = parts_->tables[table];
    own.moves.emplace_back(action);
    Progress progress = parts_->graph->act(own.place, action, parts_->dealer_at(own));
    // The graph forgets the up card once the dealer has a second showing, which makes it several times smaller.
    if (parts_->rules.opponent == Opponent::dealer) progress.seen.opponent = own.seen.opponent;
    own.seen = progress.seen;
    return progress;
}

CardCounts TrainingTables::unseen(std::size_t table) const {
    const TrainingTable& own = parts_->tables[table];
    const Rules& rules = parts_->rules;
    const bool is_hole_hidden = !own.seen.legal.empty() && rules.hole_card && rules.opponent == Opponent::dealer;
    const bool only_discards_are_left = own.shoe.is_empty() && !is_hole_hidden;
    CardCounts counts = parts_->full_shoe;
    for (const Card card : only_discards_are_left ? own.cards_of_the_round() : own.cards_out_of_the_shoe())
        counts.add(card.points(), -1);
    if (is_hole_hidden) counts.add(own.hole.points());
    return counts;
}

TrainingTables::History TrainingTables::history(std::size_t table) const {
    const TrainingTable& own = parts_->tables[table];
    const std::span<const Card> cards = own.cards_out_of_the_shoe();
    auto first = own.moves.begin();
    for (auto move = first; move != own.moves.end() && own.shoe.is_refilled(); ++move) {
        if (std::holds_alternative<Money>(*move)) first = move;
    }
    return {{cards.begin(), cards.end()}, {first, own.moves.end()}};
}

}  // namespace blackjack
