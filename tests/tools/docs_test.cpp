// Holds the schemas, the examples and the manuals to the programs.
#include <regex>

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/games.hpp"

namespace blackjack::test {
namespace {

std::string validate(const std::string& schema) {
    return fmt::format(R"( | {} "$ROOT/tests/scripts/validate.py" {}.schema.json)", python_with("jsonschema"), schema);
}

std::vector<std::string> all_matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), std::sregex_token_iterator()};
}

}  // namespace

TEST_CASE("real output is valid under the schemas and spoiled output is not", "[slow]") {
    const Sandbox sandbox;
    const std::string logs =
        R"(cat "$ROOT"/tests/fixtures/format-1/excerpt.jsonl "$ROOT"/tests/logs/{casino,duel,shoe}*.jsonl)";
    const std::string bot =
        R"(printf '%s\n' x 5 n p x h s s 1 | blackjack play --json --seed 1 --rules casino --bet ask --cards '8 A 8 5 2 3 4')";
    const std::string boxes = R"(cat "$ROOT"/tests/logs/{boxes,charlie,original}*.jsonl)";
    const std::string bot_at_boxes =
        R"(printf '%s\n' 1,0,2 h s s 1 | blackjack play --json --seed 1 --rules european --set boxes=3 --bet ask)";
    const std::string rules = "for rules in classic duel casino european; do blackjack rules $rules --json; done";
    const std::string replies =
        R"(printf '%s\n' '{"action":"hit"}' '{"bet":25}' '{"bet":[10,0,5]}' '{"client_seed":"x"}' '{"action":"leave"}')";
    const std::string conform_cases = "blackjack conform --list --rules european | awk 'NR % 50 == 0'";
    const std::string other = R"(python3 "$ROOT/tests/scripts/other_blackjack.py" )";
    const std::string known =
        "blackjack conform --known known --update -- " + other + "two-busts-push >&2; grep '^{' known";
    const std::string fair = R"(cat "$ROOT/tests/cases/fair/game.jsonl")";
    const std::string moves = R"(cat "$ROOT"/tests/cases/{moves,limits}/*.jsonl)";
    const std::string limited_bot =
        "echo 9 | blackjack play --json --seed 1 --rules casino --set natural_pays=7:5 --set double=8-11 --bet ask "
        "--bankroll 9 --min-bet 9 --label x --box 1";
    const std::string as_json = " | " + python_with("tomllib") +
                                " -c 'import json, sys, tomllib; print(json.dumps(tomllib.load(sys.stdin.buffer)))'";
    const std::string plan = R"(cat "$ROOT/docs/examples/hi-lo.toml")" + as_json;
    const std::string best_plan =
        "blackjack plan --count ko --set surrender=true --indices all --rounds 1000 2> figures" + as_json;
    const std::string coached =
        R"(blackjack play --json --coach --rules casino --strategy basic --against "$ROOT/docs/examples/hi-lo.toml")";
    const std::string drills =
        R"(for kind in hard indices bets count; do printf '%s\n' x h n 1 1 1 1 1 | blackjack drill $kind --json --seed 1 --history history.db; done)";
    sandbox.output(write_example_key);
    const std::string fair_bot =
        R"(printf '%s\n' '{"client_seed":"x"}' s s | blackjack play --json --house-key house.pem --rounds 1)";
    for (const auto& [source, schema, spoiling] : std::initializer_list<std::array<std::string, 3>>{
             {logs, "log-line", "s/\"card\":\"T/\"card\":\"10/"},
             {bot, "bot-output", "s/\"face_down/\"card\":\"AS\",&/"},
             {boxes, "log-line", R"(s/"box":3/"box":8/)"},
             {boxes, "log-line", R"(s/"format":2/"format":1/)"},
             {bot_at_boxes, "bot-output", R"(s/"new_shoe":true/"new_shoe":1/)"},
             {fair, "log-line", R"(s/"salt"/"seed":"x",&/)"},
             {fair, "log-line", R"(s/"secret":"./"secret":"/)"},
             {moves, "log-line", R"(s/"format":3/"format":2/)"},
             {moves, "log-line", R"(s/draw16/fy16/)"},
             {moves, "log-line", R"(s/"peek":"ace"/"peek":"ten"/)"},
             {limited_bot, "bot-output", R"(s/7:5/14:10/)"},
             {limited_bot, "bot-output", R"(s/"min_bet":900/"min_bet":950/)"},
             {fair_bot, "bot-output", R"(s/"signed_receipt":"/&x/)"},
             {conform_cases, "conform-case", R"(s/"boxes":1/"boxes":2/)"},
             {conform_cases + " | " + other + "all-parts", "conform-answer", "s/net/gain/"},
             {conform_cases + " | " + other + "skips-splits", "conform-answer", "s/skip/pass/"},
             {known, "conform-known", "s/theirs/ours/"},
             {rules, "rules", R"(s/"charlie":0/"charlie":4/)"},
             {rules, "rules", "s/\"decks\":6/\"decks\":9/"},
             {plan, "plan", "s/below/under/"},
             {best_plan, "plan", "s/running/walking/"},
             {coached, "bot-output", R"(s/"right"/"good"/)"},
             {drills, "drill-output", "s/right_answer/wanted/"},
             {replies, "bot-input", R"(s/"x"/"\\u0000"/)"},
             {replies, "bot-input", "s/25/0/"}}) {
        INFO(schema);
        CHECK_NOTHROW(sandbox.output(source + validate(schema)));
        CHECK_THAT(sandbox.run(source + " | sed '" + spoiling + "'" + validate(schema)).err,
                   mentions("ValidationError"));
    }
}

