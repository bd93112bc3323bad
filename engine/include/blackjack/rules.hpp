// The settings of a game. A game stores every one, so changing a preset never changes an old game.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "blackjack/names.hpp"

namespace blackjack {

enum class Opponent : std::uint8_t { dealer, rival };
enum class NaturalPays : std::uint8_t { even, three_to_two, six_to_five, two_to_one };
enum class Doubling : std::uint8_t { none, any, nine_to_eleven, ten_to_eleven };
/// `ten` is against any up card but an ace.
enum class EarlySurrender : std::uint8_t { none, ten, all };

template <>
struct Names<Opponent> {
    static constexpr auto all = std::to_array<std::string_view>({"dealer", "rival"});
};
template <>
struct Names<NaturalPays> {
    static constexpr auto all = std::to_array<std::string_view>({"1:1", "3:2", "6:5", "2:1"});
};
template <>
struct Names<Doubling> {
    static constexpr auto all = std::to_array<std::string_view>({"none", "any", "9-11", "10-11"});
};
template <>
struct Names<EarlySurrender> {
    static constexpr auto all = std::to_array<std::string_view>({"none", "ten", "all"});
};

inline constexpr std::uint8_t most_hands = 4;  ///< At one box.
inline constexpr int most_boxes = 7;

/// Each member is the rule key of the same name (`doubling` is the key `double`). The defaults are `classic`.
struct Rules {
    Opponent opponent = Opponent::dealer;
    int decks = 3;
    int penetration = 80;
    int stand_on = 17;
    bool hit_soft_17 = false;
    bool betting = false;
    NaturalPays natural_pays = NaturalPays::even;
    Doubling doubling = Doubling::none;
    bool double_after_split = false;
    int max_hands = 1;
    bool resplit_aces = false;
    bool hit_split_aces = false;
    bool surrender = false;
    bool insurance = false;
    bool stand_on_21 = false;
    int boxes = 1;
    bool hole_card = true;
    bool original_bets_only = false;
    EarlySurrender early_surrender = EarlySurrender::none;
    int charlie = 0;

    bool operator==(const Rules&) const = default;
};

/// The rules called "classic", "duel", "casino" or "european". Throws Error for another name.
Rules preset(std::string_view preset_name);

/// Changes one key, both given as text: `set_rule(rules, "decks", "2")`. Throws Error for an unknown key or value.
void set_rule(Rules& rules, std::string_view key, std::string_view value);

/// Throws Error, naming the key, if a value is out of range or two keys contradict each other.
void validate(const Rules& rules);

}  // namespace blackjack
