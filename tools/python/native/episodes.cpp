// Training tables as Gymnasium's episodes: one round each, which may begin with the choice of a bet.
#include <blackjack/learning.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "native/native.hpp"

namespace blackjack {
namespace {

/// One of the package's arrays, which are in C's order.
template <typename Item>
std::span<Item> items_of(const py::buffer& array, std::size_t count) {
    const py::buffer_info info = array.request(!std::is_const_v<Item>);
    if (info.itemsize != sizeof(Item) || std::cmp_not_equal(info.size, count))
        throw Error(fmt::format("an array has {} items, and should have {}", info.size, count));
    return {static_cast<Item*>(info.ptr), count};
}

Rules with_shoe(Rules rules, bool keeps_shoe) {
    if (!keeps_shoe) rules.penetration = 0;
    return rules;
}

class Episodes {
public:
    Episodes(const Rules& rules, bool keeps_shoe, const std::vector<std::int64_t>& bets)
        : opponent_(rules.opponent), tables_(with_shoe(rules, keeps_shoe), {}) {
        for (const std::int64_t bet : bets) {
            bets_.push_back({bet});
            throw_if_refused(
                refusal_of_stakes(rules, std::vector(static_cast<std::size_t>(rules.boxes), bets_.back())));
        }
    }

    void seed(const std::vector<std::string>& seeds) {
        tables_.reseed(seeds);
        episodes_.assign(seeds.size(), {});
    }

    // For one table alone. Each gives a key, which is equal whenever `observe` would write the same.

    std::uint32_t reset_one() {
        require_seed();
        begin(0);
        return episodes_[0].progress.seen.key();
    }

    std::tuple<std::uint32_t, double, bool, bool> step_one(std::int64_t action) {
        require_seed();
        require_action(action);
        const Episode& episode = episodes_[0];
        if (episode.phase == Phase::over) throw Error("the episode is over: call reset");
        const bool was_legal = play(0, static_cast<std::size_t>(action));
        return {episode.progress.seen.key(), episode.reward(), episode.phase == Phase::over, !was_legal};
    }

    // For all at once.

    void reset() {
        for (std::size_t table = 0; table < episodes_.size(); ++table) begin(table);
    }

    /// A table whose episode was over begins the next, and its action is not used.
    void step(const py::buffer& action_array, const py::buffer& reward_array, const py::buffer& over_array,
              const py::buffer& illegal_array) {
        require_seed();
        const auto actions = items_of<const std::int64_t>(action_array, episodes_.size());
        const auto rewards = items_of<double>(reward_array, episodes_.size());
        const auto over = items_of<bool>(over_array, episodes_.size());
        const auto illegal = items_of<bool>(illegal_array, episodes_.size());
        for (const std::int64_t action : actions) require_action(action);
        for (std::size_t table = 0; const Episode& episode : episodes_) {
            const bool was_over = episode.phase == Phase::over;
            if (was_over) begin(table);
            illegal[table] = !was_over && !play(table, static_cast<std::size_t>(actions[table]));
            rewards[table] = episode.reward();
            over[table++] = episode.phase == Phase::over;
        }
    }

    /// A row for each member of an observation, with an item for each table; and a mask for each table.
    void observe(const py::buffer& member_array, const py::buffer& mask_array) const {
        require_seed();
        const std::size_t tables = episodes_.size();
        const auto members = items_of<std::int64_t>(member_array, tables * members_of({}, opponent_).size());
        std::int8_t* mask = items_of<std::int8_t>(mask_array, tables * action_count()).data();
        for (std::size_t table = 0; const Episode& episode : episodes_) {
            for (std::size_t row = 0; const int member : members_of(episode.progress.seen, opponent_))
                members[row++ * tables + table] = member;
            const ActionSet legal = episode.legal();
            for (const Action action : numbered_actions) *mask++ = legal.contains(action) ? 1 : 0;
            mask = std::fill_n(mask, bets_.size(), episode.phase == Phase::betting ? 1 : 0);
            ++table;
        }
    }

