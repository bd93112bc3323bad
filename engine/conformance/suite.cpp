#include <blackjack/conformance.hpp>
#include <blackjack/play_rules.hpp>

#include "engine/conformance/walk.hpp"
#include "engine/odds/solvers.hpp"

namespace blackjack {
namespace {

// Ways of playing that the walk takes for one, because the rules do, but that programs are known to tell apart.

constexpr int pair = 8;

struct Sequel {
    int second;
    int third;
    std::vector<Action> actions;
};

PlayersLine continued(PlayersLine line, const Sequel& sequel) {
    line.cards.insert(line.cards.end(), {card_worth(sequel.second), card_worth(sequel.third)});
    line.actions.insert(line.actions.end(), sequel.actions.begin(), sequel.actions.end());
    return line;
}

/// For each number of split hands, each of them standing, doubling or busting. Some lines may be barred by the rules.
std::vector<PlayersLine> split_combinations(const Rules& rules) {
    using enum Action;
    // The two that live have equal cards, which shows a program that tells hands apart by their cards.
    const std::vector<Sequel> sequels{{3, 9, {hit, stand}}, {3, 9, {double_down}}, {6, ten_points, {hit}}};
    std::vector<PlayersLine> lines;
    for (std::size_t hands = 2; std::cmp_less_equal(hands, rules.max_hands); ++hands) {
        std::vector<PlayersLine> begun{
            {Purpose::ending, std::vector(hands, card_worth(pair)), std::vector(hands - 1, split), {}}};
        for (std::size_t hand = 0; hand < hands; ++hand) {
            for (const PlayersLine& line : std::exchange(begun, {})) {
                for (const Sequel& sequel : sequels) begun.push_back(continued(line, sequel));
            }
        }
        lines.insert(lines.end(), begun.begin(), begun.end());
    }
    return lines;
}

/// Every three cards that make 21, since many houses pay a bonus for 7-7-7 or 6-7-8.
std::vector<PlayersLine> three_card_21s() {
    std::vector<PlayersLine> lines;
    for (int first = ace_points; first <= ten_points; ++first) {
        for (int second = first; second <= ten_points; ++second) {
            for (int third = second; third <= ten_points; ++third) {
                const Hand hand{card_worth(first), card_worth(second), card_worth(third)};
                if (hand.total().value() == best_total)
                    lines.push_back({Purpose::ending, {hand.begin(), hand.end()}, {Action::hit}, hand.total()});
            }
        }
    }
    return lines;
}

// Sets the player's lines against the dealer's hands. Another program may answer with its net alone, so each pairing is
// chosen to make a mistake show there: a tie shows any miscount, and a win or a loss by one shows any wrong payout.

constexpr int busted = best_total + 1;
constexpr int any_up_card = 0;
constexpr auto stakes_in_chips = std::to_array<std::int64_t>({1, 5, 10, 3, 25, 2, 7, 101, 100, 999'999, 15});

int finish_of(Total total) { return std::min(total.value(), busted); }

/// Gives cards their ranks and suits by turns, so that every court card and every mix of them is met in every place.
class Dresser {
public:
    Dresser(int decks, std::size_t turn, bool tens_are_alike)
        : decks_(decks), turn_(turn), rank_step_(tens_are_alike ? 0 : turn / 4) {}

    /// False if the shoe has too few.
    bool dress(std::vector<Card>& cards) {
        return std::ranges::all_of(cards, [&](Card& card) { return dress(card); });
    }

private:
    bool dress(Card& card) {
        const std::size_t place = taken_.size();
        for (std::size_t tries = 0; tries < 16; ++tries) {
            const std::size_t court = card.points() == ten_points ? (turn_ + place * rank_step_ + tries / 4) % 4 : 0;
            const Card dressed(static_cast<Rank>(static_cast<std::size_t>(card.points()) + court),
                               static_cast<Suit>((turn_ / 3 + place * (turn_ / 5) + tries) % 4));
            if (std::ranges::count(taken_, dressed) >= decks_) continue;
            card = taken_.emplace_back(dressed);
            return true;
        }
        return false;
    }

    int decks_;
    std::size_t turn_;
    std::size_t rank_step_;
    std::vector<Card> taken_;
};

class SuiteMaker {
public:
    explicit SuiteMaker(const Rules& rules) : rules_(rules), lines_(walk_player(rules)), dealers_(walk_dealer(rules)) {}

    /// Something of everything.
    std::vector<TestCase> first_pass() {
        for (const PlayersLine& line : lines_) {
            if (line.purpose == Purpose::ending) add_endings(line);
        }
        add_naturals();
        add_combinations();
        add_every_showdown();
        for (const Hand& dealer : dealers_) add_dealers_hand(dealer, 0);
        for (const PlayersLine& line : lines_) {
            if (line.purpose == Purpose::counting) add_near(line, 0, any_up_card);
            if (line.purpose == Purpose::choosing) add_choices(line);
        }
        return std::exchange(cases_, {});
    }

    /// What tied in the first, to be won and lost by one.
    std::vector<TestCase> second_pass() {
        for (const int above : {-1, 1}) {
            for (const Hand& dealer : dealers_) add_dealers_hand(dealer, above);
            for (const PlayersLine& line : lines_) {
                if (line.purpose != Purpose::choosing && (above < 0 || !line.watched.bust()))
                    add_near(line, above, any_up_card);
            }
        }
        return std::exchange(cases_, {});
    }

private:
    bool add(const PlayersLine& line, const Hand& dealer, bool insures) {
        const std::size_t turn = cases_.size();
        Script script{line.cards,
                      {dealer.begin(), dealer.end()},
                      line.actions,
                      insures,
                      one_chip * (rules_.betting ? stakes_in_chips[turn % stakes_in_chips.size()] : 1)};
        const bool splits_by_rank =
            rules_.split_by == SplitBy::rank && std::ranges::count(line.actions, Action::split) > 0;
        Dresser dresser(rules_.decks, turn, splits_by_rank);
        auto played =
            dresser.dress(script.player) && dresser.dress(script.dealer) ? play_script(rules_, script) : std::nullopt;
        if (played) cases_.push_back(std::move(*played));
        return played.has_value();
    }

    /// Against one of the dealer's shortest hands that ends so without a natural, by turns.
    void add_against(const PlayersLine& line, int finish, int up, std::optional<bool> insures = std::nullopt) {
        auto [entry, is_new] = dealers_by_finish_.try_emplace({finish, up});
        std::vector<Hand>& hands = entry->second;
        if (is_new) hands = hands_that_finish(finish, up);
        const std::size_t turn = cases_.size();
        for (std::size_t tries = 0; tries < hands.size(); ++tries) {
            if (add(line, hands[(turn + tries) % hands.size()], insures.value_or(turn % 5 == 0))) return;
        }
    }

    /// Of up to three cards; or if there are none, of as few as there are.
    std::vector<Hand> hands_that_finish(int finish, int up) const {
        std::vector<Hand> hands;
        std::vector<Hand> growing{Hand{}};
        for (std::size_t size = 1; !growing.empty() && (size <= 3 || (hands.empty() && size <= 5)); ++size) {
            for (const Hand& shorter : std::exchange(growing, {})) {
                for (int points = ten_points; points >= ace_points; --points) {
                    const Hand hand = shorter.plus(card_worth(points));
                    if (up != any_up_card && hand[0].points() != up) continue;
                    const bool draws = size < 2 || opponent_draws(rules_, hand.total());
                    if (draws) growing.push_back(hand);
                    if (!draws && finish_of(hand.total()) == finish && !is_natural(rules_, hand, false))
                        hands.push_back(hand);
                }
            }
        }
        return hands;
    }

    /// The dealer ends this much above the watched hand; or, where no dealer can, is bust. A bust hand must lose even
    /// so.
    void add_near(const PlayersLine& line, int above, int up) {
        const int finish = line.watched.value() + above;
        add_against(line, line.watched.bust() || finish < rules_.stand_on ? busted : std::min(finish, busted), up);
    }

    /// What is legal, and what it wins, may depend on whether the up card can make a natural.
    void add_choices(const PlayersLine& line) {
        const std::size_t turn = cases_.size();
        for (int above = turn % 2 == 0 ? 1 : -1;
             const int up : {ace_points, ten_points, 2 + static_cast<int>(turn % 8)}) {
            add_near(line, above, up);
            above = -above;
        }
    }

    void add_endings(const PlayersLine& line) {
        const bool is_unsplit = std::ranges::count(line.actions, Action::split) == 0;
        const Hand ace_up{card_worth(ace_points), card_worth(ten_points)};
        const Hand ten_up{card_worth(ten_points), card_worth(ace_points)};
        // A dealer who looks for a natural ends the round before it matters how the hands would have ended.
        const bool meets_naturals = !dealer_looks(rules_, ten_up[0]) || is_unsplit || line.actions.size() <= 3;
        for (int repeat = 0; repeat < (is_unsplit ? 4 : 1); ++repeat) {
            if (meets_naturals) {
                add(line, ten_up, false);
                add(line, ace_up, repeat % 2 == 0);
            }
            add_against(line, busted, any_up_card);
            add_against(line, best_total, repeat < 2 ? ace_points : ten_points, repeat % 2 == 0);
            add_against(line, rules_.stand_on + (rules_.stand_on < best_total ? 1 : 0),
                        repeat == 0 ? ace_points : any_up_card, true);
            if (is_unsplit)
                add_against(line,
                            line.watched.bust() ? rules_.stand_on : std::max(line.watched.value(), rules_.stand_on),
                            any_up_card);
        }
        if (rules_.opponent == Opponent::rival) add_turns(line);
    }

    /// Against a rival it matters who draws when: a stand may be taken back, and both sides may bust on one turn.
    void add_turns(const PlayersLine& line) {
        constexpr std::size_t stride = 5;
        for (std::size_t index = cases_.size() % stride; index < dealers_.size(); index += stride) {
            PlayersLine waiting = line;
            const std::size_t draws = dealers_[index].size() - 2;
            const std::size_t hits = static_cast<std::size_t>(std::ranges::count(line.actions, Action::hit));
            if (index % 2 == 0 && draws > hits)
                waiting.actions.insert(waiting.actions.begin(), draws - hits, Action::stand);
            if (index % 2 == 1 && draws > 0) waiting.actions.insert(waiting.actions.begin(), Action::stand);
            add(waiting, dealers_[index], false);
        }
    }

    /// A hand that stands on this total with as few cards as can be, and is no natural.
    static PlayersLine standing_on(int total) {
        if (total == best_total)
            return {Purpose::counting, {card_worth(ten_points), card_worth(4), card_worth(7)}, {Action::hit}, {}};
        const int first = total > 11 ? ten_points : 2;
        return {Purpose::counting, {card_worth(first), card_worth(total - first)}, {}, {}};
    }

    void add_every_showdown() {
        for (int total = 4; total <= best_total; ++total) {
            for (int finish = rules_.stand_on; finish <= busted; ++finish)
                add_against(standing_on(total), finish, any_up_card);
        }
    }

    /// If the dealer busts, the player's hand is so low that it loses to a dealer who stops anywhere on the way.
    void add_dealers_hand(const Hand& dealer, int above) {
        const int total = dealer.total().value() - above;
        if (dealer.total().bust() ? above == 0 : total <= best_total)
            add(standing_on(dealer.total().bust() ? 9 : total), dealer, cases_.size() % 3 == 0);
    }

    /// A dealer who ends on 21 has had to draw.
    void add_combinations() {
        for (const PlayersLine& line : split_combinations(rules_)) add_against(line, best_total, any_up_card, false);
        for (const PlayersLine& line : three_card_21s()) {
            for (const int finish : {best_total, best_total - 1, busted}) add_against(line, finish, any_up_card, false);
        }
    }

    void add_naturals() {
        constexpr int repeats = 4;  // for the four cards worth ten
        const Card ace = card_worth(ace_points);
        const Card ten = card_worth(ten_points);
        for (const std::vector<Card>& cards : {std::vector{ace, ten}, std::vector{ten, ace}}) {
            const PlayersLine natural{Purpose::ending, cards, {}, {}};
            for (int turn = 0; turn < repeats * ten_points; ++turn)
                add_against(natural, std::max(busted - turn % 3, rules_.stand_on), 1 + turn / repeats);
            for (int turn = 0; turn < 2 * repeats; ++turn) {
                const bool insures = turn < repeats;
                add(natural, {ace, ten}, insures);
                add(natural, {ten, ace}, false);
                add_against(natural, best_total - turn % 2, ace_points, insures);
            }
        }
    }

    const Rules& rules_;
    std::vector<PlayersLine> lines_;
    std::vector<Hand> dealers_;
    std::map<std::pair<int, int>, std::vector<Hand>> dealers_by_finish_;
    std::vector<TestCase> cases_;
};

/// As many as there is room for, from every part alike.
void add_evenly(std::vector<TestCase>& suite, std::vector<TestCase> more) {
    const std::size_t count = std::min(more.size(), most_cases - suite.size());
    for (std::size_t index = 0; index < count; ++index) suite.push_back(std::move(more[index * more.size() / count]));
}

}  // namespace

std::vector<TestCase> make_suite(Rules rules) {
    rules.boxes = 1;
    SuiteMaker maker(rules);
    std::vector<TestCase> suite;
    add_evenly(suite, maker.first_pass());
    add_evenly(suite, maker.second_pass());
    return suite;
}

}  // namespace blackjack
