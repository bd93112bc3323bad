#include <blackjack/table_api.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

std::vector<TableOffer> tables_in(const std::string& text) {
    const Sandbox sandbox;
    sandbox.write("tables.toml", text);
    return read_tables_file(sandbox / "tables.toml");
}

}  // namespace

TEST_CASE("a house's tables keep their order and their names, and have amounts in chips") {
    const std::string text =
        "[tables.high]\nbase = \"casino\"\nboxes = 3\nbankroll = 10000\nmin_bet = 25\nmax_bet = 1000\n\n"
        "[tables.\"Café A\"]\nbase = \"duel\"\n[tables.empty]\n";
    const auto tables =
        tables_in(GENERATE(false, true) ? text : "\xEF\xBB\xBFOur tables\r\n" + replace_all(text, "\n", "\r\n"));
    REQUIRE(tables.size() == 3);
    CHECK(tables[0].name == "high");
    CHECK(tables[0].rules == rules_of("casino boxes=3"));
    CHECK(tables[0].limits == Limits{one_chip * 10'000, one_chip * 25, one_chip * 1000});
    CHECK(tables[1].name == "Café A");
    CHECK(tables[1].limits == Limits{});
    CHECK(tables[2].rules == preset("classic"));
}

TEST_CASE("a table at which nobody could play is refused with its line") {
    const auto [text, cause] = GENERATE(
        table<std::string, std::string>({{"", "tables"},
                                         {"base = 'casino'\n", "outside any table"},
                                         {"[table.high]\nbase = 'casino'\n", "outside any table"},
                                         {"[tables]\nbase = 'casino'\n", "is no table"},
                                         {"[tables.a]\ndeks = 2\n", "deks"},

                                         {"[tables.a]\nbase = 'casino'\nmin_bet = 2.5\n", "whole chips"},
                                         {"[tables.a]\nbase = 'casino'\nmin_bet = 50\nmax_bet = 10\n", "at table 'a'"},
                                         {"[tables.a]\nbase = 'casino'\nmin_bet = 50\nbankroll = 10\n", "too small"},
                                         {"[tables.a]\n[tables.a]\n", "2"},
                                         {"[tables.\"\\u001b\"]\n", "control"}}));
    CHECK_THROWS_WITH(tables_in(text), mentions("tables.toml") && mentions(cause));
}

}  // namespace blackjack::test