    void count_unseen(const py::buffer& count_array) const {
        std::int64_t* count = items_of<std::int64_t>(count_array, episodes_.size() * ten_points).data();
        for (std::size_t table = 0; table < episodes_.size(); ++table) {
            const CardCounts unseen = tables_.unseen(table);
            for (int points = ace_points; points <= ten_points; ++points) *count++ = unseen[points];
        }
    }

    /// The cards, and each bet in chips or action in words.
    std::pair<std::string, py::list> history(std::size_t table) const {
        require_seed();
        if (table >= episodes_.size()) throw Error(fmt::format("there is no table {}", table));
        const TrainingTables::History history = tables_.history(table);
        py::list moves;
        for (const auto& move : history.moves) {
            const auto* bet = std::get_if<Money>(&move);
            moves.append(bet != nullptr ? py::cast(in_chips(*bet)) : py::cast(name(std::get<Action>(move))));
        }
        return {cards_text(history.cards), moves};
    }

private:
    /// A round that the deal decides is still `playing`, for one step, because a reset can give no reward.
    enum class Phase : std::uint8_t { betting, playing, over };

    struct Episode {
        TrainingTables::Progress progress{};
        Money stake = one_chip;
        Phase phase = Phase::over;

        /// An agent must always have something to choose.
        ActionSet legal() const {
            return phase != Phase::betting && progress.is_over() ? ActionSet{Action::stand} : progress.seen.legal;
        }
        double reward() const {
            return phase == Phase::over ? in_chips(progress.net * (stake.hundredths / one_chip.hundredths)) : 0;
        }
    };

    std::size_t action_count() const { return numbered_actions.size() + bets_.size(); }

    void require_seed() const {
        if (episodes_.empty()) throw Error("no episode has begun: call reset");
    }
    void require_action(std::int64_t action) const {
        if (action < 0 || std::cmp_greater_equal(action, action_count()))
            throw Error(fmt::format("there is no action {}: they run from 0 to {}", action, action_count() - 1));
    }

    void begin(std::size_t table) {
        tables_.clear(table);
        episodes_[table].phase = bets_.empty() ? Phase::playing : Phase::betting;
        episodes_[table].progress = bets_.empty() ? tables_.deal(table, one_chip) : TrainingTables::Progress{};
    }

    /// Says whether the action was legal. If not, it stands, declines insurance, or makes the first bet.
    bool play(std::size_t table, std::size_t action) {
        Episode& episode = episodes_[table];
        const bool is_bet = action >= numbered_actions.size();
        bool is_legal = is_bet;
        if (episode.phase == Phase::betting) {
            episode.stake = bets_[is_bet ? action - numbered_actions.size() : 0];
            episode.progress = tables_.deal(table, episode.stake);
        } else {
            const Action wanted = is_bet ? Action::stand : numbered_actions[action];
            const ActionSet legal = episode.legal();
            is_legal = !is_bet && legal.contains(wanted);
            if (!episode.progress.is_over()) episode.progress = tables_.act(table, played_for(wanted, legal));
        }
        episode.phase = episode.progress.is_over() ? Phase::over : Phase::playing;
        return is_legal;
    }

    Opponent opponent_;
    TrainingTables tables_;
    std::vector<Money> bets_;
    std::vector<Episode> episodes_;
};

}  // namespace

void bind_episodes(py::module_& module) {
    py::class_<Episodes>(module, "Episodes")
        .def(py::init<Rules, bool, std::vector<std::int64_t>>())
        .def("__deepcopy__", [](const Episodes& episodes, const py::dict& /*memo*/) { return episodes; })
        .def("seed", &Episodes::seed)
        .def("reset_one", &Episodes::reset_one)
        .def("step_one", &Episodes::step_one, py::arg().noconvert())
        .def("reset", &Episodes::reset)
        .def("step", &Episodes::step)
        .def("observe", &Episodes::observe)
        .def("count_unseen", &Episodes::count_unseen)
        .def("history", &Episodes::history);
}

}  // namespace blackjack
