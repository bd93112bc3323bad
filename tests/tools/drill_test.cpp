#include <set>

#include <blackjack/drill.hpp>
#include <blackjack/files.hpp>
#include <blackjack/notation.hpp>
#include <blackjack/play_rules.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::string published = R"( --strategy "$ROOT/tests/cases/hi-lo.toml")";

Day day(int number) { return Day(std::chrono::days(number)); }

std::shared_ptr<const Strategy> strategy_for(const std::string& name, const Rules& rules) {
    return choose_yardstick(name).strategy_for(rules);
}

/// A drill over a pipe, so many days after the tests' usual time.
class Sitting {
public:
    Sitting(const Sandbox& sandbox, const std::string& options, int days_later = 0)
        : drill_(fmt::format("TZ=UTC SOURCE_DATE_EPOCH={} exec blackjack drill --json --history history.db {}",
                             1'700'000'000 + days_later * 86'400, options),
                 sandbox.path()) {}

    Json next() { return Json::parse(drill_.read_until("\n")); }
    Json answer(const Json& reply) {
        drill_.send(Json{{"answer", reply}}.dump() + "\n");
        return next();
    }

private:
    Process drill_;
};

Json progress(const Sandbox& sandbox, const std::string& options = "") {
    return Json::parse(sandbox.output("TZ=UTC blackjack drill --progress --json --history history.db " + options));
}

}  // namespace

TEST_CASE("a fact comes back after longer and longer, and after a miss at once") {
    DrillProgress learnt;
    const auto due_after = [&](int today, bool is_right) {
        learnt.add({.day = day(today), .fact = "a", .is_right = is_right});
        return learnt.memory_of("a")->due.time_since_epoch().count();
    };
    CHECK(due_after(0, true) == 4);
    CHECK(due_after(1, true) == 4);  // too early to count
    CHECK(due_after(4, true) == 14);
    CHECK(due_after(18, true) == 48);  // four days late
    CHECK(due_after(48, false) == 48);
    CHECK(due_after(48, false) == 48);
    CHECK(due_after(48, true) == 49);
    CHECK(due_after(49, true) == 52);
    CHECK(due_after(52, true) == 59);  // 2.3 times, no longer 2.5
    CHECK(due_after(5000, true) == 5365);
}

TEST_CASE("a drill asks every fact of a strategy in turn, with cards that fit it, and says why") {
    const auto [rules_text, name] =
        GENERATE(table<std::string, std::string>({{"casino surrender=true", "zen"},
                                                  {"european split_by=rank", "ko"},
                                                  {"casino decks=1 hit_soft_17=true", "dealer"},
                                                  {"duel", "dealer"}}));
    const Rules rules = rules_of(rules_text);
    const auto strategy = strategy_for(name, rules);
    const std::vector<Fact> facts = facts_of(*strategy, rules);
    Drill drill(rules, strategy, {.questions = std::ssize(facts), .seed = "1"}, DrillProgress(), day(0));
    std::set<std::string> asked;
    while (const DrillQuestion* question = drill.question()) {
        INFO(question->fact.name << ": " << question_text(*question));
        const int count = question->count ? question->count->count : 0;
        DrillReply reply = in_chips(strategy->bets().at(count));
        if (question->kind == DrillQuestion::Kind::action) reply = strategy->plan()->choose(question->view, count);
        if (const auto cell = question->fact.cell; cell && cell->first.type != ChartHand::Type::pair)
            CHECK(ChartHand::of(question->view.hand().total()) == cell->first);
        if (question->fact.cell && rules.max_hands > 1)
            CHECK(question->view.legal.contains(Action::split) == is_pair(rules, question->view.hand()));
        if (const auto index = question->fact.index)
            CHECK(strategy->plan()->choose(question->view, index->at) !=
                  strategy->plan()->choose(question->view, index->at - 1));
        asked.insert(question->fact.name);
        const DrillVerdict verdict = drill.answer(reply, {}, day(0));
        CHECK(verdict.is_right());
        CHECK(verdict.again_in == 4);
        CHECK(why_sentences(verdict).at(0).ends_with('.'));
    }
    CHECK(asked.size() == facts.size());
    CHECK(facts.size() > 300);
}

TEST_CASE("a few facts that are always missed do not fill a drill") {
    const Rules rules = preset("casino");
    Drill drill(rules, strategy_for("basic", rules), {.questions = 200, .seed = "1"}, DrillProgress(), day(0));
    std::map<std::string, int> times;
    while (const DrillQuestion* question = drill.question()) {
        ++times[question->fact.name];
        drill.answer(Action::hit, {}, day(0));
    }
    CHECK(times.size() > 30);
    for (const auto& [fact, asked] : times) CHECK(asked < 15);
}

