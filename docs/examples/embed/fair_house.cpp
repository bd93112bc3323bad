#include <iostream>

#include <blackjack/error.hpp>
#include <blackjack/recorder.hpp>

int main() try {
    using namespace blackjack;
    const Timestamp now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    Recorder game =
        Recorder::start(Database::open_to_write("example.db"),
                        {.setup = {.seed = "", .rules = preset("classic")}, .at = now}, HouseKey::read("house.pem"));
    const auto send = [&](const std::optional<Refusal>& refusal) {
        throw_if_refused(refusal);
        for (const Record& record : game.committed()) std::cout << log_line(record) << '\n' << std::flush;
    };

    send(std::nullopt);  // the commitment goes out before the client seed comes in
    std::string client_seed;
    std::getline(std::cin, client_seed);
    send(game.submit(StartRound{.at = now, .client_seed = client_seed}));
    while (game.state().table.open) send(game.submit(Action::stand));
} catch (const blackjack::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
