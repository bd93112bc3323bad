#include <bit>
#include <tuple>
#include <utility>

#include <blackjack/conformance.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

using Kinds = std::map<Traits, Diagnosis::Kind>;

template <typename Test>
bool any_hand(const TestCase& test, Test holds) {
    return std::ranges::any_of(test.box().hands, holds);
}

/// Whether the hand was ever so, as its cards came.
template <typename Test>
bool was_ever(const Hand& hand, Test holds) {
    Hand so_far;
    return std::ranges::any_of(hand, [&](Card card) {
        so_far.add(card);
        return so_far.size() >= 2 && holds(so_far);
    });
}

bool has_aces(const Hand& hand) { return std::ranges::count(hand, Rank::ace, &Card::rank) > 1; }
bool turned_hard(const Hand& hand) {
    return !hand.total().soft() && was_ever(hand, [](const Hand& each) { return each.total().soft(); });
}
bool settles_by(const TestCase& test, Reason reason) {
    return any_hand(test, [&](const PlayerHand& hand) { return hand.result->reason == reason; });
}
bool has_rank(const TestCase& test, Rank rank) { return std::ranges::count(test.cards(), rank, &Card::rank) > 0; }
bool dealer_had(const TestCase& test, int total, bool soft) {
    return was_ever(test.table.dealer,
                    [&](const Hand& hand) { return hand.total().value() == total && hand.total().soft() == soft; });
}

bool hits_after_standing(const TestCase& test) {
    const std::vector<Action> actions = test.actions();
    return !test.box().is_split() &&
           std::find(std::ranges::find(actions, Action::stand), actions.end(), Action::hit) != actions.end();
}

bool splits_unlike_tens(const TestCase& test) {
    return test.box().is_split() && test.cards(Seat::player)[0].rank() != test.cards(Seat::player)[1].rank();
}

bool only_some_hands_bust(const TestCase& test) {
    const auto busts =
        std::ranges::count_if(test.box().hands, [](const PlayerHand& hand) { return hand.cards.total().bust(); });
    return busts > 0 && busts < std::ssize(test.box().hands);
}

struct Trait {
    std::string_view words;  ///< `{}` stands for the dealer or the rival.
    bool (*holds)(const TestCase&);
};

using Case = const TestCase&;
using Held = const PlayerHand&;

constexpr auto all_traits = std::to_array<Trait>({
    {"the player has a natural", [](Case test) { return has_natural(test.rules, test.box()); }},
    {"the {} has a natural", [](Case test) { return is_natural(test.rules, test.table.dealer, false); }},
    {"the player insures", [](Case test) { return test.box().insurance == Insurance::taken; }},
    {"the player surrenders", [](Case test) { return test.box().hands[0].surrendered; }},
    {"the player doubles", [](Case test) { return any_hand(test, [](Held hand) { return hand.doubled; }); }},
    {"the player splits", [](Case test) { return test.box().is_split(); }},
    {"the player splits again", [](Case test) { return test.box().hands.size() > 2; }},
    {"there are four hands", [](Case test) { return test.box().hands.size() == most_hands; }},
    {"aces are split", [](Case test) { return is_split_ace(test.box().hands[0].cards, test.box().hands.size()); }},
    {"two unlike cards worth ten are split", splits_unlike_tens},
    {"a split hand has 21 in two cards",
     [](Case test) {
         return test.box().is_split() && any_hand(test, [](Held hand) { return hand.cards.is_two_card_21(); });
     }},
    {"the player has a Charlie",
     [](Case test) { return any_hand(test, [&](Held hand) { return is_charlie(test.rules, hand.cards); }); }},
    {"the player hits after standing", hits_after_standing},
    {"the player busts", [](Case test) { return any_hand(test, [](Held hand) { return hand.cards.total().bust(); }); }},
    {"one split hand busts while another lives", only_some_hands_bust},
    {"the {} busts", [](Case test) { return test.table.dealer.total().bust(); }},
    {"the totals tie",
     [](Case test) {
         return any_hand(test, [](Held hand) {
             return hand.result->reason == Reason::totals && hand.result->outcome == Outcome::push;
         });
     }},
    {"the {} has soft 17", [](Case test) { return dealer_had(test, 17, true); }},
    {"the {} has the highest total that draws",
     [](Case test) { return dealer_had(test, test.rules.stand_on - 1, false); }},
    {"the {} has the lowest total that stands", [](Case test) { return dealer_had(test, test.rules.stand_on, false); }},
    {"the {} ends on a soft total", [](Case test) { return test.table.dealer.total().soft(); }},
    {"the {}'s soft total turns hard", [](Case test) { return turned_hard(test.table.dealer); }},
    {"the {} has several aces", [](Case test) { return has_aces(test.table.dealer); }},
    {"the {} has five cards or more", [](Case test) { return test.table.dealer.size() >= 5; }},
    {"the {} draws", [](Case test) { return test.table.dealer.size() > 2; }},
    {"the {} has 21", [](Case test) { return test.table.dealer.total().value() == best_total; }},
    {"the up card is an ace", [](Case test) { return test.table.dealer[0].rank() == Rank::ace; }},
    {"the up card is worth ten", [](Case test) { return test.table.dealer[0].points() == ten_points; }},
    {"the player ends on a soft total",
     [](Case test) { return any_hand(test, [](Held hand) { return hand.cards.total().soft(); }); }},
    {"the player's soft total turns hard",
     [](Case test) { return any_hand(test, [](Held hand) { return turned_hard(hand.cards); }); }},
    {"the player has several aces",
     [](Case test) { return any_hand(test, [](Held hand) { return has_aces(hand.cards); }); }},
    {"the player has five cards or more",
     [](Case test) { return any_hand(test, [](Held hand) { return hand.cards.size() >= 5; }); }},
    {"the player has 21",
     [](Case test) { return any_hand(test, [](Held hand) { return hand.cards.total().value() == best_total; }); }},
    {"the player hits", [](Case test) { return std::ranges::count(test.actions(), Action::hit) > 0; }},
    {"the player wins", [](Case test) { return test.table.net() > Money{}; }},
    {"the player loses", [](Case test) { return test.table.net() < Money{}; }},
    {"totals are compared", [](Case test) { return settles_by(test, Reason::totals); }},
    {"the stake is odd",
     [](Case test) { return test.rules.betting && test.box().stake.hundredths / one_chip.hundredths % 2 == 1; }},
    {"the stake is large", [](Case test) { return test.box().stake > one_chip * 1000; }},
    {"a ten is dealt", [](Case test) { return has_rank(test, Rank::ten); }},
    {"a jack is dealt", [](Case test) { return has_rank(test, Rank::jack); }},
    {"a queen is dealt", [](Case test) { return has_rank(test, Rank::queen); }},
    {"a king is dealt", [](Case test) { return has_rank(test, Rank::king); }},
    {"an ace is dealt", [](Case test) { return has_rank(test, Rank::ace); }},
});
static_assert(all_traits.size() <= 64);

