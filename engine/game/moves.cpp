// A move as text: what a player signs, and what a house notes.
#include <fmt/format.h>

#include "engine/game/replay.hpp"

namespace blackjack {
namespace {

std::string bet_text(std::span<const Money> stakes) {
    std::string text = "bet";
    for (const Money stake : stakes) text += fmt::format(" {}", stake.hundredths);
    return text;
}

}  // namespace

std::string move_text(const Event& start) {
    return start.kind == Kind::round_start ? bet_text(command_behind_round(start).stakes)
                                           : std::string(name(start.kind));
}

std::optional<std::string> move_text(const State& state, const Command& command) {
    const auto requested = requested_event(state, command);
    const Event* const event = std::get_if<Event>(&requested);
    return event != nullptr && starts_move(*event) ? std::optional(move_text(*event)) : std::nullopt;
}

std::optional<Command> parse_move(std::string_view text, std::string client_seed, Timestamp at) {
    if (const auto action = from_name<Action>(text)) return Choose{*action, std::move(client_seed)};
    std::string_view amounts = text;
    if (!take_prefix(amounts, "bet ")) return std::nullopt;
    StartRound round{.at = at, .client_seed = std::move(client_seed)};
    for (const std::string_view amount : split(amounts, " ")) {
        const std::int64_t hundredths = parse_integer(amount).value_or(-1);
        if (hundredths < 0) return std::nullopt;
        round.stakes.push_back({hundredths});
    }
    return bet_text(round.stakes) == text ? std::optional<Command>(std::move(round)) : std::nullopt;
}

}  // namespace blackjack
