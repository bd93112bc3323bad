// The course of a round as a graph, which is quicker to follow than the rules are to ask. It holds no rule: the first
// time that a card or an action is met at some point, the engine plays it, and the graph notes where that led.
#pragma once

#include <unordered_map>

#include <blackjack/learning.hpp>

namespace blackjack {

class RoundGraph {
public:
    /// A table, and the choice there that has yet to get its card.
    struct Moment {
        Table table{};
        std::optional<Action> chosen{};
    };

    /// Where one round stands. Several hands can lie in too many ways to note, so the engine plays those itself.
    struct Place {
        std::uint32_t node = 0;
        std::shared_ptr<const Moment> off_the_graph{};
    };

    /// The graph keeps of a hole card only whether it makes a natural, and asks for it again when it is turned up.
    enum class Needs : std::uint8_t { not_yet_known, card, face_down_card, hole_card, no_card };

    explicit RoundGraph(const Rules& rules);

    /// Both play on to the next choice or the end, with the cards that `draw(needs)` gives.
    template <typename Draw>
    TrainingTables::Progress deal(Place& place, Draw draw) {
        place.off_the_graph.reset();
        return rules_.boxes > 1 ? play_on(place, moments_[start_.node], draw) : follow(place, start_, draw);
    }

    template <typename Draw>
    TrainingTables::Progress act(Place& place, Action action, Draw draw) {
        if (place.off_the_graph) return play_on(place, {place.off_the_graph->table, action}, draw);
        if (action == Action::split) return play_on(place, {moments_[place.node].table, action}, draw);
        return follow(place, link_after(place.node, action), draw);
    }

private:
    /// It says what its node needs, so that a card costs one look at memory.
    struct Link {
        std::uint32_t node : 29;
        Needs needs : 3;
    };
    /// One for each rank, or else for each action.
    struct alignas(64) Links : std::array<Link, rank_count + 1> {};

    template <typename Draw>
    TrainingTables::Progress follow(Place& place, Link link, Draw& draw) {
        while (link.needs != Needs::no_card) link = link_after(link.node, draw(link.needs));
        place.node = link.node;
        return progress_[link.node];
    }

    Link link_after(std::uint32_t node, Card card) {
        return link_after(node, static_cast<std::size_t>(card.rank()), card);
    }
    Link link_after(std::uint32_t node, Action action) {
        return link_after(node, static_cast<std::size_t>(action), action);
    }
    template <typename Step>
    Link link_after(std::uint32_t node, std::size_t slot, Step step) {
        if (links_[node][slot].needs == Needs::not_yet_known) [[unlikely]] {
            const Link found = explore(moments_[node], step);
            links_[node][slot] = found;
        }
        return links_[node][slot];
    }

    Link explore(Moment moment, Card card);
    Link explore(Moment moment, Action action);
    Link link_to(Moment moment);
    TrainingTables::Progress play_on(Place& place, Moment moment, const std::function<Card(Needs)>& draw) const;

    Rules rules_;
    std::vector<Links> links_;  ///< These three have an item for each node.
    std::vector<TrainingTables::Progress> progress_;
    std::deque<Moment> moments_;
    std::unordered_map<std::uint64_t, Link> known_;
    Link start_{};
};

}  // namespace blackjack
