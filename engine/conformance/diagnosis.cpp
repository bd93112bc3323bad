#include <cmath>
#include <tuple>
#include <utility>

#include <blackjack/conformance.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

using Part = Mismatch::Part;

/// The cases of one kind, as far as they tell of one part of the answer.
struct Evidence {
    Traits traits;
    std::int64_t cases = 0;
    std::int64_t failed = 0;
    const Failure* smallest = nullptr;
};

struct Count {
    std::int64_t cases = 0;
    std::int64_t failed = 0;

    double share() const { return static_cast<double>(failed) / static_cast<double>(cases); }
    void add(const Evidence& kind) {
        cases += kind.cases;
        failed += kind.failed;
    }
};

auto size_of(const Failure& failure) {
    return std::tuple(failure.test.events.size(), failure.test.box().stake, failure.id);
}

/// How hard it is to guess which of these cases fail, in nats.
double surprise(Count count) {
    const auto term = [&](std::int64_t some) {
        return some == 0
                   ? 0
                   : static_cast<double>(some) * std::log(static_cast<double>(count.cases) / static_cast<double>(some));
    };
    return term(count.failed) + term(count.cases - count.failed);
}

/// What the guess gains by telling these cases from the rest. One sharp cause gains more than a blend of two.
double gain_of(Count inside, Count all) {
    const Count outside{all.cases - inside.cases, all.failed - inside.failed};
    if (inside.failed * outside.cases <= outside.failed * inside.cases) return 0;
    return surprise(all) - surprise(inside) - surprise(outside);
}

Count with_traits(std::span<const Evidence> kinds, const Traits& traits) {
    Count sum;
    for (const Evidence& kind : kinds) {
        if (has_all(kind.traits, traits)) sum.add(kind);
    }
    return sum;
}

struct Explanation {
    Traits traits{};
    double merit = 0;
    std::size_t place = 0;  ///< Of equals, the first found is the more particular.
};

/// Each with one trait more. A trait must earn its place: among a few failures, some will always share a queen.
void add_extensions(const Traits& base, std::span<const Evidence> kinds, Count all, std::vector<Explanation>& found) {
    constexpr double share_kept_for_each_trait = 0.9;
    const double price_of_a_trait = std::log(most_traits);
    std::array<Count, most_traits> counts{};
    for (const Evidence& kind : kinds) {
        for (std::size_t index = 0; index < most_traits && has_all(kind.traits, base); ++index) {
            if (kind.traits[index]) counts[index].add(kind);
        }
    }
    const auto size = static_cast<double>(base.count());
    for (std::size_t index = 0; index < most_traits; ++index) {
        const Traits traits = Traits(base).set(index);
        if (base[index] || std::ranges::count(found, traits, &Explanation::traits) > 0) continue;
        const double gain = gain_of(counts[index], all);
        if (gain > 0)
            found.push_back(
                {traits, gain * std::pow(share_kept_for_each_trait, size) - price_of_a_trait * size, found.size()});
    }
}

/// Up to three traits, by a beam search. None if no trait tells the failures from the rest.
Traits best_explanation(std::span<const Evidence> kinds) {
    constexpr int most_in_one = 3;
    constexpr std::size_t beam_width = 8;
    const Count all = with_traits(kinds, {});
    Explanation best;
    std::vector<Explanation> beam(1);
    for (int size = 1; size <= most_in_one && !beam.empty(); ++size) {
        for (const Explanation& base : std::exchange(beam, {})) add_extensions(base.traits, kinds, all, beam);
        std::ranges::sort(beam, {}, [](const Explanation& each) { return std::pair(-each.merit, each.place); });
        beam.resize(std::min(beam.size(), beam_width));
        if (!beam.empty() && beam.front().merit > best.merit) best = beam.front();
    }
    return best.traits;
}

/// A loose explanation may cover two causes. If a sharp one stands out among its cases, that goes first.
Traits sharpened(const Traits& traits, const std::vector<Evidence>& kinds) {
    constexpr double mostly = 0.7;
    constexpr double least_gain = 0.2;
    std::vector<Evidence> own = kinds;
    std::erase_if(own, [&](const Evidence& kind) { return !has_all(kind.traits, traits); });
    const Count all = with_traits(own, {});
    if (all.share() >= mostly) return traits;
    const Traits sharper = best_explanation(own);
    const bool stands_out = gain_of(with_traits(own, sharper), all) > least_gain * surprise(all);
    return stands_out && with_traits(kinds, sharper).share() >= mostly ? sharper : traits;
}