TEST_CASE("a stranger's script checks our logs from the documented format alone") {
    const Sandbox sandbox;
    const std::string check = "python3 \"$ROOT/docs/examples/check_log.py\" ";
    sandbox.output(
        R"(blackjack play --seed $'é\t"\\\x7f\x01' --rules casino --set decks=1 --set penetration=95 --cards 'A K' --strategy basic --rounds 300
                      blackjack export > game.jsonl; grep -q refill game.jsonl)");
    CHECK_THAT(sandbox.output(check + "game.jsonl"), mentions("cards and seals hold"));
    CHECK_THAT(sandbox.run("sed -i '4s/AS/AH/' game.jsonl; " + check + "game.jsonl").err,
               mentions("event 4: wrong card"));
    CHECK_THAT(sandbox.run("blackjack play --json --strategy dealer > shown; " + check + "shown").err,
               mentions("the seed is missing"));
}

TEST_CASE("a stranger's script checks a fair game too") {
    const Sandbox sandbox;
    const std::string check = R"( > log; python3 "$ROOT/docs/examples/check_log.py" log)";
    const std::string game = R"( "$ROOT/tests/cases/fair/game.jsonl")";
    CHECK_THAT(sandbox.output("cat" + game + check), mentions("shoe 4 are not yet proved") && mentions(example_house));
    CHECK_THAT(sandbox.run("sed '9s/2D/2H/'" + game + check).err, mentions("event 9: wrong card"));
    CHECK_THAT(sandbox.run("sed '31s/38ed/38ee/'" + game + check).err, mentions("event 31: wrong or missing secret"));
    CHECK_THAT(sandbox.run("sed '12s/5527/5528/'" + game + check).err,
               mentions("event 12: wrong or missing signature"));

    sandbox.output(std::string(write_example_key) +
                   "blackjack play --house-key house.pem --rules casino --set decks=1 --set penetration=95 --set "
                   "boxes=2 --strategy basic --rounds 60");
    CHECK_THAT(sandbox.output("blackjack export | tee >(grep -c refill > refills)" + check),
               mentions("cards and seals hold") && !mentions("not yet"));
    CHECK(sandbox.read("refills") != "0\n");
    CHECK_THAT(
        sandbox.output("blackjack play --house-key house.pem --json --coach --strategy dealer --rounds 20" + check),
        mentions("cards and seals hold"));
    CHECK_THAT(sandbox.read("log"), mentions(R"("kind":"grade")"));
}