TEST_CASE("a bet may be typed as it is shown, and a count that tells nothing can still be drilled") {
    const Sandbox sandbox;
    sandbox.write("odd.toml", "count = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]\ninsure_at = 3\nbets = { 0 = 1200, 1 = 1300 }");
    const std::string drill = " | blackjack drill --strategy odd.toml --history history.db --seed 1 ";
    CHECK_THAT(sandbox.output("printf '1,200\\n1,200\\n'" + drill + "bets"),
               mentions("Right: 1,200.") && mentions("the answer is 1,300."));
    CHECK_THAT(sandbox.output("echo n" + drill + "indices"), mentions("The index is +3"));
}

TEST_CASE("what was missed comes again in the drill, the next day, and then later") {
    const Sandbox sandbox;
    const Json chart = Json::parse(sandbox.output("blackjack chart --rules casino --json"))["chart"];
    std::string missed;
    Json right;
    {
        Sitting first(sandbox, "pairs --seed 1 --questions 5");
        const Json question = first.next();
        missed = question["message"];
        CHECK(first.answer("insure")["kind"] == "error");
        CHECK(first.next() == question);
        Json verdict = first.answer("double");
        REQUIRE(verdict["right"] == false);
        CHECK_THAT(verdict["why"][0].get<std::string>(), mentions("for each chip, and doubling"));
        right = verdict["right_answer"];
        for (int between = 0; between < 3; ++between) {
            const Json other = first.next();
            const std::string row =
                "pair " +
                std::string(label(static_cast<Rank>(card_from_name(other["cards"][0].get<std::string>())->points())));
            const std::string code = chart[row][std::string(
                label(static_cast<Rank>(card_from_name(other["dealer"][0].get<std::string>())->points())))];
            CHECK(first.answer(code.substr(0, 1))["again_in_days"] == 4);
        }
        CHECK(first.next()["message"] == missed);
        CHECK(first.answer(right)["again_in_days"] == 1);
        CHECK(first.next() == Json{{"kind", "score"}, {"asked", 5}, {"right", 4}});
    }
    CHECK(Sitting(sandbox, "pairs --seed 2").next()["message"] != missed);
    Sitting next_day(sandbox, "pairs --seed 2", 1);
    CHECK(next_day.next()["message"] == missed);
    CHECK(next_day.answer(right)["again_in_days"] == 3);

    const Json shown = progress(sandbox, "pairs");
    CHECK(shown["next_due"] == "2023-11-18");
    CHECK(shown["topics"] ==
          Json::parse(R"([{"topic":"pairs","known":4,"due":0,"unseen":96,"asked":6,"right":5,"missed_in_play":0}])"));
    REQUIRE(shown["days"].size() == 2);
    CHECK(shown["days"][1]["topics"]["pairs"]["right"] == 1);
    CHECK_THAT(sandbox.output("blackjack drill --progress --history history.db"),
               mentions("2023-11-14       5   80.0%       -       -     4/5"));
}

TEST_CASE("a mistake in recorded play is asked first, until it has been answered") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --rules casino --strategy dealer --rounds 50 --seed 1");
    CHECK(progress(sandbox)["days"].empty());
    CHECK(progress(sandbox, "--game 1")["days"][0]["missed_in_play"] > 5);

    sandbox.output("blackjack play --rules casino --set decks=8 --cards 'A 9 7 T' --actions s");
    {
        Sitting drill(sandbox, "--seed 1");
        const Json question = drill.next();
        CHECK(question["message"] == "soft 18 against 9");
        CHECK(question["was_missed"] == true);
        CHECK(drill.answer("hit")["right"] == true);
    }
    CHECK(Sitting(sandbox, "--seed 1").next()["was_missed"] == false);

    // Under a plan it is the index that was missed, or the bet.
    sandbox.output("blackjack play --db counted.db --rules casino --seed 1 --bet 5 --cards '9 4 3 T T' --actions h");
    CHECK(Sitting(sandbox, "bets --db counted.db" + published).next()["was_missed"] == false);
    sandbox.output("blackjack play --db counted.db --resume --bet 7 --strategy basic");
    CHECK(Sitting(sandbox, "bets --db counted.db" + published).next()["was_missed"] == true);
    CHECK_THAT(Sitting(sandbox, "indices --db counted.db" + published).next()["message"].get<std::string>(),
               mentions("12 against 4, at a true count"));
}

