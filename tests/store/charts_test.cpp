// Charts as people write them.
#include "store/files/charts.hpp"

#include <blackjack/files.hpp>
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

const std::filesystem::path folder = project_root / "tests/cases/charts";

Chart chart_in(const std::string& text, std::string_view rules = "casino") {
    const Sandbox sandbox;
    sandbox.write("chart.txt", text);
    return read_chart_file(sandbox / "chart.txt", rules_of(rules)).chart;
}

std::string cell(const Chart& chart, std::string_view row, std::string_view column) {
    return advice_code(chart.advice_for(parse_rows(row, {}).at(0), parse_column(column, Opponent::dealer).value()));
}

std::string rows_text(std::string_view label, RowContext context = {}) {
    const std::vector<ChartHand> rows = parse_rows(label, context);
    return rows.empty() ? "" : row_label(rows.front()) + (rows.size() > 1 ? " to " + row_label(rows.back()) : "");
}

bool plays_as_the_twin(const Chart& chart) {
    return differences(chart, chart_in(read_file(folder / "twin.csv")), preset("casino")).empty();
}

}  // namespace

TEST_CASE("charts in other layouts play as their twin does") {
    const std::string file =
        GENERATE("twin.csv", "glued.csv", "word-columns.csv", "ace-11.csv", "prefix-short.csv", "ranges.csv",
                 "long.csv", "spaces-yn.txt", "deep-in-readme.md", "total-and-cards.tsv", "nested.json");
    INFO(file);
    CHECK(plays_as_the_twin(chart_in(read_file(folder / file))));
    CHECK(Json::parse(Sandbox().output("blackjack simulate --rules casino --rounds 20000 --seed 1 --json --strategy " +
                                       shell_word((folder / file).string())))["net"] == -14300);
}

TEST_CASE("a chart is the same without a corner or quotes and with columns beside it") {
    const std::string ranges = read_file(folder / "ranges.csv");
    const std::string twin = read_file(folder / "twin.csv");
    const std::string in_two_columns = replace_all(replace_all(twin, " ", ","), "hand,", "type,total,");
    for (const std::string& text :
         {ranges.substr(1), replace_all(ranges, "\"", ""), in_two_columns, replace_all(twin, ",", "   "),
          "Dealer hits soft 17, late surrender\n,Dealer's up card\n" + ranges + "\nKey\nH,Hit\nST,Stand\n",
          replace_all(read_file(folder / "long.csv"), "player_group", "Type")}) {
        INFO(text.substr(0, 200));
        CHECK(plays_as_the_twin(chart_in(text)));
    }
}

TEST_CASE("a chart is found among a README's other headings and tables") {
    const std::string others = R"(
## Splitting

Pairs are split, as a rule.

## Counting

| card | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | A |
|---|---|---|---|---|---|---|---|---|---|---|
| Hi-Lo | +1 | +1 | +1 | +1 | +1 | 0 | 0 | 0 | -1 | -1 |
| busts in 100 | 35 | 37 | 40 | 42 | 42 | 26 | 24 | 23 | 21 | 12 |
| 16 | -0.29 | -0.25 | -0.21 | -0.17 | -0.15 | -0.41 | -0.46 | -0.51 | -0.54 | -0.52 |

| total | what the dealer does | runs | seed | wins | losses |
|---|---|---|---|---|---|
| 16 | Hit | 1000 | 1 | 430 | 480 |

| Hand | Dealer | Index | Action |
|-|-|-|-|
| 16 | 10 | +0 | Stand |

```json
{"decks": 6}
```
)";
    const std::string readme = replace_all(read_file(folder / "deep-in-readme.md"), "| hard ", "| ");
    CHECK(plays_as_the_twin(chart_in(others + readme + others)));
    CHECK_THROWS_WITH(chart_in(others + replace_all(readme, "| 13 | S", "| 13 | ?")), mentions("cannot be '?'"));
    // A rule that is drawn across a table does not end it.
    CHECK(plays_as_the_twin(chart_in(replace_all(readme, "| pair 2 ", "|-----|\n| pair 2 "))));
}

