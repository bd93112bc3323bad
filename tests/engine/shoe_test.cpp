#include <blackjack/notation.hpp>

#include "engine/dealing/shuffle.hpp"
#include "engine/simulation/shoe_batch.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("the shuffle gives the conformance orders") {
    for (const Json& example : cases("shuffle.jsonl")) {
        INFO(example.dump());
        const int decks = example["decks"];
        const auto named = [&](const char* key) { return pick_cards(parse_cards(example.value(key, "")), decks); };
        const Setup setup{text(example["seed"]), {.decks = decks}, named("stacked")};
        const auto order = example.contains("on_table") ? refill_order(setup, example["shoe"], named("on_table"))
                                                        : shoe_order(setup, example["shoe"]);
        CHECK(cards_text(order) == text(example["cards"]));
    }
}

TEST_CASE("ChaCha20 in lanes gives OpenSSL's streams with every kind of instruction") {
    const Digest key = sha256(std::to_string(test_seed()));
    const ShoeNumber first = GENERATE(ShoeNumber{1}, 0xFFFF'FFFDLL, 0x1234'5678'9ABCLL);
    REQUIRE(usable_instructions().front() == Instructions::portable);
    for (const Instructions instructions : usable_instructions()) {
        std::array<ChaChaLanes::Blocks, 14> blocks{};
        ChaChaLanes(key, instructions).fill(static_cast<std::uint64_t>(first), blocks);
        for (std::size_t lane = 0; lane < ChaChaLanes::lanes; ++lane) {
            std::vector<unsigned char> bytes;
            for (const ChaChaLanes::Blocks& block : blocks) {
                for (const std::uint32_t word : block[lane]) {
                    for (const unsigned shift : {0U, 8U, 16U, 24U})
                        bytes.push_back(static_cast<unsigned char>(word >> shift));
                }
            }
            Keystream keystream(std::to_string(test_seed()));
            keystream.restart(first + static_cast<ShoeNumber>(lane), Shuffle::new_shoe);
            const auto expected = keystream.read(bytes.size()).first(bytes.size());
            CHECK(bytes == std::vector(expected.begin(), expected.end()));
        }
    }
}

TEST_CASE("the shuffle passes a chi-square test of card by position") {
    const int shoes = 26'000 * effort();
    const Setup setup{std::to_string(test_seed()), {.decks = 1}};
    std::array<std::array<int, deck_size>, deck_size> counts{};
    for (int shoe = 1; shoe <= shoes; ++shoe) {
        const auto order = shoe_order(setup, shoe);
        for (std::size_t place = 0; place < order.size(); ++place) {
            ++counts[place][static_cast<std::size_t>(order[place].suit()) * rank_count +
                            static_cast<std::size_t>(order[place].rank()) - 1];
        }
    }
    const double expected = static_cast<double>(shoes) / deck_size;
    double chi_square = 0;
    for (const auto& place : counts) {
        for (const int count : place) chi_square += (count - expected) * (count - expected) / expected;
    }
    // Scaled by 51/52 it has 51² degrees of freedom, so a mean of 2,601 and a standard deviation of 72.
    CHECK_THAT(chi_square * 51 / 52, near(2601, 4 * 72));
}

TEST_CASE("classic reshuffles once 124 cards are used and not at 123") {
    // tests/logs has whole games that reach each count by play.
    const int hits = GENERATE(3, 4);
    Played game("classic", "2 T 2 T 2 2 2 2", std::string(static_cast<std::size_t>(hits), 'h') + "s");
    REQUIRE(game.state.shoe.dealt == static_cast<std::size_t>(4 + hits));
    game.state.shoe.dealt = 120 + static_cast<std::size_t>(hits);
    game.events.clear();
    game.play(StartRound{});
    CHECK(game.events.front().kind == (hits == 4 ? Kind::reshuffle : Kind::round_start));
    CHECK(game.events.front().round == 2);
    CHECK(game.state.shoe.number == (hits == 4 ? 2 : 1));
}

TEST_CASE("a shoe that runs out is refilled and the next round takes the next shoe") {
    std::mt19937_64 random(test_seed());
    Played game({"refill", rules_of("casino decks=1 penetration=95")});
    game.play_randomly(300, random);
    int refills = 0;
    for (auto event = game.events.begin(); event != game.events.end(); ++event) {
        if (!event->refill) continue;
        ++refills;
        CHECK(takes_card(event[1].kind));
        const auto next_round =
            std::find_if(event, game.events.end(), [&](const Event& later) { return later.round > event->round; });
        if (next_round != game.events.end()) CHECK(next_round->shoe == *event->shoe + 1);
    }
    CHECK(refills > 3);
}

TEST_CASE("cards are read as people type them") {
    CHECK(cards_text(pick_cards(parse_cards("as, 10♥ kc\tT♦️ 7 7"), 1)) == "AS TH KC TD 7S 7H");
    for (const char* bad : {"1", "11", "AX", "ASS", "♠", "22"})
        CHECK_THROWS_WITH(parse_cards(bad), mentions("unknown card"));
    CHECK_THROWS_WITH(pick_cards(parse_cards("A A A A A"), 1), mentions("more copies of A"));
    CHECK_THROWS_WITH(pick_cards(parse_cards("AS AS"), 1), mentions("more copies of AS"));
}

TEST_CASE("times are read only in the stored form") {
    CHECK(parse_time("2023-11-14T22:13:20Z") == Timestamp(std::chrono::seconds(1'700'000'000)));
    CHECK(time_text(Timestamp(std::chrono::seconds(-1))) == "1969-12-31T23:59:59Z");
    for (const char* edge : {"0000-01-01T00:00:00Z", "0987-02-28T01:02:03Z", "9999-12-31T23:59:59Z"})
        CHECK(time_text(parse_time(edge).value()) == edge);
    for (const char* bad : {"2023-02-29T00:00:00Z", "2023-11-14T24:00:00Z", "2023-11-14 22:13:20Z",
                            "2023-11-14T22:13:20", "2023-11-14T22:13:60Z", "2023-1-14T22:13:20Z",
                            "2023-11-14T22:13:20Zx", "2023-11-14T22:13:xxZ", "2023-11-14T22:", ""})
        CHECK_FALSE(parse_time(bad));
}

}  // namespace blackjack::test
