// Every command, flag and example, in the order of `--help`.
#include "cli/command_line.hpp"

namespace blackjack {
namespace {

constexpr int most_seconds = 86'400;
constexpr const char* rules_help_for_counting = "casino (default), european, classic, or a TOML file";

/// One command runs, so those that take the same flags share them.
struct AllFlags {
    Flags common;
    PlayFlags play;
    DrillFlags drill;
    ReplayFlags replay;
    ReviewFlags review;
    VerifyFlags verify;
    TestFlags regress;
    ConformFlags conform;
    CheckFlags check;
    OddsFlags odds;
    ChartFlags chart;
    SimulateFlags simulate;
    PlanFlags plan;
    ExportFlags exports;
};

void add_playing_commands(CommandLine& line, AllFlags& flags) {
    line.begin_group("Play");
    line.add("play", run_play, flags.play, "Play and record a game: by hand, by script, by bot or by strategy",
             {"play", "play --coach --rules casino", "play --coach --rules casino --against hi-lo",
              "play --rules casino --set decks=2", "play --seed 42 --rounds 2 --actions hhs",
              R"(play --cards "A T K 4" --actions "")", "play --strategy basic --rounds 1000", "play --resume",
              "play --rules european --set boxes=3 --bet 10,0,25", "play --rules casino --set boxes=7 --box 4",
              "play --rules casino --bankroll 1000 --min-bet 5 --max-bet 500 --label Ann", "play --house-key house.pem",
              "play --at http://127.0.0.1:8021 --table casino"})
        .rules()
        .seed(flags.play)
        .text("--cards", "CARDS", flags.play.cards, "Stack these cards on top of the first shoe")
        .text("--house-key", "FILE", flags.play.house_key, "Play a fair game, dealt and signed with this key")
        .text("--at", "URL", flags.play.at, "Play at a table server, checking all that it says")
        .text("--table", "NAME", flags.play.table, "Which of the server's tables (default: its first)")
        .text("--house", "KEY", flags.play.house, "The server's public key (default: the one that it had last time)")
        .whole<std::chrono::seconds>("--patience", flags.play.patience,
                                     "Seconds to go on asking for a lost answer (default: 60)", most_seconds)
        .flag("--resume", flags.play.resume, "Continue a game instead of starting one")
        .flag("--newest", flags.play.newest, "Vouch that a fair game with no note here has no newer copy")
        .text("--label", "TEXT", flags.play.label, "Say who plays, or where")
        .flag("--coach", flags.play.coach, "Say after each decision whether it was right, and what it cost")
        .against()
        .game("The game to resume (default: the newest)")
        .text("--bet", "CHIPS|ask", flags.play.bet,
              "1 to 1000000, or 10,0,25 box by box, or ask before each round (default: a plan's bets, or the least)")
        .chips("--bankroll", flags.play.limits.bankroll,
               "Start with this many chips; the game is over when they run out", largest_bankroll_in_chips)
        .chips("--min-bet", flags.play.limits.min_bet, "The table's smallest bet", largest_bet_in_chips)
        .chips("--max-bet", flags.play.limits.max_bet, "The table's largest bet", largest_bet_in_chips)
        .box("Play only this box; the others play basic for one chip")
        .text("--actions", "LIST", flags.play.actions, "Decide by script: h s d p r i n, or the words")
        .text("--strategy", "NAME|FILE", flags.play.strategy,
              "Play by dealer, basic, perfect, a count such as hi-lo, a chart's file or a plan's")
        .rounds(flags.play, "Rounds to play (default: 1 by script or strategy)")
        .flag("--no-sync", flags.play.no_sync,
              "Do not wait for the disk: faster, but a power cut can lose the last moves")
        .json("Speak JSON lines, for bots");
    line.add("drill", run_drill, flags.drill, "Practise a chart or a plan, and be asked again what you missed",
             {"drill", "drill soft pairs --set hit_soft_17=true", "drill indices bets --strategy plan.toml",
              "drill count", "drill --progress"})
        .operands("TOPIC", 0, any_number, "hard, soft, pairs, indices, bets or count (default: all but count)")
        .rules(rules_help_for_counting)
        .text("--strategy", "NAME|FILE", flags.drill.strategy,
              "basic (default), a count such as hi-lo (default for its topics), a chart's file or a plan's")
        .whole<std::int64_t>("--questions", flags.drill.questions, "How many (default: 20; for count, one shoe)")
        .flag("--progress", flags.drill.progress, "Show how you have done, by topic and by day, and ask nothing")
        .text("--history", "FILE", flags.drill.history, "Keep your answers there (default: in your state folder)")
        .game("Take mistakes from this game (default: all that were played by hand or by script)")
        .seed(flags.drill)
        .json("Speak JSON lines");
    line.add("rules", run_rules, flags.common, "List the presets, or print one as a file to edit",
             {"rules", "rules casino --set decks=2 > mine.toml"})
        .operands("NAME", 0, 1, "A preset or a TOML file")
        .rules()
        .json();
    line.add("keygen", run_keygen, flags.common, "Make a house's key, for dealing fair games", {"keygen house.pem"})
        .operands("FILE", 1, 1, "The file to make; it must not be there yet")
        .json();
}

void add_reading_commands(CommandLine& line, AllFlags& flags) {
    line.begin_group("Look back");
    line.add("games", run_games, flags.common, "List the recorded games", {"games", "games --json"})
        .game_or_all("Only this game (default: all)")
        .all_cards()
        .utc()
        .json();
    line.add("replay", run_replay, flags.replay, "Tell a game or a round, card by card",
             {"replay", "replay --game 1 --round 2", "replay --step"})
        .file()
        .game()
        .round("Only this round, with its statement; with --step, start there")
        .flag("--step", flags.replay.step, "Walk forward and back with the arrow keys")
        .all_cards()
        .utc()
        .json("Print the events as JSON lines");
    line.add("find", run_find, flags.common, "Find rounds by their cards, play, bet, result, time or receipt",
             {"find outcome:lose total:16 up:T action:stand", "find soft total:17..18 action:hit,double",
              "find mistake hand:pair label:ann", "find card:AS time:2025-03 round:..500",
              "find yesterday total:11 up:6 action:double", "find game:12 bet:25..100 net:..0 time:18:25..18:35",
              "find 21:b34063a2..."})
        .operands(
            "QUERY", 1, any_number,
            "Dates, receipts, a game's id, or key:value; all must hold. The keys are outcome, reason, total, hand, "
            "action, mistake, up, dealer, card, bet, net, box, shoe, round, game, label and time")
        .game_or_all("Only this game (default: all)")
        .against()
        .utc()
        .json("Print a JSON line for each match");
    line.add("review", run_review, flags.review, "Grade your decisions, and list the mistakes that cost most",
             {"review", "review --round 2", "review --game all", "review --against hi-lo"})
        .file()
        .game_or_all("The game (default: the newest), or all with the accuracy of each")
        .round("Show every decision of this round")
        .box("Only this box (default: the one that was played with --box, or all)")
        .whole<std::int64_t>("--top", flags.review.top, "Mistakes, and repeated ones, to list (default: 10)")
        .against()
        .utc()
        .json();
    line.add("report", run_report, flags.verify, "Write a round or a game as a web page to send to somebody",
             {"report --round 2 > round.html", "report game.jsonl > game.html",
              "report --round 2 --receipt 21:b34063a2... > round.html"})
        .file()
        .game()
        .round("This round (default: all, up to 1000)")
        .box("Give the statement of this box alone")
        .text("--receipt", "SEQ:SEAL", flags.verify.receipt, "Show whether a player's receipt covers it")
        .flag("--all-cards", flags.verify.all_cards, "Put in a whole game's seed, which gives away every card to come");
}

void add_checking_commands(CommandLine& line, AllFlags& flags) {
    line.begin_group("Check");
    line.add(
            "verify", run_verify, flags.verify, "Is this record genuine? Checks each seal, card and payout",
            {"verify", "verify --receipt 21:b34063a2...", "verify game.jsonl", "verify game.jsonl --house 03a107bf..."})
        .file()
        .game_or_all("Only this game (default: all)")
        .text("--receipt", "SEQ:SEAL", flags.verify.receipt, "Also check a receipt kept from earlier, signed or not")
        .text("--house", "KEY", flags.verify.house, "Require that this public key signed every game")
        .all_cards()
        .json();
    line.add("stats", run_stats, flags.common, "Did the house or a player cheat? Looks for too much luck",
             {"stats", "stats --game 7", "stats game.jsonl --json"})
        .file()
        .game_or_all("Only this game (default: all)")
        .against()
        .json();
    line.add("diff", run_diff, flags.common, "Where do these two records part?",
             {"diff 1 2", "diff game.jsonl copy.db:1"})
        .operands("RECORD", 2, 2, "A log, a game's number, or DATABASE:GAME")
        .db()
        .all_cards()
        .json();
    line.add("regress", run_regress, flags.regress,
             "Do these logs still play the same, after a change of code or rule?",
             {"regress bug.jsonl", "regress tests --junit report.xml", "regress tests --set hit_soft_17=true",
              "regress tests --set hit_soft_17=true --update"})
        .operands("PATH", 1, any_number, "Logs, folders or databases")
        .rules("Replay under this preset or TOML file (default: each log's own rules)")
        .flag("--update", flags.regress.update,
              "Re-record logs that differ, from their seeds and choices, and adopt any new rules")
        .junit(flags.regress)
        .all_cards()
        .json();
    line.add("conform", run_conform, flags.conform, "Does my own blackjack program follow the rules? Runs it to see",
             {"conform --rules casino -- python3 adapter.py",
              "conform game.jsonl --save failures --junit report.xml -- node adapter.js",
              "conform --whole-chips --known known.jsonl -- python3 adapter.py", "conform --list"})
        .operands("LOG", 0, any_number,
                  "Logs, folders or databases whose rounds are the cases (default: cases made for the rules)")
        .rules()
        .flag("--list", flags.conform.list, "Print the cases with their right answers, and run nothing")
        .text("--save", "DIR", flags.conform.save, "Write the smallest failing round of each kind there, as a log")
        .whole_chips(flags.conform)
        .text("--known", "FILE", flags.conform.known,
              "Pass the differences that are listed there, and fail on any other")
        .flag("--update", flags.conform.update, "Write this run's differences to the file of --known")
        .junit(flags.conform)
        .json();
    line.add("check", run_check, flags.check, "Do another program's hands, in a CSV file, follow the rules?",
             {"check hands.csv --rules casino", "check theirs.csv --lenient --columns player=Mine,outcome=Won"})
        .operands("FILE", 1, 1, "CSV with the cards of both sides and the result")
        .rules()
        .text("--columns", "ROLE=TITLE,...", flags.check.columns,
              "Name the columns for player, dealer, outcome, actions, stake, net and others")
        .flag("--lenient", flags.check.lenient, "Accept play after the bet is decided, which changes no result")
        .whole_chips(flags.check)
        .junit(flags.check)
        .json();
}

void add_analysis_commands(CommandLine& line, AllFlags& flags) {
    line.begin_group("Work out the odds");
    line.add("odds", run_odds, flags.odds, "Give the exact value of each action, or of a whole round",
             {R"(odds --hand "T 6" --dealer T --seen "5 5 4")", "odds --rules casino --set decks=1",
              "odds --rules casino --strategy chart.csv", R"(odds --seen "5 5 6 6")"})
        .rules()
        .text("--hand", "CARDS", flags.odds.hand, "The player's cards")
        .text("--dealer", "CARDS", flags.odds.dealer, "The up card, or a rival's whole hand")
        .text("--seen", "CARDS", flags.odds.seen, "Other cards known to have left the shoe")
        .text("--strategy", "NAME|FILE", flags.odds.strategy, "Value a chart's play in place of the best")
        .json();
    line.add("chart", run_chart, flags.chart, "Print the best chart for any rules, or check one of yours",
             {"chart --rules casino", "chart --format csv > chart.csv", "chart --rules casino --strategy mine.md",
              "chart --count 3", "chart --strategy plan.toml --count -2"})
        .rules()
        .text("--strategy", "NAME|FILE", flags.chart.strategy,
              "Show this chart, and where it differs from the best; or with --count, this plan")
        .text("--count", "N", flags.chart.count,
              "Show a plan's chart at this count, and what has changed (default: hi-lo under casino)")
        .format("text", "text (default), or csv that --strategy reads")
        .json();
    line.add("simulate", run_simulate, flags.simulate, "Play millions of rounds by a strategy, recording nothing",
             {"simulate --rounds 100000000", "simulate --rules casino --strategy dealer --seed 7",
              "simulate --rules casino --strategy hi-lo --rounds 100000000 --bankroll 1000"})
        .rules()
        .seed(flags.simulate)
        .text("--strategy", "NAME|FILE", flags.simulate.strategy,
              "basic (default), dealer, perfect, a count such as hi-lo, a chart's file or a plan's")
        .text("--bet", "CHIPS", flags.simulate.bet, "The same bet in every round (default: a plan's bets, or 1)")
        .bankroll(flags.simulate, "Also give the risk of ever losing this many chips",
                  "And of losing them within this many rounds")
        .rounds(flags.simulate, "Rounds to play (default: 1000000)")
        .box("Play and report only this box; the others play basic")
        .threads(flags.simulate)
        .json();
    flags.plan.usual_trip = 5000;
    line.add(
            "plan", run_plan, flags.plan, "Work out a card counter's best bets and indices",
            {"plan --set hit_soft_17=true --set penetration=70 --min-bet 10 --max-bet 200 --bankroll 10000 > plan.toml",
             "plan --count zen --bankroll 2000 --risk 5%", "plan --set surrender=true --indices all"})
        .rules(rules_help_for_counting)
        .text("--count", "NAME|TAGS", flags.plan.count,
              "hi-lo (default), ko, hi-opt-1, hi-opt-2, omega-2, zen, halves, or ten tags from the ace's")
        .text("--true-count", "HOW", flags.plan.true_count,
              "floor, truncate, round or running (default: floor; for ko, running)")
        .chips("--min-bet", flags.plan.min_bet, "Your smallest bet (default: 1)", largest_bet_in_chips)
        .chips("--max-bet", flags.plan.max_bet, "Your largest bet (default: 12 times the smallest)",
               largest_bet_in_chips)
        .bankroll(flags.plan, "Suit the bets to this many chips (default: the bets with the best SCORE)",
                  "Rounds in a trip, for its risk of ruin (default: 5000)")
        .text("--risk", "PERCENT", flags.plan.risk, "Win most with no more risk of ruin than this, such as 5%")
        .text("--indices", "N|all", flags.plan.indices,
              "Keep those that earn most, counting insurance as one (default: 20)")
        .box("Play only this box; the others play basic")
        .rounds(flags.plan, "Rounds to try the plan on (default: as many as take a few seconds)")
        .seed(flags.plan)
        .threads(flags.plan)
        .json();
}

void add_transfer_commands(CommandLine& line, AllFlags& flags) {
    line.begin_group("Move records");
    line.add("export", run_export, flags.exports, "Write a game as a log, a table or a suite of tests",
             {"export > game.jsonl", "export --round 2 > bug.jsonl", "export --format csv > hands.csv",
              "export --table decisions --grade --game all > decisions.csv", "export --tests tests",
              "export --tests tests action:split"})
        .operands("QUERY", 0, any_number, "With --tests: terms as for find, after any log or database in place of --db")
        .game_or_all("The game (default: the newest, and for --tests all); for a table, all")
        .text("--tests", "DIR", flags.exports.tests, "Add a few rounds there that cover every rule and position met")
        .round("Only this round, as an excerpt without the seed")
        .format("jsonl", "jsonl (default for a log), or csv (default for a table)")
        .flag("--all-cards", flags.exports.all_cards,
              "Put the seed into a game's CSV; it gives away every card to come")
        .text("--table", "NAME", flags.exports.table, "A table for analysis: rounds, hands or decisions")
        .flag("--grade", flags.exports.grade, "Add each action's value to the table of decisions")
        .against()
        .utc()
        .json("With --tests, report as JSON");
    line.add("import", run_import, flags.common, "Verify a log, and add it to the database",
             {"import game.jsonl --db copy.db"})
        .operands("FILE", 1, 1, "The log, or - for standard input")
        .db()
        .json();
    line.add("backup", run_backup, flags.common, "Write a verified copy of the database, also while others play",
             {"backup copy.db", "backup --db table.db - | gzip > table.db.gz"})
        .operands("FILE", 1, 1, "The copy to write; only an earlier copy of the same database is replaced")
        .db()
        .json();
}

}  // namespace

Status run_command_line(int count, const char* const* arguments) {
    refuse_private_keys({arguments, arguments + count});
    AllFlags flags;
    CommandLine line("Play blackjack in which every round can be proved and replayed.",
                     {"play --rules casino", "replay --round 1", "verify", "play --help"});
    add_playing_commands(line, flags);
    add_reading_commands(line, flags);
    add_checking_commands(line, flags);
    add_analysis_commands(line, flags);
    add_transfer_commands(line, flags);

    const auto* const first = arguments + std::min(count, 1);
    const auto* last = arguments + count;
    if (first != last && *first == std::string_view("conform")) {
        const auto* const dashes = std::find(first, last, std::string_view("--"));
        flags.conform.command.assign(dashes == last ? last : dashes + 1, last);
        last = dashes;
    }
    return line.run({first, last});
}

}  // namespace blackjack
