#include <tuple>

#include <blackjack/files.hpp>

#include "store/files/charts.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

std::string as_utf16(const std::string& ascii) {
    std::string wide = "\xFF\xFE";
    for (const char letter : ascii) wide += {letter, '\0'};
    return wide;
}

/// The same text as editors and spreadsheets save it.
std::vector<std::string> as_people_save(const std::string& clean) {
    return {"\xEF\xBB\xBF" + clean,
            "\xEF\xBB\xBF\xEF\xBB\xBF" + clean,
            "```text\n" + clean + "```\n",
            replace_all(clean, "\n", "\r\n"),
            replace_all(clean, "\n", "\r"),
            replace_all(clean, "\n", " \n\n"),
            "Saved from my table\n\n" + clean,
            clean.substr(0, clean.size() - 1),
            as_utf16(replace_all(clean, "\n", "\r\n"))};
}

std::vector<std::string> as_spreadsheets_save(const std::string& clean) {
    auto forms = as_people_save(clean);
    forms.insert(forms.end(), {replace_all(clean, ",", ";"), replace_all(clean, ",", "\t"),
                               replace_all(clean, "\n", ",extra\n,,,\n"), upper_case(clean), lower_case(clean),
                               "\"" + replace_all(replace_all(clean, ",", "\", \""), "\n", "\"\n\"") + "\""});
    return forms;
}

}  // namespace

TEST_CASE("a log reads the same however it was saved") {
    const Sandbox sandbox;
    const std::string clean = read_file(project_root / "tests/cases/sealed-log.jsonl");
    auto forms = as_people_save(clean);
    forms.insert(forms.end(),
                 {upper_case(replace_all(clean, "true", "@")), replace_all(lower_case(clean), "\"lose\"", "\"loss\"")});
    for (const std::string& form : forms) {
        sandbox.write("game.jsonl", replace_all(replace_all(form, "@", "true"), "FALSE", "false"));
        CHECK_THAT(sandbox.output("blackjack regress game.jsonl; blackjack import game.jsonl"),
                   mentions("21:b34063a22f05"));
    }
}

TEST_CASE("a seed of any script survives UTF-16 in either byte order") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 'é対🂡' --strategy dealer --rounds 300; blackjack export > game.jsonl");
    for (const std::string encoding : {"UTF-16LE", "UTF-16BE"}) {
        sandbox.output(R"({ printf '\xEF\xBB\xBF'; cat game.jsonl; } | iconv -f UTF-8 -t )" + encoding +
                       " > wide.jsonl");
        CHECK(sandbox.output("blackjack replay --json wide.jsonl") == sandbox.read("game.jsonl"));
    }
}

TEST_CASE("rules read the same however they were saved") {
    const Sandbox sandbox;
    const std::string clean = "decks = 2  # fewer\nbase = \"casino\"\nnatural_pays = \"6:5\"\nsurrender = true\n";
    auto forms = as_people_save(clean);
    forms.insert(forms.end(),
                 {"Saved: 2025-03-01 18:30\nThe rules of table 3\n" + clean, "Caf\xE9\n" + clean, upper_case(clean),
                  rules_toml(rules_of("casino decks=2 natural_pays=6:5 surrender=true"))});
    for (const std::string& form : forms) {
        sandbox.write("rules.toml", form);
        CHECK(read_rules_file(sandbox / "rules.toml") == rules_of("casino decks=2 natural_pays=6:5 surrender=true"));
    }
    for (const auto& [bad, cause] : {std::pair{"decks = 2\n\ndeks = 3", "rules.toml:3: unknown rule key 'deks'"},
                                     {"decks = 0", "rules.toml:1: decks cannot be '0'"},
                                     {"decks: 2\nsurrender = true", "rules.toml:1:"},
                                     {"surender: true\ndecks = 2", "rules.toml:1:"},
                                     {"My table\ndeks 2\ndecks = 2", "rules.toml:2:"},
                                     {"natural pay: 6:5\ndecks = 2", "rules.toml:1:"},
                                     {"dubble:\"9-11\"\ndecks = 2", "rules.toml:1:"},
                                     {"decks = 2\ndouble = any", "rules.toml:2:"},
                                     {"hello", "holds no rules"},
                                     {"", "holds no rules"}}) {
        sandbox.write("rules.toml", bad);
        CHECK_THROWS_WITH(read_rules_file(sandbox / "rules.toml"), mentions(cause));
    }
}

