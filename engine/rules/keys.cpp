#include <numeric>
#include <utility>

#include <blackjack/card.hpp>
#include <blackjack/error.hpp>
#include <blackjack/rules.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

struct Key {
    Format since;
    std::string_view name;
    RuleType type;
    std::string_view meaning;
    std::string (*get)(const Rules&);
    bool (*set)(Rules&, std::string_view);
    std::string (*choices)();
};

template <bool Rules::* Member>
constexpr Key flag(Format since, std::string_view key, std::string_view meaning) {
    return {since,
            key,
            RuleType::flag,
            meaning,
            [](const Rules& rules) { return std::string(rules.*Member ? "true" : "false"); },
            [](Rules& rules, std::string_view text) {
                if (text != "true" && text != "false") return false;
                rules.*Member = text == "true";
                return true;
            },
            [] { return std::string("true or false"); }};
}

template <int Rules::* Member, int Lowest, int Highest>
constexpr Key whole(Format since, std::string_view key, std::string_view meaning) {
    return {since,
            key,
            RuleType::number,
            meaning,
            [](const Rules& rules) { return std::to_string(rules.*Member); },
            [](Rules& rules, std::string_view text) {
                const auto value = parse_integer(text);
                if (!value || *value < Lowest || *value > Highest) return false;
                rules.*Member = static_cast<int>(*value);
                return true;
            },
            [] { return fmt::format("a whole number from {} to {}", Lowest, Highest); }};
}

template <Named Enum, Enum Rules::* Member>
constexpr Key word(Format since, std::string_view key, std::string_view meaning) {
    return {since,
            key,
            RuleType::word,
            meaning,
            [](const Rules& rules) { return std::string(name(rules.*Member)); },
            [](Rules& rules, std::string_view text) {
                const auto value = from_name<Enum>(text);
                if (value) rules.*Member = *value;
                return value.has_value();
            },
            [] { return one_of(Names<Enum>::all); }};
}

constexpr Key charlie_key(Format since, std::string_view key, std::string_view meaning) {
    Key described = whole<&Rules::charlie, 5, 7>(since, key, meaning);
    described.set = [](Rules& rules, std::string_view text) {
        const std::int64_t cards = parse_integer(text).value_or(-1);
        if (cards != 0 && (cards < 5 || cards > 7)) return false;
        rules.charlie = static_cast<int>(cards);
        return true;
    };
    described.choices = [] { return std::string("5, 6 or 7, or 0 for none"); };
    return described;
}

/// The numbers on each side of the mark, as in "3:2" and "9-11". Both are 0 unless they are from 1 to 999.
std::pair<int, int> numbers_around(char mark, std::string_view text) {
    const std::size_t place = text.find(mark);
    if (place == std::string_view::npos) return {};
    const std::int64_t first = parse_integer(text.substr(0, place)).value_or(0);
    const std::int64_t second = parse_integer(text.substr(place + 1)).value_or(0);
    if (std::min(first, second) < 1 || std::max(first, second) > 999) return {};
    return {static_cast<int>(first), static_cast<int>(second)};
}

constexpr Key payout_key(Format since, std::string_view key, std::string_view meaning) {
    return {since,
            key,
            RuleType::word,
            meaning,
            [](const Rules& rules) { return name(rules.natural_pays); },
            [](Rules& rules, std::string_view text) {
                const auto [won, staked] = numbers_around(':', text);
                if (staked == 0 || won < staked || won > 3 * staked) return false;
                const Payout payout{one_chip * won / staked};
                if (name(payout) != text) return false;
                rules.natural_pays = payout;
                return true;
            },
            [] {
                return std::string(
                    "a ratio in lowest terms from 1:1 to 3:1 that pays whole hundredths, such as 3:2, 6:5 or 7:5");
            }};
}

constexpr Key doubling_key(Format since, std::string_view key, std::string_view meaning) {
    return {since,
            key,
            RuleType::word,
            meaning,
            [](const Rules& rules) { return name(rules.doubling); },
            [](Rules& rules, std::string_view text) {
                const auto [lowest, highest] = numbers_around('-', text);
                const bool is_range = lowest >= 4 && lowest <= highest && highest < best_total;
                const Doubling otherwise = text == "any" ? Doubling::any : Doubling::none;
                const Doubling doubling = is_range ? Doubling{lowest, highest} : otherwise;
                if (name(doubling) != text) return false;
                rules.doubling = doubling;
                return true;
            },
            [] { return std::string("none, any, or a range of hard totals within 4-20, such as 9-11"); }};
}