TEST_CASE("a stranger's script checks the moves of another implementation and finds all but a wrong payout") {
    const Sandbox sandbox;
    const std::string check = R"(python3 "$ROOT/docs/examples/check_log.py" )";
    CHECK(sandbox.output(R"(for log in "$ROOT"/tests/cases/{moves,limits}/*.jsonl; do )" + check +
                         R"("$log" || exit; done | grep -c 'seals hold')") == "10\n");
    for (const auto& [file, fault] : {std::pair("another-card", "wrong card"),
                                      {"natural-after-the-look", "wrong card"},
                                      {"choice-not-signed", "did not sign"},
                                      {"second-signature", "did not sign"}})
        CHECK_THAT(sandbox.run(check + R"("$ROOT"/tests/cases/moves/false/)" + file + ".jsonl").err, mentions(fault));
    CHECK_THAT(
        sandbox.run(R"(sed '8s/"0a68/"0A68/' "$ROOT/tests/cases/moves/casino.jsonl" > log; )" + check + "log").err,
        mentions("event 8: wrong or missing secret"));
}

TEST_CASE("the distrustful player of release 2 runs as it is") {
    const Sandbox sandbox;
    const std::string flags = GENERATE("", "--rules casino --bet ask");
    CHECK_THAT(
        sandbox.output(fmt::format(
            R"({}python3 "$ROOT/tests/fixtures/format-2/fair_player.py" {} log blackjack play --json --house-key house.pem {})",
            write_example_key, example_house, flags)),
        mentions("rounds proved"));
}

TEST_CASE("the example of a distrustful player proves an honest house and catches the others") {
    const Sandbox sandbox;
    sandbox.output(std::string(write_example_key) + "blackjack keygen other.pem");
    const auto against = [&](const std::string& house) {
        sandbox.write("house.sh", house);
        return sandbox.run(fmt::format(
            R"(rm -f log; python3 "$ROOT/docs/examples/fair_player.py" {} log bash house.sh)", example_house));
    };
    const std::string honest = "blackjack play --json --rules casino --house-key house.pem --bet ask";
    CHECK_THAT(against(honest + " --min-bet 5").out, mentions("10 rounds proved"));
    CHECK(sandbox.output("blackjack verify log --json | grep -c '\"moves_with_old_seed\":0'") == "1\n");
    for (const char* table : {" --set boxes=3", " --set betting=false"})
        CHECK_THAT(against(honest + table).out, mentions("10 rounds proved") && !mentions("could foresee"));
    CHECK_THAT(against(replace_all(honest, " --bet ask", "")).out,
               mentions("rounds proved") && mentions("could foresee"));
    CHECK_THAT(against(replace_all(honest, "house.pem", "other.pem")).err, mentions("another house"));
    CHECK_THAT(against(honest + R"( < <(sed -u 's/seed": "/&x/'))").err, mentions("did not use my client seed"));
    CHECK_THAT(against(honest + " < <(sed -u 's/hit/stand/; s/decline/insure/')").err, mentions("not mine"));
    CHECK_THAT(against(honest + R"( < <(sed -u 's/"bet": 1/"bet": 2/'))").err, mentions("not mine"));
}

TEST_CASE("the commands that the README and the docs show all run, and print what is shown") {
    const Sandbox outside;
    const bool has_inspector = outside.run("command -v blackjack-inspector").status == 0;
    std::optional<Display> display;
    if (has_inspector) display.emplace(outside);
    for (const std::string& page : lines_of(outside.output(R"(ls "$ROOT"/README.md "$ROOT"/docs/*.md)"))) {
        // ./run has built what it would.
        const Sandbox sandbox;
        sandbox.write("run", fmt::format("case $1 in inspect) {} ;; *) blackjack \"$@\" ;; esac\n",
                                         has_inspector ? "blackjack-inspector --screenshot shot.png" : ""));
        sandbox.output(R"(chmod +x run; mkdir -p tests/logs; ln -s "$ROOT/docs" docs)");
        const std::string script = R"(python3 "$ROOT/tests/scripts/run_examples.py" ')" + page + "'";
        INFO(page);
        const Result result =
            sandbox.run("unset SOURCE_DATE_EPOCH\n" + (display ? display->on_display(script) : script));
        INFO(result.err);
        CHECK(result.status == 0);
        if (page.ends_with("README.md")) CHECK(lines_of(result.out).size() > 5);
    }
}