TEST_CASE("a table of pairs or surrenders is read or refused, and never passed over") {
    const std::string readme = read_file(folder / "deep-in-readme.md");
    for (const std::string table :
         {"| Hand | 9 | 10 | A |\n|---|---|---|---|\n| 16 | Y | Y | Y |\n| 15 | N | Y | N |\n",
          "| Hand | Dealer | Action |\n|-|-|-|\n| 16 | A | SUR |\n| 15 | 10 | SUR |\n",
          ",10,A (11)\n15,R,\n16,R,R\n"}) {
        INFO(table);
        const Chart chart = chart_in(readme + "\n## Surrender\n\n" + table);
        CHECK(cell(chart, "16", "A") == "Rh");
        CHECK(cell(chart, "15", "10") == "Rh");
        CHECK(cell(chart, "15", "A") == "H");
    }
    const std::string totals = readme.substr(0, readme.find("| pair 2"));
    for (const char* table : {"## Surrender\n| Hand | Against |\n|---|---|\n| 16 | 9, 10, A |\n",
                              "## Pairs\n| Pair | Split |\n|---|---|\n| 8,8 | always |\n",
                              "pair;two to six;seven;eight;nine\n8,8;P;P;P;P\n"}) {
        INFO(table);
        CHECK_THROWS_WITH(chart_in(totals + "\n" + table), mentions("does not fit any header"));
    }
}

TEST_CASE("a chart in JSON may be nested or flat or a list of rows or of cells") {
    const Json nested = Json::parse(read_file(folder / "nested.json"));
    Json flat;
    Json rows;
    Json cells;
    for (const auto& [kind, table] : nested.items()) {
        for (const auto& [hand, row] : table.items()) {
            flat[kind + " " + hand] = row;
            rows.emplace_back(row).update({{"type", kind}, {"hand", hand}});
            for (const auto& [up, action] : row.items())
                cells.push_back({{"handType", kind}, {"playerHand", hand}, {"dealerCard", up}, {"action", action}});
        }
    }
    const Json wrapped{
        {"name", "mine"},
        {"rules", {{"decks", 6}, {"surrender", false}, {"h17", false}, {"soft17", "hit"}}},
        {"tables", {{"hardTotals", nested["hard"]}, {"soft_totals", nested["soft"]}, {"Pairs", nested["pairs"]}}}};
    for (const Json& chart : {flat, rows, cells, wrapped}) {
        INFO(chart.dump().substr(0, 200));
        CHECK(plays_as_the_twin(chart_in(chart.dump())));
        CHECK(plays_as_the_twin(chart_in("My chart\n```json\n" + chart.dump(2) + "\n```\n")));
    }

    const auto changed = [&](const char* place, const Json& value) {
        Json chart = nested;
        chart[Json::json_pointer(place)] = value;
        return chart.dump();
    };
    CHECK(plays_as_the_twin(chart_in(changed("/hard/16/note", "the worst hand"))));
    CHECK(cell(chart_in(changed("/surrender", {{"16", {{"10", true}}}})), "16", "10") == "Rh");
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {changed("/pairs/8", Json::array({"P", "P"})), "under '8' is not labelled by up card"},
             {changed("/pairs", Json::parse(R"([["P", "P"]])")), "under 'pairs' is not labelled by up card"},
             {changed("/pairs/8", "P"), "under '8' is not labelled by up card"},
             {changed("/hard/13/2", 1), "chart.txt: hard 13 against 2 cannot be '1'"},
             {R"({"2": {"11": "D", "12": "H"}})", "with the player's hand outside"},
             {replace_all(nested.dump(), "}}}", "},}}"), "it begins as JSON, but is not"}})
        CHECK_THROWS_WITH(chart_in(text), mentions(cause));
}

