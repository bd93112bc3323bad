#include <csignal>

#include <fmt/format.h>

#include "server/arguments.hpp"

namespace blackjack::server {
namespace {

constexpr std::chrono::seconds longest_winding_up(5);

void say(std::FILE* stream, const std::string& line) {
    static_cast<void>(std::fputs((line + "\n").c_str(), stream));
    static_cast<void>(std::fflush(stream));
}

HouseKey key_beside(const std::filesystem::path& database, Journal& journal) {
    const std::filesystem::path file = HouseKey::file_beside(database);
    if (std::error_code failure; std::filesystem::exists(file, failure) || failure) return HouseKey::read(file);
    if (const auto game = ServedGames(Database::open_to_read(database)).any_of_a_house())
        throw Error(fmt::format(
            "{0} is missing, and no new key could go on with game {1}: put the old one there, or name it with "
            "--house-key. To give those games up, make another with `blackjack keygen {0}`",
            display_name(file), number(*game)));
    const HouseKey key = HouseKey::create(file);
    journal.note(fmt::format("made the key {}: keep a copy, and keep it secret", display_name(file)));
    return key;
}

/// Games get their notes as they are played, too. This sees to the rest, so that `--newest` need be said only once.
std::jthread vouch_in_background(const Arguments& arguments, const PublicKey& house, Loop& loop, Journal& journal) {
    return std::jthread([&arguments, house, &loop, &journal](const std::stop_token& stop) {
        std::string words;
        try {
            const std::int64_t games = ServedGames(Database::open_to_read(arguments.db, {stop})).vouch_as_newest(house);
            words = fmt::format("made notes for {}: leave out --newest from now on", count_of(games, "game"));
        } catch (const Error& error) {
            words = fmt::format("warning: not every game has a note yet: {}", error.what());
        }
        loop.post([words, &journal] { journal.note(words); });
    });
}

void serve(const Arguments& arguments) {
    // All that may be refused comes before any file is made.
    now();
    const auto given_key = arguments.house_key ? std::optional(HouseKey::read(*arguments.house_key)) : std::nullopt;
    Loop loop;
    Listener listener(loop, arguments.http);
    Journal journal(loop);

    std::stop_source work;
    StopOnSignals signals;
    const Watch watch{
        .stop = work.get_token(),
        .on_wait =
            [&](std::string_view words) { loop.post([&journal, kept = std::string(words)] { journal.warn(kept); }); },
        .stop_tidying = signals.watch().stop_tidying};
    const Database database = Database::open_to_write(arguments.db, Durability::full, watch);
    {
        const HouseKey key = given_key ? *given_key : key_beside(arguments.db, journal);
        Store store(loop, journal, arguments.db, database, watch);
        Api api(loop, journal, store, listener.connections(), key, arguments.api);
        const std::jthread vouching = arguments.api.dealing.copy == Copy::newest
                                          ? vouch_in_background(arguments, key.public_key(), loop, journal)
                                          : std::jthread();
        bool is_closing = false;
        signals.begin([&] {
            loop.post([&] {
                if (std::exchange(is_closing, true)) return loop.stop();
                listener.close([&] { loop.stop(); });
                loop.after(longest_winding_up, [&] { loop.stop(); });
            });
        });
        listener.open(api.handlers());
        say(stdout, "Dealing at " + listener.url());
        say(stdout, "The house's key is " + hex_text(key.public_key()));
        say(stdout, "Play there in a browser, or with: blackjack play --at " + listener.url());
        loop.run();
        work.request_stop();
    }
    database.finish_writing();
}

}  // namespace
}  // namespace blackjack::server

int main(int count, char** arguments) {
    using namespace blackjack;
    // A client that has gone and a file-size limit are failed writes like any other.
    for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
    try {
        if (const auto given = server::parse_arguments(count, arguments)) server::serve(*given);
        return 0;
    } catch (const std::exception& failure) {
        server::say(stderr, "blackjack-server: " + printable(failure.what()));
        return dynamic_cast<const Damage*>(&failure) != nullptr ? 1 : 2;
    }
}
