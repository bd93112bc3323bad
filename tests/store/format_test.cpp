#include <limits>
#include <set>

#include "store/record/event_json.hpp"
#include "store/record/fields.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {

TEST_CASE("format 1 has the keys and fields that release 1 wrote and no others") {
    std::set<std::string> written;
    for (const Json& event :
         json_lines(Sandbox().output(R"(cat "$ROOT"/tests/logs/{casino,shoe}*.jsonl | grep '^{')"))) {
        if (event["kind"] == "game_start") continue;
        for (const auto& [key, value] : event.items()) written.insert(key);
    }
    std::set<std::string> fields{"seal"};
    for (const FieldDefinition& field : fields_of(Format::one)) fields.emplace(field.name);
    CHECK(fields == written);

    const Json rules = cases("sealed-log.jsonl").front()["rules"];
    const std::vector<RuleValue> keys = rule_values(Rules{}, Format::one);
    CHECK(keys.size() == rules.size());
    for (const RuleValue& key : keys) CHECK(rules.contains(key.key));
    for (const char* name : {"classic", "duel", "casino"}) CHECK(format_of(preset(name)) == Format::one);
}

TEST_CASE("an event is read by the format of its game") {
    const std::string line = R"({"seq":2,"round":1,"kind":"shuffle","shoe":1})";
    CHECK(parse_log_line(line, Format::one, SealsAndTimes::read).unreadable.empty());
    CHECK(parse_log_line(line, Format{0}, SealsAndTimes::read).unreadable == "'kind' cannot be 'shuffle'");
    CHECK(rule_values(Rules{}, Format{0}).empty());
}

TEST_CASE("a setup is written as another JSON library writes it, and read back") {
    Setup setup{"first", preset("casino")};
    const std::string first = canonical_setup(setup);
    REQUIRE(*parse_canonical_setup(first) == setup);
    for (const char* seed : {"plain", "♠", "\"\\\n", R"("seed":"")", "1970-01-01T00:00:00Z"}) {
        setup.seed = seed;
        const Event start{
            .seq = 1, .at = Timestamp(std::chrono::days(9)), .setup = std::make_shared<const Setup>(setup)};
        std::string line;
        append_canonical_line(line, start);
        CHECK(line == Json::parse(log_line({start})).dump() + "\n");
        CHECK(*parse_canonical_setup(canonical_setup(setup)) == setup);
    }
    for (const std::string& bad : {std::string(), std::string(257, 'x'), std::string("\xFF"), std::string(R"(\u0041)"),
                                   std::string(R"(a","seed":"b)")})
        CHECK_THROWS_AS(parse_canonical_setup(replace_all(first, "first", bad)), Damage);
}

TEST_CASE("the fast writer for seals agrees with the JSON library on the widest event") {
    constexpr std::int64_t widest = std::numeric_limits<std::int64_t>::min();
    const Event event{widest,
                      widest,
                      Kind::round_start,
                      Seat::player,
                      std::numeric_limits<int>::min(),
                      Card(),
                      true,
                      widest,
                      true,
                      Money{widest},
                      Timestamp{},
                      Outcome::push,
                      Reason::dealer_bust,
                      Money{widest},
                      nullptr,
                      std::numeric_limits<int>::min(),
                      std::vector<Money>(most_boxes, Money{widest}),
                      std::string(128, '\1'),
                      HouseSecret{}};
    std::string line;
    append_canonical_line(line, event);
    CHECK(line == Json::parse(log_line({event})).dump() + "\n");
    CHECK(Json::parse(line).size() == fields_of(newest_format).size());
}

}  // namespace blackjack::test
