#include <limits>

#include <blackjack/games.hpp>
#include <fmt/format.h>
#include <openssl/evp.h>

#include "tests/bench/bench.hpp"

namespace blackjack::test {
namespace {

/// OpenSSL alone, on texts that are ready in memory, with one key and one context.
double seconds_to_check_signatures(const std::filesystem::path& file) {
    const Database database = Database::open_to_read(file);
    std::vector<std::pair<std::vector<unsigned char>, Signature>> signed_texts;
    for (const auto records = database.read(GameId{1}); const Record* record = records->next();) {
        if (!record->signature) continue;
        const std::string text = "blackjack receipt " + receipt_text(*record->receipt());
        signed_texts.emplace_back(std::vector<unsigned char>(text.begin(), text.end()), *record->signature);
    }
    const PublicKey house = Game(database, GameId{1}, Sealing::required).setup().house->key;
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, house.bytes.data(), house.bytes.size()), EVP_PKEY_free);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    return seconds_taken([&] {
        for (const auto& [text, signature] : signed_texts) {
            if (EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) != 1 ||
                EVP_DigestVerify(context.get(), signature.bytes.data(), signature.bytes.size(), text.data(),
                                 text.size()) != 1)
                throw std::runtime_error("a signature is wrong");
        }
    });
}

}  // namespace

void bench_fair_games(const Sandbox& sandbox) {
    const std::string play = "blackjack play --house-key house.pem --strategy dealer ";
    const auto milliseconds = [&](const std::string& command) {
        return fmt::format("{:.0f} ms", 1000 * best_of(5, sandbox, command).seconds);
    };
    sandbox.output("blackjack keygen house.pem");
    report("start a fair game and play a round",
           fmt::format("{}; a seeded one {}", milliseconds(play + "--db short.db"),
                       milliseconds("blackjack play --strategy dealer --db short.db")),
           "100 ms");

    for (const char* rules : {"casino", "duel"}) {
        const std::string file = fmt::format("fair-{}.db", rules);
        measure(sandbox, fmt::format("{}--rules {} --rounds 20000 --db {}", play, rules, file));
        double bare = std::numeric_limits<double>::max();
        double whole = bare;
        for (int turn = 0; turn < 3; ++turn) {
            bare = std::min(bare, seconds_to_check_signatures(sandbox / file));
            whole = std::min(whole, measure(sandbox, "blackjack verify --db " + file).seconds);
        }
        report(fmt::format("`verify` 20,000 fair rounds of `{}`", rules),
               fmt::format("{:.1f} s, {:.0f}% of the rate of its signatures alone", whole, 100 * bare / whole), "70%");
        report("resume that game and play a round", milliseconds(fmt::format("{}--resume --db {}", play, file)),
               "100 ms");
    }
}

}  // namespace blackjack::test
