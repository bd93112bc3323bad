#include <iostream>

#include <blackjack/notation.hpp>
#include <blackjack/player_view.hpp>

int main() {
    using namespace blackjack;
    State state;
    const auto play = [&](const Command& command) {
        const Decision decision = decide(state, command);
        if (const auto* events = std::get_if<std::vector<Event>>(&decision)) {
            for (const Event& event : *events) state = evolve(state, event);
        }
    };

    play(StartGame{.setup = {.seed = "42", .rules = preset("classic")}});
    play(StartRound{});
    while (state.table.open) play(player_view(state).hand().total().value() < 17 ? Action::hit : Action::stand);
    std::cout << "net " << money_text(state.table.net()) << '\n';
}