TEST_CASE("a plan reads the same however it was saved") {
    const Sandbox sandbox;
    const Rules rules = preset("casino");
    const Strategy published = read_plan_file(project_root / "docs/examples/hi-lo.toml", rules, PlanBets::every_round);
    const std::string clean = read_file(project_root / "tests/cases/hi-lo.toml");
    std::vector<std::string> forms = as_people_save(clean);
    forms.push_back(upper_case(clean));
    forms.push_back("# caf\xE9\n" + replace_all(clean, R"("hi-lo")", "[-1, 1, 1, 1, 1, 1.0, 0, 0, 0, -1]"));
    for (const std::string& form : forms) {
        INFO(printable(form.substr(0, 200)));
        sandbox.write("plan.toml", form);
        const Strategy read = read_plan_file(sandbox / "plan.toml", rules, PlanBets::every_round);
        CHECK(read.plan() == published.plan());
        CHECK(read.bets() == published.bets());
    }
}

TEST_CASE("a chart reads back the same however it was saved") {
    const Sandbox sandbox;
    const Rules rules = rules_of(GENERATE("casino surrender=true hit_soft_17=true", "duel"));
    const Chart chart = best_chart(rules);
    for (const std::string& form : as_spreadsheets_save(chart_csv(chart))) {
        INFO(printable(form.substr(0, 200)));
        sandbox.write("chart.csv", form);
        CHECK(read_chart_file(sandbox / "chart.csv", rules).chart == chart);
    }
    for (const auto& [from, to, cause] : {std::tuple{"hard 5,H", "hard 5,X", "chart.csv:3: hard 5 against"},
                                          {"hard 5,H", "hard 5,P", "chart.csv:3"},
                                          {"hard 5", "hard 4", "has a row already"},
                                          {"hard 5", "# hard 5", "no row for hard 5"}}) {
        sandbox.write("chart.csv", replace_all(chart_csv(chart), from, to));
        CHECK_THROWS_WITH(read_chart_file(sandbox / "chart.csv", rules), mentions(cause));
    }
}

TEST_CASE("hands are checked the same however they were saved") {
    const Sandbox sandbox;
    for (const std::string& form :
         as_spreadsheets_save("player,dealer,outcome\nT 6 K,T,loss\nTs 9h,10 7,win\nT 9,T 6,win\n")) {
        sandbox.write("hands.csv", form);
        const Result result = sandbox.run("blackjack check hands.csv");
        CHECK(result.status == 1);
        CHECK_THAT(result.out,
                   mentions("the dealer stopped early") && mentions("3 hands under classic: 2 sound, 1 faulty"));
    }
}