TEST_CASE("the docs show the example programs as they are") {
    CHECK_THAT(read_file(project_root / "docs/embedding.md"),
               mentions(read_file(project_root / "docs/examples/embed/one_round.cpp")));
    CHECK_THAT(read_file(project_root / "docs/other-programs.md"),
               mentions(read_file(project_root / "docs/examples/conform/adapter.py")));
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
    const Sandbox sandbox;
    for (const std::string& page : lines_of(sandbox.output(R"(ls "$ROOT"/*.md "$ROOT"/docs/*.md)"))) {
        for (const std::string& link : all_matches(read_file(page), R"(\]\(([^) ]+)\))")) {
            INFO(page << ": " << link);
            const std::size_t hash = link.find('#');
            const auto file = hash == 0 ? std::filesystem::path(page)
                                        : std::filesystem::path(page).replace_filename(link.substr(0, hash));
            CHECK(std::filesystem::exists(file));
            if (hash == std::string::npos) continue;
            CHECK_THAT(
                sandbox.output(fmt::format("sed -n 's/^##* //p' '{}' | tr 'A-Z ' a-z- | tr -d '`?,'", file.string())),
                mentions("\n" + link.substr(hash + 1) + "\n"));
        }
    }
}

TEST_CASE("without apt the run script names what is missing and keeps off standard output") {
    const Sandbox sandbox;
    sandbox.write("dpkg-query", "#!/bin/sh\n[ \"$3\" = libcli11-dev ] || echo installed\n");
    const Result result = sandbox.run(
        R"sh(chmod +x dpkg-query; ln -s "$(command -v dirname)" "$(command -v bash)" .; PATH=$PWD "$ROOT/run" play)sh");
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions("names: libcli11-dev\n"));
}

TEST_CASE("every command and flag has help with examples and is in the manual") {
    const Sandbox sandbox;
    const std::string manual = replace_all(read_file(project_root / "docs/blackjack.6"), "\\-", "-");
    const auto commands = all_commands();
    CHECK(commands.size() == 22);
    for (const std::string& command : commands) {
        const std::string own_help = sandbox.output("blackjack " + command + " --help");
        CHECK_THAT(own_help, mentions("Examples:\n  blackjack " + command));
        CHECK_THAT(manual, mentions(".B " + command));
        for (const std::string& flag : all_matches(own_help, "(--[a-z-]+)")) CHECK_THAT(manual, mentions(flag));
    }
    const std::string servers_help = sandbox.output("blackjack-server --help");
    for (const std::string& flag : all_matches(servers_help, "\n +(--[a-z-]+) +[A-Z]")) {
        CHECK_THAT(manual, mentions(flag));
        if (flag != "--version") CHECK_THAT(read_file(project_root / "docs/server.md"), mentions(flag));
    }
    CHECK_THAT(sandbox.output("blackjack --version"), mentions("blackjack 3."));
}

TEST_CASE("the help lists the commands by job, and a check that is given another's file names that one") {
    const Sandbox sandbox;
    CHECK(sandbox.output(R"(blackjack --help | sed -n '/^Check:/,/^$/s/^  \([a-z]*\) .*?.*/\1/p')") ==
          "verify\nstats\ndiff\nregress\nconform\ncheck\n");
    sandbox.output("blackjack play --strategy basic; blackjack export > log; blackjack export --format csv > hands");
    for (const std::string record : {"log", "blackjack.db"})
        CHECK_THAT(sandbox.run("blackjack check " + record).err, mentions("`blackjack verify` checks that"));
    CHECK_THAT(sandbox.run("blackjack verify hands").err, mentions("`blackjack check` reads"));
}

}  // namespace blackjack::test