constexpr std::array keys{
    word<Opponent, &Rules::opponent>(Format::one, "opponent", "a dealer, or a rival who takes turns with the player"),
    whole<&Rules::decks, 1, 8>(Format::one, "decks", "decks in the shoe"),
    whole<&Rules::penetration, 0, 95>(Format::one, "penetration", "percent of the shoe dealt before a reshuffle"),
    whole<&Rules::stand_on, 12, 21>(Format::one, "stand_on", "the opponent draws below this total"),
    flag<&Rules::hit_soft_17>(Format::one, "hit_soft_17", "the dealer draws on soft 17"),
    flag<&Rules::betting>(Format::one, "betting", "the player chooses a stake"),
    payout_key(Format::one, "natural_pays", "what 21 in the first two cards wins"),
    doubling_key(Format::one, "double", "the two-card totals that may double"),
    flag<&Rules::double_after_split>(Format::one, "double_after_split", "split hands may double"),
    whole<&Rules::max_hands, 1, most_hands>(Format::one, "max_hands", "hands after splitting; 1 means no split"),
    flag<&Rules::resplit_aces>(Format::one, "resplit_aces", "split aces may split again"),
    flag<&Rules::hit_split_aces>(Format::one, "hit_split_aces", "split aces play on after one card"),
    flag<&Rules::surrender>(Format::one, "surrender", "late surrender, for half the stake"),
    flag<&Rules::insurance>(Format::one, "insurance", "insurance is offered against an ace"),
    flag<&Rules::stand_on_21>(Format::one, "stand_on_21", "a player's 21 ends the hand by itself"),
    whole<&Rules::boxes, 1, most_boxes>(Format::two, "boxes", "places at the table"),
    flag<&Rules::hole_card>(Format::two, "hole_card", "the dealer takes a second card before the players act"),
    flag<&Rules::original_bets_only>(Format::two, "original_bets_only",
                                     "a dealer's blackjack spares doubles and splits"),
    word<EarlySurrender, &Rules::early_surrender>(
        Format::two, "early_surrender", "the up cards against which a surrender stands even if a blackjack follows"),
    charlie_key(Format::two, "charlie", "this many cards win without busting; 0 for never"),
    word<Peek, &Rules::peek>(Format::three, "peek", "the up cards under which the dealer looks for blackjack"),
    word<SplitBy, &Rules::split_by>(Format::three, "split_by", "what the two cards of a pair have in common"),
};

void set_value(Rules& rules, const Key& key, std::string_view value) {
    if (key.set(rules, value) || key.set(rules, lower_case(trim(value)))) return;
    throw Error(fmt::format("{} cannot be {}: use {}", key.name, quote(value), key.choices()));
}

void refuse_dealer_rules_for_rival(const Rules& rules) {
    const std::array<std::pair<bool, std::string_view>, 14> conflicts{{
        {rules.hit_soft_17, "hit_soft_17=false"},
        {rules.doubling != Doubling::none, "double=none"},
        {rules.max_hands > 1, "max_hands=1"},
        {rules.surrender, "surrender=false"},
        {rules.insurance, "insurance=false"},
        {rules.stand_on_21, "stand_on_21=false"},
        {rules.natural_pays != Payout{}, "natural_pays=1:1"},
        {rules.boxes > 1, "boxes=1"},
        {!rules.hole_card, "hole_card=true"},
        {rules.original_bets_only, "original_bets_only=false"},
        {rules.early_surrender != EarlySurrender::none, "early_surrender=none"},
        {rules.charlie != 0, "charlie=0"},
        {rules.peek != Peek::all, "peek=all"},
        {rules.split_by != SplitBy::value, "split_by=value"},
    }};
    for (const auto& [conflicts_with_rival, remedy] : conflicts) {
        if (conflicts_with_rival) throw Error(fmt::format("opponent=rival needs {}", remedy));
    }
}

/// A hand holds at most 31 pips and a deck 340, so within these limits a round never needs more cards than there are.
void require_enough_cards(const Rules& rules) {
    if (rules.decks > 2) return;
    const int most = rules.decks == 1 ? 10 : 21;
    if (rules.boxes * rules.max_hands <= most) return;
    throw Error(
        fmt::format("with {}, boxes times max_hands may be at most {}, or a round could run out of cards: "
                    "set max_hands={}, or use fewer boxes or more decks",
                    count_of(rules.decks, "deck"), most, most / rules.boxes));
}

constexpr Rules casino{.decks = 6,
                       .penetration = 75,
                       .betting = true,
                       .natural_pays = {one_chip * 3 / 2},
                       .doubling = Doubling::any,
                       .double_after_split = true,
                       .max_hands = 4,
                       .insurance = true,
                       .stand_on_21 = true};

constexpr Rules european = [] {
    Rules rules = casino;
    rules.hole_card = false;
    rules.doubling = {9, 11};
    return rules;
}();

