#include <iostream>

#include <blackjack/error.hpp>
#include <blackjack/recorder.hpp>

int main() try {
    using namespace blackjack;
    const Timestamp now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    Recorder game = Recorder::start_fair(Database::open_to_write("example.db"), HouseKey::read("house.pem"),
                                         {.setup = {.seed = "", .rules = preset("classic")}, .at = now});
    const auto send = [&](const std::optional<Refusal>& refusal) {
        if (refusal) throw Error(refusal->reason);
        for (const Record& record : game.committed()) std::cout << log_line(record) << '\n' << std::flush;
    };

    send(std::nullopt);  // the commitment goes out before the client seed comes in
    std::string client_seed;
    std::getline(std::cin, client_seed);
    send(game.submit(StartRound{.at = now, .client_seed = client_seed}));
    while (game.state().table.open) send(game.submit(Action::stand));
    if (!game.state().shoe.disclosed) send(game.disclose());
} catch (const blackjack::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