struct Group {
    FailureGroup summary;
    std::vector<Evidence> kinds;
};

void add_groups(Part part, std::vector<Evidence> left, std::vector<Group>& groups) {
    constexpr int most_groups = 6;
    for (int number = 1; with_traits(left, {}).failed > 0; ++number) {
        const Traits traits = number < most_groups ? sharpened(best_explanation(left), left) : Traits();
        const Count count = with_traits(left, traits);
        const auto own =
            std::ranges::partition(left, [&](const Evidence& kind) { return !has_all(kind.traits, traits); });
        groups.push_back(
            {{part, traits, traits.none() && number > 1, count.failed, count.cases, {}}, {own.begin(), own.end()}});
        left.erase(own.begin(), own.end());
    }
}

/// The smallest failure that the fewest other groups could explain, in whole or even in part.
const Failure& example_of(const Group& group, std::span<const Group> all) {
    const auto rank = [&](const Evidence& kind) {
        int whole = 0;
        std::size_t in_part = 0;
        for (const Group& other : all) {
            const Traits others = other.summary.traits & ~group.summary.traits;
            whole += others.any() && has_all(kind.traits, others) ? 1 : 0;
            in_part += (kind.traits & others).count();
        }
        return std::tuple(whole, in_part, size_of(*kind.smallest));
    };
    std::vector<Evidence> failing = group.kinds;
    std::erase_if(failing, [](const Evidence& kind) { return kind.failed == 0; });
    return *std::ranges::min(failing, {}, rank).smallest;
}

}  // namespace

void Diagnosis::add(Failure result) {
    Kind& kind = kinds_[result.test.traits()];
    ++kind.cases;
    if (result.mismatches.empty()) return;
    constexpr Money telling_stake = one_chip * 5;  // with less, any slip of half a stake can look like rounding
    really_rounds_ = really_rounds_ || (result.part() == Part::rounded_net && result.test.box().stake >= telling_stake);
    Failures& failures = kind.failures[result.part()];
    if (failures.count++ == 0 || size_of(result) < size_of(failures.smallest)) failures.smallest = std::move(result);
}

Part Diagnosis::part_to_explain(Part wrong) const {
    return wrong == Part::rounded_net && !really_rounds_ ? Part::net : wrong;
}

std::vector<FailureGroup> Diagnosis::groups() const {
    std::vector<Group> groups;
    for (const Part part : {Part::net, Part::rounded_net, Part::error, Part::player, Part::dealer, Part::legal}) {
        std::vector<Evidence> evidence;
        for (const auto& [traits, kind] : kinds_) {
            Evidence& own = evidence.emplace_back(Evidence{traits, kind.cases});
            for (const auto& [wrong_part, failures] : kind.failures) {
                if (part_to_explain(wrong_part) < part)
                    own.cases -= failures.count;  // they tell nothing of a later part
                if (part_to_explain(wrong_part) != part) continue;
                own.failed += failures.count;
                if (own.smallest == nullptr) own.smallest = &failures.smallest;
            }
        }
        add_groups(part, std::move(evidence), groups);
    }
    std::vector<FailureGroup> summaries;
    for (const Group& group : groups) {
        FailureGroup& summary = summaries.emplace_back(group.summary);
        summary.smallest = example_of(group, groups);
        summary.has_rounded_nets = summary.part == part_to_explain(Part::rounded_net);
    }
    return summaries;
}

std::string cause_text(const FailureGroup& group) {
    if (group.traits.none()) return group.is_the_rest ? "any other round" : "any round";
    return list_of(traits_text(group.traits, group.smallest.test.rules));
}

std::string heading_text(const FailureGroup& group) {
    constexpr auto symptoms = std::to_array<std::string_view>(
        {"your game gives an error", "the payout is wrong", "the payout is rounded", "the player's cards are wrong",
         "the dealer's cards are wrong", "the choices on offer are wrong"});
    return fmt::format("{} {}, {}", group.traits.none() ? "In" : "When", cause_text(group),
                       symptoms[static_cast<std::size_t>(group.part)]);
}

}  // namespace blackjack