TEST_CASE("a file that is no chart is told what it is and not that it lacks a row") {
    const std::string header = "hand,2,3,4,5,6,7,8,9,10,A\n";
    const std::string twin = read_file(folder / "twin.csv");
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {read_file(folder / "indices.csv"), "a table of index plays, and no chart: those belong in a plan"},
             {"hand,dealer,true count,action\n16,10,0,S\n15,10,4,S\n", "index plays"},
             {"16 v T;+0;stand\n", "index plays"},
             {header + "16,,,,,,,,+5,0,\n", "index plays"},
             {read_file(project_root / "tests/cases/hands/card-columns.csv"), "hands that were played"},
             {"true_count,hand,total,dealer_total,action,round_net\n1,1,16,10,hit,-1\n", "hands that were played"},
             {header + "12,+3,+2,0,-2,-1,,,,,\n", "index plays"},
             {read_file(project_root / "tests/cases/hands/possessive-titles.csv"), "hands that were played"},
             {read_file(project_root / "tests/cases/hands/lists.csv"), "hands that were played"},
             {read_file(project_root / "tests/logs/casino-surrender.jsonl"), "a record of play"},
             {header, "found no chart"},
             {header + "busts,35%,37%,40%,42%,42%,26%,24%,23%,21%,12%\n", "found no chart"},
             {"player,dealer,action\n", "found no chart"},
             {R"({"decks": 6})", "found no chart"},
             {header + "16,S,S,S,S,S,H,H,H,H,H\n", "no whole chart: it has only 1 hand"},
             {header + twin.substr(twin.find("soft ")), "no whole chart: it has no hard totals"},
             {std::string(2 << 20, '\n') + twin, "the limit of 1 MiB"}})
        CHECK_THROWS_WITH(chart_in(text), mentions(cause));
}

TEST_CASE("a workbook is told to be saved as CSV") {
    const Sandbox sandbox;
    sandbox.write("old.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
    sandbox.output("mkdir xl; echo '<workbook/>' > xl/workbook.xml; python3 -m zipfile -c new.xlsx xl");
    for (const std::string call : {"chart --strategy old.xls", "chart --strategy new.xlsx", "check new.xlsx"}) {
        const Result result = sandbox.run("blackjack " + call);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("workbook") && mentions("as CSV"));
    }
}

TEST_CASE("a row for each cell may have flags and name a pair by its total") {
    const Chart twin = chart_in(read_file(folder / "twin.csv"));
    std::string text = "player_sum,is_soft,is_pair,dealer_upcard,best_action\n";
    for (const ChartHand row : twin.rows()) {
        const bool is_pair = row.type == ChartHand::Type::pair;
        for (const ChartHand column : Chart::columns(Opponent::dealer))
            text += fmt::format("{},{},{},{},{}\n", row.value * (is_pair ? 2 : 1), row.type == ChartHand::Type::soft,
                                int{is_pair}, column.value, advice_code(*twin.at(row, column)));
    }
    CHECK(chart_in(text) == twin);
    CHECK(chart_in(replace_all(text, "\n22,false,1,", "\n12,true,1,")) == twin);
}

TEST_CASE("several tables are read by their headings and by the rules") {
    const std::string text = read_file(folder / "three-tables.tsv");
    const Chart chart = chart_in(text);
    CHECK(cell(chart, "66", "2") == "P");
    CHECK(cell(chart_in(text, "casino double_after_split=false"), "66", "2") == "H");
    CHECK(cell(chart, "55", "9") == "Dh");
    CHECK(cell(chart, "16", "A") == "Rh");
    CHECK(cell(chart, "4", "6") == "H");
    CHECK(cell(chart, "20", "6") == "S");

    const Chart with_surrender = chart_in(
        text +
        "\nLATE SURRENDER\n\t2\t3\t4\t5\t6\t7\t8\t9\t10\tA\n17\t\t\t\t\t\t\t\t\t\tSUR\n8,8\t\t\t\t\t\t\t\t\tN\tY\n");
    CHECK(cell(with_surrender, "17", "A") == "Rs");
    CHECK(cell(with_surrender, "88", "A") == "Rp");
    CHECK(cell(with_surrender, "88", "10") == "P");
}

TEST_CASE("the hard totals may come last and have no heading") {
    const std::string twin = read_file(folder / "twin.csv");
    const std::string header = twin.substr(twin.find(','), twin.find('\n') + 1 - twin.find(','));
    const std::size_t soft = twin.find("soft ");
    const std::string hard = twin.substr(0, soft);
    CHECK(plays_as_the_twin(chart_in("Pair" + header + twin.substr(soft) + replace_all(hard, "hard ", ""))));
}