std::vector<std::string> changes_from(const Rules& base, const Rules& rules) {
    std::vector<std::string> changes;
    for (const Key& key : keys) {
        if (key.get(base) != key.get(rules)) changes.push_back(fmt::format("{}={}", key.name, key.get(rules)));
    }
    return changes;
}

}  // namespace

std::string name(Payout payout) {
    const std::int64_t common = std::gcd(payout.on_one_chip.hundredths, one_chip.hundredths);
    return fmt::format("{}:{}", payout.on_one_chip.hundredths / common, one_chip.hundredths / common);
}

std::string name(Doubling doubling) {
    if (doubling == Doubling::none) return "none";
    if (doubling == Doubling::any) return "any";
    return fmt::format("{}-{}{}", doubling.lowest, doubling.highest, doubling.soft_too ? " with soft totals" : "");
}

const std::array<Preset, 4>& presets() {
    static constexpr std::array<Preset, 4> all{{
        {"classic", "three decks, hit or stand, no bets", Rules{}},
        {"duel", "one deck, face up, turn by turn against a rival who stands on 15",
         Rules{.opponent = Opponent::rival, .decks = 1, .penetration = 0, .stand_on = 15}},
        {"casino", "six decks, bets, 3:2 blackjacks, doubles, splits and insurance", casino},
        {"european", "casino with no hole card, and doubles on 9 to 11 only", european},
    }};
    return all;
}

Rules preset(std::string_view preset_name) {
    std::vector<std::string_view> known;
    for (const Preset& candidate : presets()) {
        if (candidate.name == as_identifier(preset_name)) return candidate.rules;
        known.push_back(candidate.name);
    }
    throw Error(fmt::format("unknown preset {}: use {}", quote(preset_name), one_of(known)));
}

void set_rule(Rules& rules, std::string_view key, std::string_view value) {
    const auto* const found = std::ranges::find(keys, as_identifier(key), &Key::name);
    if (found == keys.end()) {
        std::vector<std::string_view> known;
        std::ranges::transform(keys, std::back_inserter(known), &Key::name);
        throw Error(fmt::format("unknown rule key {}: use {}", quote(key), one_of(known)));
    }
    set_value(rules, *found, value);
}

void validate(const Rules& rules) {
    Rules scratch;
    for (const Key& key : keys) set_value(scratch, key, key.get(rules));
    if (rules.opponent == Opponent::rival) refuse_dealer_rules_for_rival(rules);
    if (rules.hit_soft_17 && rules.stand_on != 17) {
        throw Error(fmt::format("hit_soft_17 needs stand_on=17, not {}", rules.stand_on));
    }
    if (!rules.hole_card && rules.peek != Peek::all)
        throw Error(fmt::format("peek={} needs hole_card=true", name(rules.peek)));
    if (rules.hole_card && rules.peek == Peek::all && rules.original_bets_only)
        throw Error("original_bets_only needs hole_card=false, peek=ace or peek=none");
    if (rules.hole_card && rules.early_surrender != EarlySurrender::none)
        throw Error("early_surrender needs hole_card=false");
    require_enough_cards(rules);
}

std::vector<RuleValue> rule_values(const Rules& rules, Format format) {
    std::vector<RuleValue> values;
    values.reserve(keys.size());
    for (const Key& key : keys) {
        if (key.since <= format) values.push_back({key.name, key.type, key.get(rules), key.meaning});
    }
    return values;
}

bool is_rule_word(std::string_view word) {
    Rules scratch;
    return std::ranges::any_of(keys,
                               [&](const Key& key) { return key.type == RuleType::word && key.set(scratch, word); });
}

std::string key_text(const Rules& rules, std::string_view key) {
    return fmt::format("{} = {}", key, std::ranges::find(keys, key, &Key::name)->get(rules));
}

Format format_of(const Rules& rules) {
    const bool has_early_values =
        is_among(name(rules.natural_pays), "1:1 3:2 6:5 2:1") && is_among(name(rules.doubling), "none any 9-11 10-11");
    if (!has_early_values) return Format::three;
    Format format = Format::one;
    for (const Key& key : keys) {
        if (key.since > format && key.get(rules) != key.get(Rules{})) format = key.since;
    }
    return format;
}

const Preset& nearest_preset(const Rules& rules) {
    return *std::ranges::min_element(
        presets(), {}, [&](const Preset& candidate) { return changes_from(candidate.rules, rules).size(); });
}

std::string rules_text(const Rules& rules) {
    const Preset& nearest = nearest_preset(rules);
    std::string text(nearest.name);
    for (const std::string& change : changes_from(nearest.rules, rules)) text += ", " + change;
    return text;
}

}  // namespace blackjack