TEST_CASE("a drill of the count goes through one shoe") {
    const Sandbox sandbox;
    Sitting drill(sandbox, "count --seed 1 --set decks=2" + published);
    int running = 0;
    int cards = 0;
    int true_counts = 0;
    for (Json question = drill.next(); question["kind"] == "question"; question = drill.next()) {
        if (question["asks"] == "true_count") {
            ++true_counts;
            CHECK(std::abs(question["cards_unseen"].get<int>() - (104 - cards)) <= 13);
            CHECK(drill.answer(static_cast<int>(
                      std::floor(running * 52.0 / question["cards_unseen"].get<int>())))["right"] == true);
            continue;
        }
        for (const Json& card : question["cards"]) {
            const int points = card_from_name(card.get<std::string>())->points();
            running += points == 1 || points == 10 ? -1 : static_cast<int>(points <= 6);
            ++cards;
        }
        CHECK(drill.answer(running)["right"] == true);
    }
    CHECK(cards >= 78);
    CHECK(cards < 95);
    CHECK(true_counts >= 3);
    CHECK_THAT(sandbox.output("echo 9 | blackjack drill count --strategy ko --seed 1 --history history.db"),
               mentions("from -20 on a new shoe") && mentions("It was -20, and"));
}

TEST_CASE("at a terminal a drill takes single keys, and an interrupt loses no answer") {
    const Sandbox sandbox;
    Process drill("NO_COLOR=1 exec blackjack drill hard --seed 1 --history history.db", sandbox.path(),
                  Wiring::terminal);
    CHECK_THAT(drill.read_until("quit  > "), mentions("A drill of basic strategy for casino") && mentions("[h] hit"));
    drill.send("h");
    CHECK_THAT(drill.read_until("quit  > "), mentions("the dealer busts"));
    drill.send("\x03");
    CHECK_THAT(drill.read_to_end(), mentions(" of 1 right"));
    CHECK(drill.wait().status == 0);
    CHECK(progress(sandbox)["days"][0]["asked"] == 1);
}

TEST_CASE("a drill's days are the learner's own, and its answers are kept in the state folder") {
    const Sandbox sandbox;
    const std::string drill = R"(XDG_STATE_HOME=$PWD/state TZ=JST-9 blackjack drill )";
    sandbox.output("echo s | " + drill + "--seed 1");
    CHECK_THAT(sandbox.output(drill + "--progress"), mentions("2023-11-15"));
    CHECK(sandbox.output("sqlite3 state/blackjack/drills/history.db 'SELECT count(*) FROM answers'") == "1\n");
}

TEST_CASE("a drill refuses what it cannot ask, and writes into no other kind of file") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --db games.db --strategy basic; cp games.db before.db; echo notes > notes.txt");
    for (const auto& [call, cause] :
         std::vector<std::pair<std::string, std::string>>{{"splits", "unknown topic 'splits'"},
                                                          {"pairs --rules classic", "has no pairs to learn"},
                                                          {"bets --strategy basic", "needs a plan that counts cards"},
                                                          {"count --rules duel", "is not for play against a rival"},
                                                          {"count hard", "drill it alone"},
                                                          {"--strategy perfect", "cannot be learnt"},
                                                          {"--db gone.db", "gone.db"},
                                                          {"--history games.db", "some other kind of file"},
                                                          {"--history notes.txt", "some other kind of file"},
                                                          {"--history gone/history.db", "no such folder"}}) {
        const Result result = sandbox.run("echo h | blackjack drill " + call);
        INFO(call);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
    }
    CHECK(sandbox.output("cmp games.db before.db && cat notes.txt") == "notes\n");
}

TEST_CASE("an index for a play that the rules forbid is not drilled") {
    const Strategy plan = choose_strategy((project_root / "tests/cases/hi-lo.toml").string(), preset("casino"));
    const auto has_index = [&](const Rules& rules, std::string_view cell) {
        return std::ranges::any_of(facts_of(plan, rules),
                                   [&](const Fact& fact) { return fact.index && fact.name.starts_with(cell); });
    };
    for (const std::string_view cell : {"pair 10", "hard 11"}) {
        CHECK(has_index(preset("casino"), cell));
        CHECK_FALSE(has_index(preset("classic"), cell));
    }
    CHECK(has_index(preset("classic"), "hard 16"));
}

TEST_CASE("every total of the chart is drilled under any rules, by itself or as an index") {
    const Strategy plan = choose_strategy((project_root / "tests/cases/hi-lo.toml").string(), preset("casino"));
    const Rules rules = preset(GENERATE("casino", "classic"));
    const auto cells_of = [&](const Strategy& strategy) {
        std::set<ChartCell> cells;
        for (const Fact& fact : facts_of(strategy, rules)) {
            if (fact.cell && fact.cell->first.type != ChartHand::Type::pair) cells.insert(*fact.cell);
        }
        return cells;
    };
    const std::set<ChartCell> of_basic = cells_of(choose_strategy("basic", rules));
    REQUIRE(of_basic.size() > 200);
    CHECK(std::ranges::includes(cells_of(plan), of_basic));
}

}  // namespace blackjack::test