TEST_CASE("labels and cells are read in every usual spelling") {
    for (const auto& [label, rows] :
         std::initializer_list<std::pair<const char*, const char*>>{{"11", "hard 11"},
                                                                    {"Hard 16", "hard 16"},
                                                                    {"16 hard", "hard 16"},
                                                                    {"16h", "hard 16"},
                                                                    {"18s", "soft 18"},
                                                                    {"**A-7**", "soft 18"},
                                                                    {"7,A", "soft 18"},
                                                                    {"AK", "soft 21"},
                                                                    {"8-8", "pair 8"},
                                                                    {"J,Q", "pair 10"},
                                                                    {"Aces", "pair A"},
                                                                    {"8s", "pair 8"},
                                                                    {"22", "pair 2"},
                                                                    {"5–8", "hard 5 to hard 8"},
                                                                    {"17+", "hard 17 to hard 21"},
                                                                    {"8 or less", "hard 2 to hard 8"},
                                                                    {"<9", "hard 2 to hard 8"},
                                                                    {"A8+", "soft 19 to soft 21"},
                                                                    {"A,2–A,3", "soft 13 to soft 14"},
                                                                    {"A2-5", "soft 13 to soft 16"},
                                                                    {"2,2-3,3", "pair 2 to pair 3"},
                                                                    {"13 (A,2)", "soft 13"},
                                                                    {"A7 (soft 18)", "soft 18"},
                                                                    {"16 = 8,8", "pair 8"},
                                                                    {"**A,A** (2)", "pair A"},
                                                                    {"13-14 (A2-A3)", "soft 13 to soft 14"},
                                                                    {"8 (or less)", "hard 2 to hard 8"},
                                                                    {"14 (A,2)", ""},
                                                                    {"16 (10,6)", "hard 16"},
                                                                    {"16 (10,5)", ""},
                                                                    {"10,6", ""},
                                                                    {"23", ""},
                                                                    {"soft 7", ""},
                                                                    {"8-May", ""}}) {
        INFO(label);
        CHECK(rows_text(label) == rows);
    }
    CHECK(rows_text("13-15", {Section::soft}) == "soft 13 to soft 15");
    CHECK(rows_text("8", {Section::pairs}) == "pair 8");
    CHECK(rows_text("8", {Section::pairs, true}) == "pair 4");
    for (const auto& [written, code] :
         std::initializer_list<std::pair<const char*, const char*>>{{"Sr", "Rh"},
                                                                    {"SP", "P"},
                                                                    {"DS", "Ds"},
                                                                    {"D/S", "Ds"},
                                                                    {"Double or stand", "Ds"},
                                                                    {"Us", "Rs"},
                                                                    {"Usp", "Rp"},
                                                                    {"Stay", "S"}})
        CHECK(advice_code(parse_cell(written).value().advice.value()) == code);
    CHECK(parse_cell("Ph")->splits_if_doubling);
    CHECK_FALSE(parse_heading("Dealer hits soft 17"));
    CHECK(parse_heading("## Hard totals (excluding pairs)") == Section::hard);
}

TEST_CASE("an ambiguous chart is refused with its cause") {
    const std::string glued = read_file(folder / "glued.csv");
    const std::string matrix = Sandbox().output("cut -d, -f2- " + shell_word((folder / "glued.csv").string()));
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {read_file(folder / "digits.csv"), "programs number their actions differently"},
             {"dealer,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16\n", "hands run across the top"},
             {glued + "dealer,22,33,44,55,66,77,88,99,TT,AA\n", "hands run across the top"},
             {glued + "pair,2,3,4,5,6,7,8,8,10,A\n", "looks like a header, but has not the columns 2 to A"},
             {"Hard,2,3,4,5,6,7,8,9,10,A,,Soft,2,3,4,5,6,7,8,9,10,A\n", "side by side"},
             {matrix, "chart.txt:2: this row has no label"},
             {matrix.substr(matrix.find('\n')), "columns are not labelled"},
             {replace_all(read_file(folder / "word-columns.csv"), "16;S;S;S;S;S;H;H;H;H;H", "16;S;S;S;S;S;H;H;H;H;S"),
              "hard 16 against 10 is given twice"},
             {replace_all(glued, "\nA7,", "\n18,"), "hard 18 has a row already"},
             {replace_all(glued, "\n13,", "\n#13,"), "no row for hard 13"},
             {replace_all(glued, "\n13,S,", "\n13,,"), "hard 13 against 2 cannot be ''"},
             {replace_all(glued, "\n13,S,", "\n13,Y,"), "hard 13 against 2 cannot be 'Y'"},
             {replace_all(read_file(folder / "spaces-yn.txt"), "h20  s", "h20"), "too few cells"},
             {replace_all(read_file(folder / "long.csv"), "hard,9,NA,5,H", ""), "no action for hard 9 against 5"}})
        CHECK_THROWS_WITH(chart_in(text), mentions(cause));
}

