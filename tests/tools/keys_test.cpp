// At a terminal a key alone acts, and a word or a function key does what it says or nothing.
#include <chrono>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

/// A person at their first decision.
class Person {
public:
    explicit Person(const std::string& options)
        : game_("NO_COLOR=1 exec blackjack play --rules casino --bet 1 " + options, sandbox_.path(), Wiring::terminal) {
        game_.read_until("quit  > ");
    }

    /// Gives what is shown up to the next prompt, or the given text.
    std::string types(const std::string& keys, const std::string& until = "> ") {
        game_.send(keys);
        return game_.read_until(until);
    }

    std::string actions() const {
        return Json::parse(lines_of(sandbox_.output("blackjack find --json round:1")).at(0))["actions"];
    }

    Process& game() { return game_; }

private:
    Sandbox sandbox_;
    Process game_;
};

}  // namespace

TEST_CASE("an action's word does what it says") {
    const auto [word, letter] = GENERATE(table<std::string, std::string>({{"split", "p"},
                                                                          {"surrender", "r"},
                                                                          {"stand", "s"},
                                                                          {"Double", "d"},
                                                                          {"hit", "h"},
                                                                          {"hx\x7fit", "h"},
                                                                          {"s", "s"}}));
    Person person("--set surrender=true --cards '8 9 8 T 2 2'");
    CHECK_THAT(person.types(word + "\n"), !mentions("Round 2"));
    CHECK(person.actions() == letter);
}

TEST_CASE("an s that may begin split waits however slow the typist") {
    Person person("--cards '8 9 8 T 2 2'");
    person.types("s", "(Enter)");
    person.types("p", "(Enter)");
    CHECK(person.actions().empty());
    person.types("lit\n");
    CHECK(person.actions() == "p");
}

TEST_CASE("any other word does nothing") {
    Person person("--cards 'T 9 6 T'");
    for (const std::string word : {"split", "surrender", "decline", "hint", "damn", "shoe", "hh", "éh"})
        CHECK_THAT(person.types(word + "\n"), mentions("cannot ") || mentions("not an action"));
    CHECK_THAT(person.types("help\n"), mentions("What each action wins"));
    CHECK(person.actions().empty());
    CHECK_THAT(person.types("quit\n", "Receipt"), mentions("is open"));
}

TEST_CASE("a function key does nothing on any terminal") {
    Person person("--cards '5 9 6 T'");
    // F4 on the Linux console and in xterm, with Ctrl; Alt with Left, and with d; Home; Shift and F11 in rxvt.
    for (const std::string key : {"\x1b[[D", "\x1bOS", "\x1b[1;5S", "\x1b\x1b[D", "\033d", "\x1b[H", "\x1b[23$"})
        CHECK_THAT(person.types(key + "?"), mentions("What each action wins"));

    person.game().send("\x1b[[");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // a slow line
    CHECK_THAT(person.types("D?"), mentions("What each action wins"));
    CHECK(person.actions().empty());
}

TEST_CASE("the rest of a word whose first letter has acted does nothing and from then on every key waits") {
    Person person("--cards '8 6 8 T T 3'");
    person.types("p");
    person.types("s");
    person.types("t", "(Enter)");
    person.types("and", "(Enter)");
    CHECK_THAT(person.types("\n"), mentions("'tand' is not an action"));
    CHECK(person.actions() == "ps");
    person.types("s", "(Enter)");
    person.types("tand\n", "Enter deals again");
    CHECK_THAT(person.types("deal\n?", "h  hit: take a card"), !mentions("Round 2"));
    person.types(" ", "Round 2");
}

}  // namespace blackjack::test