TEST_CASE("files past the limits are refused") {
    const Sandbox sandbox;
    const std::string start = lines_of(read_file(project_root / "tests/cases/sealed-log.jsonl")).front() + "\n";
    sandbox.write("deep.jsonl", start + "{\"seq\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}");
    sandbox.write("twice.jsonl", start + R"({"seq":2,"round":1,"kind":"shuffle","shoe":2,"shoe":1})");
    sandbox.write("dots.toml", "decks = 1\n" + replace_all(std::string(20'000, 'a'), "a", "a.") + "a = 1");
    sandbox.write("quote.csv", "player,dealer,outcome\n\"T 6" + std::string(1000, '\n'));
    CHECK_THAT(sandbox.run("blackjack verify deep.jsonl").out,
               mentions("deep.jsonl:2") && mentions("nested too deeply"));
    CHECK_THAT(sandbox.run("blackjack verify twice.jsonl").out, mentions("a key stands twice"));
    CHECK_THAT(sandbox.run("blackjack rules dots.toml").err, mentions("dots.toml:2: the line is too long"));
    CHECK_THAT(sandbox.run("blackjack check quote.csv").err, mentions("quote.csv:2: a quotation mark is never closed"));
    for (const std::string command : {"import", "check", "rules", "simulate --strategy"}) {
        CHECK_THAT(sandbox.run("blackjack " + command + " /dev/zero").err, mentions("longer than the limit"));
    }
}

TEST_CASE("the limit on rules and plans counts every byte of the file") {
    const Sandbox sandbox;
    const auto padded = [](const std::string& setting, std::size_t size) {
        return setting + "\n#" + std::string(size - setting.size() - 3, 'x') + "\n";
    };
    sandbox.write("fits.toml", padded("decks = 2", 65'536));
    sandbox.write("notes.toml", padded("decks = 2", 65'537));
    sandbox.write("plan.toml", padded("count = 'ko'", 65'537));
    CHECK_THAT(sandbox.output("iconv -t UTF-16 fits.toml > wide.toml; blackjack rules fits.toml"),
               mentions("decks = 2"));
    for (const std::string call :
         {"rules notes.toml", "rules wide.toml", "simulate --strategy plan.toml", "rules <(yes '')"})
        CHECK_THAT(sandbox.run("blackjack " + call).err, mentions("larger than the limit of 64 KiB"));
}

TEST_CASE("a header may have twenty thousand columns of cards") {
    const Sandbox sandbox;
    CHECK_THAT(sandbox.output(R"(echo "dealer,outcome,$(seq -s, -f card%g 20000)
T 7,win,T,9" | blackjack check --json -)"),
               mentions(R"("ok":true,"rounds":1)"));
}

TEST_CASE("a private key is never shown or stored wherever it is put by mistake") {
    const Sandbox sandbox;
    const std::string secret =
        sandbox.output("blackjack keygen house.pem > /dev/null; sed -n 2p house.pem | cut -c 23-50 | tr -d '\\n'");
    const bool has_inspector = sandbox.run("command -v blackjack-inspector").status == 0;
    for (const std::string call :
         {"blackjack play --house-key \"$(cat house.pem)\"", "blackjack play --house-key=\"$(cat house.pem)\"",
          "blackjack play --house-key $(cat house.pem)", "blackjack play --house-key $(sed -n 2p house.pem)",
          "blackjack play --house-key $(base64 -w0 house.pem)", "blackjack play --seed \"$(cat house.pem)\"",
          "blackjack verify --receipt \"$(cat house.pem)\"", "blackjack keygen \"$(cat house.pem)\"",
          "blackjack check house.pem", "blackjack rules house.pem", "blackjack chart --strategy house.pem",
          "blackjack play --db piped.db --seed 42 < house.pem", "blackjack-inspector \"$(cat house.pem)\""}) {
        if (call.starts_with("blackjack-") && !has_inspector) continue;
        INFO(call);
        const Result result = sandbox.run(call);
        CHECK(result.status == 2);
        CHECK_THAT(lower_case(result.out + result.err),
                   mentions("key") && !mentions(lower_case(secret)) && !mentions("ls0tls1"));
    }
    CHECK(sandbox.output("ls") == "house.pem\npiped.db\n");
    CHECK_THROWS_WITH(HouseKey::read(sandbox.read("house.pem") + ".pem"), !mentions(secret));
    CHECK_THAT(sandbox.run("blackjack play --house-key missing.pem").err, mentions("missing.pem"));
}

TEST_CASE("stored text never reaches a terminal as escape codes") {
    const Sandbox sandbox;
    sandbox.output(R"(blackjack play --strategy dealer --seed $'\e]0;owned\a\xc2\x9b%n{}\'; DROP TABLE events')");
    for (const std::string command :
         {"games", "games --json", "replay", "replay --json", "export", "export --format csv --all-cards"}) {
        const std::string out = replace_all(sandbox.output("blackjack " + command), "\n", "");
        CHECK_THAT(out, mentions("owned") && mentions("%n{}'; DROP"));
        CHECK(printable(out) == out);
    }
}

TEST_CASE("every parser survives mangled input", "[slow]") {
    std::mt19937_64 random(test_seed());
    for (const FuzzTarget& target : fuzz_targets()) {
        INFO(target.name);
        int refused = 0;
        for (int attempt = 0; attempt < 300 * effort(); ++attempt) {
            std::string input = target.seeds[random() % target.seeds.size()];
            for (auto edits = 1 + random() % 4; edits > 0; --edits)
                input[random() % input.size()] =
                    random() % 2 == 0 ? input[random() % input.size()] : static_cast<char>(random());
            INFO(printable(input.substr(0, 1000)));
            refused += target.run(input) ? 0 : 1;
        }
        CHECK(refused > 0);
        if (!target.name.ends_with("rows")) CHECK(target.run(target.seeds.front()));
    }
}

}  // namespace blackjack::test