TEST_CASE("chart shows how a file was read and its own text reads back") {
    const Sandbox sandbox;
    const std::string read = "blackjack chart --rules casino --strategy ";
    sandbox.output(R"(cp "$ROOT"/tests/cases/charts/* .; blackjack chart --rules casino > best.txt; )" + read +
                   "three-tables.tsv > shown.txt");
    CHECK_THAT(sandbox.read("shown.txt"), mentions("hard 11 against A: it has Dh, where the best has H") &&
                                              mentions("Filled in") && !mentions("hard 16 against"));
    CHECK(sandbox.output(read + "shown.txt --format csv") == sandbox.output(read + "three-tables.tsv --format csv"));
    for (const char* best : {"best.txt", "markdown.md"})
        CHECK(Json::parse(sandbox.output(read + best + " --json"))["differences"].empty());
    CHECK_NOTHROW(
        sandbox.output("blackjack chart --rules duel --set stand_on=12 > duel.txt; blackjack simulate --rules duel "
                       "--rounds 9 --strategy duel.txt"));
}

TEST_CASE("a chart's exact value is what playing it gives") {
    // One deck and a new shoe each round, where the cards on the table matter most.
    const std::string rules = GENERATE("casino --set surrender=true --set resplit_aces=true",
                                       "european --set original_bets_only=true --set charlie=5", "duel");
    const std::string options =
        " --json --set decks=1 --set penetration=0 --rules " + rules +
        (rules == "duel" ? " --strategy dealer" : R"( --strategy "$ROOT/tests/cases/charts/three-tables.tsv")");
    const Sandbox sandbox;
    const Json exact = Json::parse(sandbox.output("blackjack odds" + options));
    const Json played = Json::parse(sandbox.output("blackjack simulate --seed 1 --rounds 2000000" + options));
    CHECK_THAT(exact["ev"].get<double>(), near(played["ev"], 4 * played["standard_error"].get<double>()));
    CHECK(exact["ev"] < exact["best_ev"]);
}

TEST_CASE("a round's value follows from the cards that are left") {
    const Sandbox sandbox;
    const auto value = [&](const std::string& options) {
        return Json::parse(sandbox.output("blackjack odds --json " + options))["ev"].get<double>();
    };
    const std::string a_deck = R"sh( --seen "$(printf 'A 2 3 4 5 6 7 8 9 T J Q K %.0s' 1 2 3 4)")sh";
    CHECK_THAT(value("--rules casino --set decks=2" + a_deck), near(value("--rules casino --set decks=1"), 1e-12));
    // Only tens are left, so every round is 20 against 20.
    const std::string all_but_tens = R"sh( --set decks=1 --seen "$(printf 'A 2 3 4 5 6 7 8 9 %.0s' 1 2 3 4)")sh";
    CHECK(value("--strategy dealer" + all_but_tens) == 0);
    CHECK(sandbox.run("blackjack odds --set decks=1 --seen 'A A A A A'").status == 2);
}

TEST_CASE("pairs in JSON that have the up card outside are refused") {
    const Sandbox sandbox;
    sandbox.write("turn.py", R"(import json, sys
chart = json.load(open(sys.argv[1]))
pairs = chart.pop(next(key for key in chart if key.startswith("pair")))
ranks = list(chart["hard"]["4"])
rows = dict(zip(ranks, pairs.values()))
chart["pairs"] = rows if sys.argv[2] == "upright" else {up: {pair: rows[pair][up] for pair in ranks} for up in ranks}
print(json.dumps(chart)))");
    const std::string turn = "python3 turn.py " + (folder / "nested.json").string();
    CHECK(plays_as_the_twin(chart_in(sandbox.output(turn + " upright"))));
    CHECK_THROWS_WITH(chart_in(sandbox.output(turn + " sideways")), mentions("up card outside"));
}

}  // namespace blackjack::test
