// The settings of a game, and the money and choices that they speak of.
#pragma once

#include <blackjack/text.hpp>

namespace blackjack {

/// Exact to a hundredth of a chip.
struct Money {
    std::int64_t hundredths = 0;

    constexpr Money operator-() const { return {-hundredths}; }
    constexpr Money operator+(Money other) const { return {hundredths + other.hundredths}; }
    constexpr Money operator-(Money other) const { return {hundredths - other.hundredths}; }
    constexpr Money operator*(std::int64_t factor) const { return {hundredths * factor}; }
    constexpr Money operator/(std::int64_t divisor) const { return {hundredths / divisor}; }
    constexpr Money& operator+=(Money other) { return *this = *this + other; }
    constexpr auto operator<=>(const Money&) const = default;
};

inline constexpr Money one_chip{100};
inline constexpr std::int64_t largest_bet_in_chips = 1'000'000;

constexpr bool is_whole_chips(Money money) { return money.hundredths % one_chip.hundredths == 0; }

constexpr double in_chips(Money money) {
    return static_cast<double>(money.hundredths) / static_cast<double>(one_chip.hundredths);
}

enum class Action : std::uint8_t { hit, stand, double_down, split, surrender, insure, decline };

template <>
struct Names<Action> {
    static constexpr auto all =
        std::to_array<std::string_view>({"hit", "stand", "double", "split", "surrender", "insure", "decline"});
};

inline constexpr std::array all_actions{Action::hit,       Action::stand,  Action::double_down, Action::split,
                                        Action::surrender, Action::insure, Action::decline};

class ActionSet {
public:
    constexpr ActionSet() = default;
    constexpr ActionSet(std::initializer_list<Action> actions) {
        for (const Action action : actions) add(action);
    }

    constexpr void add(Action action) { bits_ |= bit(action); }
    constexpr void remove(Action action) { bits_ &= ~bit(action); }
    constexpr bool contains(Action action) const { return (bits_ & bit(action)) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    /// One for each action, in their order.
    constexpr unsigned bits() const { return bits_; }
    constexpr bool operator==(const ActionSet&) const = default;

private:
    static constexpr unsigned bit(Action action) { return 1U << static_cast<unsigned>(action); }
    unsigned bits_ = 0;
};

// The versions of the stored format. Every rule key, kind of event and field names the one that brought it.

enum class Format : std::int64_t { one = 1, two, three };

/// The highest that this version reads. Nothing is written or sealed by it: a game has the lowest format that can
/// express it, and a database the highest of its games.
inline constexpr Format newest_format = Format::three;

/// It brought the house, signatures, and the face-down deal that names no card.
inline constexpr Format fair_games_since = Format::two;

constexpr std::int64_t number(Format format) { return static_cast<std::int64_t>(format); }

// A game stores every setting, so changing a preset never changes an old game.

enum class Opponent : std::uint8_t { dealer, rival };
/// `ten` is against any up card but an ace.
enum class EarlySurrender : std::uint8_t { none, ten, all };
/// The up cards under which the dealer looks at the hole card for a natural.
enum class Peek : std::uint8_t { all, ace, none };
enum class SplitBy : std::uint8_t { value, rank };

struct Payout {
    Money on_one_chip = one_chip;

    bool operator==(const Payout&) const = default;
};

/// The two-card totals that may double.
struct Doubling {
    static const Doubling none;
    static const Doubling any;

    int lowest = 0;
    int highest = 0;
    bool soft_too = false;

    bool operator==(const Doubling&) const = default;
};

inline constexpr Doubling Doubling::none{};
inline constexpr Doubling Doubling::any{4, 21, true};

/// "3:2"
std::string name(Payout payout);
/// "none", "any", "9-11"
std::string name(Doubling doubling);

template <>
struct Names<Opponent> {
    static constexpr auto all = std::to_array<std::string_view>({"dealer", "rival"});
};
template <>
struct Names<Peek> {
    static constexpr auto all = std::to_array<std::string_view>({"all", "ace", "none"});
};
template <>
struct Names<SplitBy> {
    static constexpr auto all = std::to_array<std::string_view>({"value", "rank"});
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
    Payout natural_pays{};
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
    Peek peek = Peek::all;
    SplitBy split_by = SplitBy::value;

    bool operator==(const Rules&) const = default;
};

/// The rules called "classic", "duel", "casino" or "european". Throws Error for another name.
Rules preset(std::string_view preset_name);

/// Changes one key, both given as text: `set_rule(rules, "decks", "2")`. Throws Error for an unknown key or value.
void set_rule(Rules& rules, std::string_view key, std::string_view value);

/// Throws Error, naming the key, if a value is out of range or two keys contradict each other.
void validate(const Rules& rules);

// The rules as a list of keys, from which files, logs and help are all made.

enum class RuleType : std::uint8_t { flag, number, word };

struct RuleValue {
    std::string_view key;
    RuleType type;
    std::string text;
    std::string_view meaning;
};

/// Every key that the format has, with its value, in the order of `Rules`.
std::vector<RuleValue> rule_values(const Rules& rules, Format format);

/// Whether some key of words takes this one, as `double` takes "any".
bool is_rule_word(std::string_view word);

/// "stand_on = 17"
std::string key_text(const Rules& rules, std::string_view key);

/// The lowest format that has these values, and whose missing keys these rules leave at their defaults.
Format format_of(const Rules& rules);

struct Preset {
    std::string_view name;
    std::string_view summary;
    Rules rules;
};

const std::array<Preset, 4>& presets();
const Preset& nearest_preset(const Rules& rules);

/// The nearest preset and how these rules differ from it: "casino", "casino, decks=2".
std::string rules_text(const Rules& rules);

}  // namespace blackjack
