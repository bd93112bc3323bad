#include "engine/wording/notation.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "blackjack/error.hpp"
#include "engine/text/text.hpp"

namespace blackjack {
namespace {

constexpr std::string_view action_letters = "hsdprin";
constexpr TimeText time_pattern{"0000-00-00T00:00:00Z"};

struct Digits {
    std::size_t start;
    std::size_t count;
};
constexpr std::array<Digits, 6> time_parts{{{0, 4}, {5, 2}, {8, 2}, {11, 2}, {14, 2}, {17, 2}}};

}  // namespace

std::string_view symbol(Suit suit) {
    constexpr std::array<std::string_view, suit_count> symbols{"♠", "♥", "♦", "♣"};
    return symbols[static_cast<std::size_t>(suit)];
}

std::string_view label(Rank rank) { return rank == Rank::ten ? "10" : name(Card(rank, Suit::spades)).substr(0, 1); }

std::string with_letters(Card card) { return std::string(name(card)); }

std::string with_symbol(Card card) { return std::string(label(card.rank())).append(symbol(card.suit())); }

std::string cards_text(std::span<const Card> cards, CardStyle style) {
    std::string text;
    for (const Card card : cards) text.append(text.empty() ? "" : " ").append(style(card));
    return text;
}

std::string total_text(Total total) { return fmt::format("{}{}", total.soft() ? "soft " : "", total.value()); }

char letter(Action action) { return action_letters[static_cast<std::size_t>(action)]; }

std::vector<Action> to_list(ActionSet actions) {
    std::vector<Action> list;
    for (const Action action : all_actions) {
        if (actions.contains(action)) list.push_back(action);
    }
    return list;
}

std::string choices_text(ActionSet actions) {
    std::vector<std::string_view> words;
    for (const Action action : to_list(actions)) words.push_back(name(action));
    return one_of(words);
}

std::optional<Action> parse_action(std::string_view text) {
    const std::string word = lower_case(trim(text));
    for (const Action action : all_actions) {
        if (word == name(action) || (word.size() == 1 && word[0] == letter(action))) return action;
    }
    return std::nullopt;
}

std::vector<Action> parse_actions(std::string_view text) {
    std::vector<Action> actions;
    for (const std::string_view word : split(text, " ,\t\r\n")) {
        if (const auto action = parse_action(word)) {
            actions.push_back(*action);
            continue;
        }
        for (std::size_t index = 0; index < word.size(); ++index) {
            const auto action = parse_action(word.substr(index, 1));
            if (!action) {
                throw Error(fmt::format("unknown action {}: use the letters {} or the words {}", quote(word),
                                        action_letters, one_of(Names<Action>::all)));
            }
            actions.push_back(*action);
        }
    }
    return actions;
}

std::optional<Outcome> parse_outcome(std::string_view text) {
    const std::string word = lower_case(trim(text));
    if (word == "won") return Outcome::win;
    if (word == "loss" || word == "lost") return Outcome::lose;
    if (word == "tie" || word == "draw") return Outcome::push;
    return from_name<Outcome>(word);
}

std::string money_text(Money money) {
    const auto [chips, cents] = std::lldiv(money.hundredths, one_chip.hundredths);
    return fmt::format("{}{}{}", money < Money{} ? "-" : "", with_commas(std::llabs(chips)),
                       cents == 0 ? "" : fmt::format(".{:02}", std::llabs(cents)));
}

std::string signed_money_text(Money money) { return (money > Money{} ? "+" : "") + money_text(money); }

bool is_writable(Timestamp time) {
    using std::chrono::sys_days;
    using std::chrono::year;
    return time >= sys_days(year(0) / 1 / 1) && time < sys_days(year(10'000) / 1 / 1);
}

TimeText time_letters(Timestamp time) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const auto seconds = static_cast<unsigned>((time - day).count());
    std::array numbers{static_cast<unsigned>(static_cast<int>(date.year())),
                       static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()),
                       seconds / 3600,
                       seconds / 60 % 60,
                       seconds % 60};
    TimeText text = time_pattern;
    for (std::size_t part = 0; part < time_parts.size(); ++part) {
        for (std::size_t digit = time_parts[part].count; digit-- > 0; numbers[part] /= 10) {
            text[time_parts[part].start + digit] = static_cast<char>('0' + numbers[part] % 10);
        }
    }
    return text;
}

std::string time_text(Timestamp time) { return time_letters(time).data(); }

std::optional<Timestamp> parse_time(std::string_view text) {
    if (text.size() != time_pattern.size() - 1) return std::nullopt;
    std::array<int, time_parts.size()> numbers{};
    for (std::size_t part = 0; part < time_parts.size(); ++part) {
        for (const char digit : text.substr(time_parts[part].start, time_parts[part].count)) {
            if (digit < '0' || digit > '9') return std::nullopt;
            numbers[part] = numbers[part] * 10 + (digit - '0');
        }
    }
    const auto [year, month, day, hour, minute, second] = numbers;
    const auto date = std::chrono::year(year) / month / day;
    if (!date.ok()) return std::nullopt;
    const Timestamp time = std::chrono::sys_days(date) + std::chrono::seconds(hour * 3600 + minute * 60 + second);
    if (text != time_letters(time).data()) return std::nullopt;  // catches 25 o'clock and wrong punctuation
    return time;
}

}  // namespace blackjack
