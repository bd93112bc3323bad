#include <iostream>

#include <blackjack/error.hpp>
#include <blackjack/recorder.hpp>
#include <blackjack/verify.hpp>

int main() try {
    using namespace blackjack;
    const Timestamp now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    const Database database = Database::open_to_write("example.db");

    Recorder game = Recorder::start(database, {.setup = {.seed = "42"}, .at = now});
    game.submit(StartRound{.at = now});
    while (game.state().table.open) game.submit(Action::stand);

    const auto records = database.read(game.game());
    while (const Record* record = records->next()) std::cout << name(record->event.kind) << '\n';
    std::cout << (verify(database, {.receipt = game.receipt()}).ok() ? "verified" : "damaged") << '\n';
} catch (const blackjack::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
