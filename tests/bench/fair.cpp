#include <limits>

#include <blackjack/games.hpp>
#include <blackjack/strategy.hpp>
#include <fmt/format.h>
#include <malloc.h>
#include <openssl/evp.h>

#include "tests/bench/bench.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

struct SignedText {
    bool by_player;
    std::vector<unsigned char> text;
    Signature signature;
};

std::vector<SignedText> signed_texts_of(const Database& database, const Setup& setup) {
    std::vector<SignedText> texts;
    const auto add = [&](bool by_player, const std::string& text, const Signature& signature) {
        texts.push_back({by_player, {text.begin(), text.end()}, signature});
    };
    Receipt latest;
    for (const auto records = database.read(GameId{1}); const Record* record = records->next();) {
        const Event& event = record->event;
        if (setup.player && starts_move(event))
            add(true, text_for_player(latest, move_text(event)), from_hex<Signature>(event.client_seed).value());
        latest = record->receipt().value_or(latest);
        if (record->signature) add(false, "blackjack receipt " + receipt_text(latest), *record->signature);
    }
    return texts;
}

/// OpenSSL alone, on texts that are ready in memory, with one context and its own keys for each core.
double seconds_to_check_signatures(const std::filesystem::path& file) {
    const Database database = Database::open_to_read(file);
    const Setup setup = Game(database, GameId{1}, Sealing::required).setup();
    const std::vector<SignedText> texts = signed_texts_of(database, setup);
    const auto check_share = [&](std::size_t first) {
        const auto ready = [](const PublicKey& key) {
            return std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>(
                EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, key.bytes.data(), key.bytes.size()),
                EVP_PKEY_free);
        };
        const std::array keys{ready(setup.house->key), ready(setup.player.value_or(PublicKey{}))};
        const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
        for (std::size_t index = first; index < texts.size(); index += reading_threads()) {
            const auto& [by_player, text, signature] = texts[index];
            if (EVP_MD_CTX_reset(context.get()) != 1 ||
                EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, keys.at(by_player ? 1 : 0).get()) != 1 ||
                EVP_DigestVerify(context.get(), signature.bytes.data(), signature.bytes.size(), text.data(),
                                 text.size()) != 1)
                throw std::runtime_error("a signature is wrong");
        }
    };
    return seconds_taken([&] {
        std::vector<std::jthread> threads;
        threads.reserve(reading_threads());
        for (std::size_t thread = 0; thread < reading_threads(); ++thread) threads.emplace_back(check_share, thread);
    });
}

void record_signed_game(const std::filesystem::path& file, const HouseKey& key, int moves) {
    const Setup setup{.seed = "", .rules = preset("casino"), .player = example_player().public_key()};
    Recorder game = Recorder::start(Database::open_to_write(file), {setup}, key);
    const Chart chart = best_chart(setup.rules);
    for (int move = 0; move < moves; ++move) {
        const Command next = game.state().table.open ? Command(chart.choose(player_view(game.state()))) : StartRound{};
        throw_if_refused(game.submit(signed_move(game.state(), game.receipt(), next)));
    }
}

/// What the heap grows by, for each of many games that share a database and have all played some rounds.
double kilobytes_for_an_open_game(const Sandbox& sandbox, const HouseKey& key) {
    constexpr int games = 100;
    const Database database = Database::open_to_write(sandbox / "open.db");
    std::mt19937_64 random(1);
    std::vector<Recorder> open;
    open.reserve(games);
    const std::size_t before = mallinfo2().uordblks;
    for (int count = 0; count < games; ++count) {
        Recorder& game = open.emplace_back(Recorder::start(database, {{"", rules_of("casino boxes=7")}}, key));
        for (int move = 0; move < 40; ++move) game.submit(with_client_seed(random_move(game.state(), random), "mine"));
    }
    return static_cast<double>(mallinfo2().uordblks - before) / games / 1024;
}

}  // namespace

void bench_fair_games(const Sandbox& sandbox) {
    const std::string play = "blackjack play --house-key house.pem --strategy dealer ";
    const auto milliseconds = [&](const std::string& command) {
        return fmt::format("{:.0f} ms", 1000 * best_of(5, sandbox, command).seconds);
    };
    const HouseKey key = HouseKey::create(sandbox / "house.pem");
    report("start a fair game and play a round",
           fmt::format("{}; a seeded one {}", milliseconds(play + "--db short.db"),
                       milliseconds("blackjack play --strategy dealer --db short.db")),
           "50 ms");
    report("hold one open, at seven boxes", fmt::format("{:.0f} KB", kilobytes_for_an_open_game(sandbox, key)),
           "64 KB");

    const auto report_verify = [&](const std::string& what, const std::string& file, const std::string& checked) {
        double bare = std::numeric_limits<double>::max();
        double whole = bare;
        for (int turn = 0; turn < 3; ++turn) {
            bare = std::min(bare, seconds_to_check_signatures(sandbox / file));
            whole = std::min(whole, measure(sandbox, "blackjack verify " + checked).seconds);
        }
        report("`verify` " + what,
               fmt::format("{:.1f} s; its signatures alone, on every core, take {:.0f}% of that", whole,
                           100 * bare / whole),
               "70%");
    };
    for (const char* rules : {"casino", "duel"}) {
        const std::string file = fmt::format("fair-{}.db", rules);
        measure(sandbox, fmt::format("{}--rules {} --rounds 20000 --db {}", play, rules, file));
        report_verify(fmt::format("20,000 fair rounds of `{}`", rules), file, file);
        const std::string resume = fmt::format("{}--resume --db {}", play, file);
        double slowest = 0;
        for (int round = 0; round < 50; round += 5) slowest = std::max(slowest, best_of(5, sandbox, resume).seconds);
        report("resume that game and play a round, at the slowest place in a shoe",
               fmt::format("{:.0f} ms", 1000 * slowest), "50 ms");
    }
    record_signed_game(sandbox / "signed.db", key, 10'000);
    sandbox.output("blackjack export --db signed.db > signed.jsonl");
    report_verify("the log of 10,000 moves that a player signed", "signed.db", "signed.jsonl");
}

}  // namespace blackjack::test