Traits traits_of(const TestCase& test) {
    Traits traits = 0;
    for (std::size_t index = 0; index < all_traits.size(); ++index)
        traits |= Traits{all_traits[index].holds(test)} << index;
    return traits;
}

bool is_smaller(const Failure& one, const Failure& other) {
    const auto size = [](const Failure& each) {
        return std::tuple(each.test.events.size(), each.test.box().stake, each.id);
    };
    return size(one) < size(other);
}

void keep_smaller(std::shared_ptr<const Failure>& kept, const std::shared_ptr<const Failure>& other) {
    if (other && (!kept || is_smaller(*other, *kept))) kept = other;
}

/// All the cases that have these traits.
Diagnosis::Kind with_traits(const Kinds& kinds, Traits traits) {
    Diagnosis::Kind sum;
    for (const auto& [own, kind] : kinds) {
        if ((own & traits) != traits) continue;
        sum.cases += kind.cases;
        sum.failed += kind.failed;
        keep_smaller(sum.smallest, kind.smallest);
    }
    return sum;
}

/// An explanation is good if most cases with its traits fail, and most that fail have them: their harmonic mean.
double merit_of(const Diagnosis::Kind& explained, std::int64_t all_failed) {
    return 2 * static_cast<double>(explained.failed) / static_cast<double>(explained.cases + all_failed);
}

/// One trait at a time is added, for as long as that makes it clearly better. After the first, a trait must be one that
/// nearly all those failures share: among a few failures, some will always have a queen in common.
Traits best_explanation(const Kinds& kinds, std::int64_t all_failed) {
    constexpr int most_traits = 3;
    constexpr double clearly = 1.1;
    Traits chosen = 0;
    while (std::popcount(chosen) < most_traits) {
        const Diagnosis::Kind so_far = with_traits(kinds, chosen);
        Traits best = chosen;
        double best_merit = clearly * merit_of(so_far, all_failed);
        for (std::size_t index = 0; index < all_traits.size(); ++index) {
            const Traits tried = chosen | Traits{1} << index;
            const Diagnosis::Kind explained = with_traits(kinds, tried);
            const bool is_shared = chosen == 0 || 10 * explained.failed >= 9 * so_far.failed;
            if (!is_shared || merit_of(explained, all_failed) <= best_merit) continue;
            best = tried;
            best_merit = merit_of(explained, all_failed);
        }
        if (std::exchange(chosen, best) == best) break;
    }
    return chosen;
}

}  // namespace

void Diagnosis::add(Failure result) {
    Kind& kind = kinds_[traits_of(result.test)];
    ++cases_;
    ++kind.cases;
    if (result.mismatches.empty()) return;
    ++failed_;
    ++kind.failed;
    keep_smaller(kind.smallest, std::make_shared<const Failure>(std::move(result)));
}

std::vector<FailureGroup> Diagnosis::groups() const {
    constexpr std::size_t most_groups = 8;
    std::vector<FailureGroup> groups;
    Kinds left = kinds_;
    for (std::int64_t failed = failed_; failed > 0; failed -= groups.back().failed) {
        const Traits traits = groups.size() + 1 < most_groups ? best_explanation(left, failed) : 0;
        const Kind sum = with_traits(left, traits);
        groups.push_back({traits, traits == 0 && !groups.empty(), sum.failed, sum.cases, *sum.smallest});
        std::erase_if(left, [&](const auto& entry) { return (entry.first & traits) == traits; });
    }
    return groups;
}

std::string cause_text(const FailureGroup& group) {
    if (group.traits == 0) return group.is_the_rest ? "any other round" : "any round";
    std::vector<std::string> parts;
    for (Traits rest = group.traits; rest != 0; rest &= rest - 1) {
        const std::string_view words = all_traits[static_cast<std::size_t>(std::countr_zero(rest))].words;
        parts.push_back(fmt::format(fmt::runtime(words), name(group.smallest.test.rules.opponent)));
    }
    return list_of(parts);
}

}  // namespace blackjack
