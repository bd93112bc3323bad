#include "engine/analysis/odds/resplit.hpp"

namespace blackjack {
namespace {

/// The second cards dealt so far.
struct Dealt {
    std::size_t pairs = 0;
    int others = 0;
};

double hand_value(std::span<const SplitHandValue> hands, double SplitHandValue::* which, Dealt elsewhere) {
    if (elsewhere.others == 0) return hands[elsewhere.pairs].*which;
    return hand_value(hands, which, {elsewhere.pairs, elsewhere.others - 1}) -
           hand_value(hands, which, {elsewhere.pairs + 1, elsewhere.others - 1});
}

double sum_over_second_cards(std::span<const SplitHandValue> hands, int waiting, int resplits, Dealt dealt) {
    if (waiting > 0 && resplits > 0) {
        return sum_over_second_cards(hands, waiting + 1, resplits - 1, {dealt.pairs + 1, dealt.others}) +
               sum_over_second_cards(hands, waiting - 1, resplits, {dealt.pairs, dealt.others + 1});
    }
    double value = 0;
    if (waiting > 0) value += waiting * hand_value(hands, &SplitHandValue::any_card, dealt);
    if (dealt.others > 0) {
        value += dealt.others * hand_value(hands, &SplitHandValue::other_card, {dealt.pairs, dealt.others - 1});
    }
    return value;
}

}  // namespace

double value_of_all_hands(std::span<const SplitHandValue> hands, int resplits) {
    return sum_over_second_cards(hands, 2, resplits, {});
}

}  // namespace blackjack
