#include <blackjack/narration.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

std::string shoe_text(const Rules& rules) {
    const std::size_t cut = cut_position(rules);
    return fmt::format(
        "The shoe holds {}, and is replaced {}.", count_of(rules.decks, "deck"),
        cut == 0 ? "after every round" : fmt::format("between rounds once {} cards have been dealt", cut));
}

std::string hole_card_text(const Rules& rules) {
    const char* const takes = rules.original_bets_only ? "only each box's first stake" : "doubled and split stakes too";
    if (!rules.hole_card)
        return fmt::format("The dealer's second card comes after the players have acted, and a natural takes {}.",
                           takes);
    if (rules.peek == Peek::all)
        return "The dealer takes a hole card, and a natural ends the round before anybody plays.";
    return fmt::format(
        "The dealer takes a hole card, but {}. A natural that is found after the players have acted takes {}.",
        rules.peek == Peek::ace ? "looks at it only under an ace" : "does not look at it", takes);
}

std::string doubling_text(const Rules& rules) {
    if (rules.doubling == Doubling::none) return "There is no doubling.";
    const std::string totals =
        rules.doubling == Doubling::any ? "any two cards" : "a hard " + totals_text(rules.doubling);
    if (rules.max_hands == 1) return fmt::format("A player may double on {}.", totals);
    return fmt::format("A player may double on {}, {}.", totals,
                       rules.double_after_split ? "after a split too" : "but not after a split");
}

std::string splitting_text(const Rules& rules) {
    if (rules.max_hands == 1) return "There is no splitting.";
    return fmt::format("{} may be split, up to {} hands. Split aces {}, and may {}be split again.",
                       rules.split_by == SplitBy::rank ? "Two cards of the same rank" : "Pairs", rules.max_hands,
                       rules.hit_split_aces ? "play on" : "get one card each",
                       rules.resplit_aces && rules.max_hands > 2 ? "" : "not ");
}

std::string surrender_text(const Rules& rules) {
    constexpr std::string_view early =
        "A player may surrender for half the stake, even if the dealer then gets a natural";
    if (rules.early_surrender == EarlySurrender::all) return fmt::format("{}.", early);
    if (rules.early_surrender == EarlySurrender::ten)
        return fmt::format("{}; but against an ace {}.", early,
                           rules.surrender ? "a natural takes the whole stake" : "there is no surrender");
    return rules.surrender ? "A player may surrender for half the stake, unless the dealer has a natural."
                           : "There is no surrender.";
}

}  // namespace

std::vector<std::string> rules_in_words(const Rules& rules) {
    std::vector<std::string> sentences{shoe_text(rules)};
    if (rules.boxes > 1) sentences.push_back(fmt::format("The table has {}.", boxes_text(rules.boxes)));
    if (!rules.betting) sentences.emplace_back("Every stake is one chip.");
    if (rules.opponent == Opponent::rival) {
        sentences.emplace_back(
            "The player and a rival take turns, one card a turn, until one busts or both stand. Standing is not "
            "final.");
        sentences.push_back(
            fmt::format("The rival draws below {}. All cards lie face up, and a win pays 1:1.", rules.stand_on));
        return sentences;
    }
    sentences.push_back(
        fmt::format("The dealer draws below {}{}.", rules.stand_on, rules.hit_soft_17 ? ", and on soft 17" : ""));
    sentences.push_back(hole_card_text(rules));
    sentences.push_back(
        fmt::format("A natural, 21 in the first two cards, pays {}. Other wins pay 1:1.", name(rules.natural_pays)));
    sentences.push_back(doubling_text(rules));
    sentences.push_back(splitting_text(rules));
    sentences.push_back(surrender_text(rules));
    sentences.emplace_back(rules.insurance ? "Against an ace, insurance costs half the stake and pays 2:1."
                                           : "There is no insurance.");
    if (rules.stand_on_21) sentences.emplace_back("A player's hand ends by itself at 21.");
    if (rules.charlie > 0)
        sentences.push_back(
            fmt::format("A hand of {} cards that is not bust wins, unless the dealer has a natural.", rules.charlie));
    return sentences;
}

}  // namespace blackjack
