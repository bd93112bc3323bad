// Every command, flag and example. The only file that includes CLI11, which is slow to compile.
#include <sstream>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"

namespace blackjack {
namespace {

constexpr int most_seconds = 86'400;
constexpr int any_number = -1;

/// CLI11 2.2 and later would re-flow the examples into one paragraph.
class HelpFormatter final : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* app, std::string app_name, CLI::AppFormatMode mode) const override {
        const auto found = examples.find(app);
        const std::string help = CLI::Formatter::make_help(app, std::move(app_name), mode);
        return std::string(trim(help)) + "\n" + (found == examples.end() ? "" : "\nExamples:\n" + found->second);
    }

    std::map<const CLI::App*, std::string> examples;
};

/// CLI11 reads `[a,b]` as a list. No argument can hold a NUL, so one in front hides the bracket until `as_typed`.
std::string with_bracket_hidden(const std::string& word) { return word.starts_with('[') ? '\0' + word : word; }

std::string as_typed(const std::string& word) { return word.starts_with('\0') ? word.substr(1) : word; }

/// The arguments as CLI11 takes them. It would read `--seed=` as `--seed`, and take the next argument for the value.
std::vector<std::string> last_to_first(int count, const char* const* arguments) {
    std::vector<std::string> words;
    for (int index = count - 1; index > 0; --index) {
        std::string word = arguments[index];
        if (word.starts_with("--") && word.find('=') == word.size() - 1) {
            words.emplace_back();
            word.pop_back();
        }
        words.push_back(with_bracket_hidden(word));
    }
    return words;
}

class Subcommand {
public:
    Subcommand(CLI::App& app, Flags& flags) : app_(app), flags_(flags) {}

    Subcommand& flag(const char* flag_name, bool& target, const char* help) {
        app_.add_flag(flag_name, target, help);
        return *this;
    }

    template <typename Text>
    Subcommand& text(const char* flag_name, const char* value_name, Text& target, const char* help) {
        return value(flag_name, value_name, help, [&target](const std::string& given) { target = given; });
    }

    template <typename Number, typename Target>
    Subcommand& whole(const char* flag_name, Target& target, const char* help, std::int64_t highest = largest_number) {
        return value(flag_name, "N", help, [=, &target](const std::string& given) {
            target = static_cast<Number>(whole_number(flag_name, given, highest));
        });
    }

    Subcommand& chips(const char* flag_name, std::optional<Money>& target, const char* help, std::int64_t highest) {
        return value(flag_name, "CHIPS", help, [=, &target](const std::string& given) {
            target = one_chip * whole_number(flag_name, given, highest);
        });
    }

    Subcommand& operands(const char* operand_name, int fewest, int most, const char* help) {
        auto* option = app_.add_option(operand_name, keep_in(flags_.operands), help)->required(fewest > 0);
        option->expected(std::max(fewest, 1), most)->allow_extra_args(most == any_number);
        return *this;
    }

    Subcommand& file() { return operands("FILE", 0, 1, "A log or database, in place of --db"); }
    Subcommand& db() { return text("--db", "FILE", flags_.db, "The database (default: blackjack.db)"); }
    Subcommand& game(const char* help = "The game (default: the newest)") {
        return db().whole<GameId>("--game", flags_.game, help);
    }
    Subcommand& game_or_all(const char* help) {
        return db().value("--game", "N|all", help, [&flags = flags_](const std::string& given) {
            flags.all_games = lower_case(given) == "all";
            if (!flags.all_games) flags.game = GameId{whole_number("--game", given, largest_number)};
        });
    }
    Subcommand& round(const char* help) { return whole<RoundNumber>("--round", flags_.round, help); }
    Subcommand& box(const char* help) { return whole<BoxNumber>("--box", flags_.box, help, most_boxes); }
    Subcommand& rounds(DealingFlags& flags, const char* help) {
        return whole<std::int64_t>("--rounds", flags.rounds, help);
    }
    Subcommand& json(const char* help = "Report as JSON") { return flag("--json", flags_.json, help); }
    Subcommand& all_cards() {
        return flag("--all-cards", flags_.all_cards, "Show the seed and hole card though a round is open");
    }
    Subcommand& utc() { return flag("--utc", flags_.utc, "Times are in UTC (default: your own time zone)"); }
    Subcommand& against() {
        return text("--against", "NAME|FILE", flags_.against,
                    "Grade against basic (default), perfect, a count such as hi-lo, a chart's file or a plan's");
    }
    Subcommand& seed(DealingFlags& flags) {
        return text("--seed", "TEXT", flags.seed, "Any text (default: 128 random bits)");
    }

    Subcommand& bankroll(SimulateFlags& flags, const char* help, const char* help_on_trip) {
        return chips("--bankroll", flags.bankroll, help, largest_bankroll_in_chips)
            .whole<std::int64_t>("--trip", flags.trip, help_on_trip);
    }
    Subcommand& threads(SimulateFlags& flags) {
        return whole<int>("--threads", flags.threads, "Threads (default: one for each core)", most_threads);
    }

    Subcommand& junit(TestFlags& flags) {
        return text("--junit", "FILE", flags.junit, "Write the result there for CI");
    }
    Subcommand& whole_chips(TestFlags& flags) {
        return flag("--whole-chips", flags.whole_chips, "Accept a payout that is rounded either way to a whole chip");
    }

    Subcommand& rules(const char* help = "classic (default), duel, casino, european, or a TOML file") {
        text("--rules", "NAME|FILE", flags_.rules, help);
        app_.add_option("--set", keep_in(flags_.set), "Change one rule; may be repeated")
            ->type_name("KEY=VALUE")
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        return *this;
    }

    Subcommand& format(const char* usual, const char* help) {
        return value("--format", "NAME", help, [usual, &format = flags_.format](const std::string& given) {
            if (given != usual && given != "csv")
                throw Error(fmt::format("unknown format {}: use {} or csv", quote(given), usual));
            format = given == "csv" ? OutputFormat::csv : OutputFormat::usual;
        });
    }

private:
    static CLI::callback_t keep_in(std::vector<std::string>& list) {
        return [&list](const CLI::results_t& given) {
            std::ranges::transform(given, std::back_inserter(list), as_typed);
            return true;
        };
    }

    /// Takes the value exactly as typed: CLI11's own conversions read 010 as eight.
    Subcommand& value(const char* flag_name, const char* value_name, const char* help,
                      const std::function<void(const std::string&)>& take) {
        const auto callback = [take](const CLI::results_t& given) {
            take(as_typed(given.front()));
            return true;
        };
        app_.add_option(flag_name, CLI::callback_t(callback), help)->type_name(value_name);
        return *this;
    }

    CLI::App& app_;
    Flags& flags_;
};

class CommandLine {
public:
    CommandLine() {
        app_.formatter(formatter_);
        app_.set_version_flag("--version", "blackjack " BLACKJACK_VERSION);
        app_.require_subcommand(0, 1);
        set_examples(app_, {"play", "replay --round 1", "verify", "play --help"});
        add_playing_commands();
        add_reading_commands();
        add_log_commands();
        add_analysis_commands();
        add_counting_commands();
    }

    Status run(int count, const char* const* arguments) {
        refuse_private_keys({arguments, arguments + count});
        if (count > 1 && arguments[1] == std::string_view("conform")) {
            const auto* const dashes = std::find(arguments, arguments + count, std::string_view("--"));
            conform_.command.assign(std::min(dashes + 1, arguments + count), arguments + count);
            count = static_cast<int>(dashes - arguments);
        }
        try {
            app_.parse(last_to_first(count, arguments));
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app_.exit(request, text);
            write_output(text.str());
            return Status::fine;
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            if (chosen.empty() && count > 1)
                throw Error(fmt::format("unknown command {}: `blackjack --help` lists them", quote(arguments[1])));
            throw Error(fmt::format("{}: see `blackjack {} --help`", printable(error.what()),
                                    chosen.empty() ? "" : chosen.front()->get_name()));
        }
        const auto chosen = app_.get_subcommands();
        if (chosen.empty()) throw Error("give a command, such as `blackjack play`: `blackjack --help` lists them");
        return runners_.at(chosen.front())();
    }

private:
    void set_examples(const CLI::App& app, std::initializer_list<const char*> examples) {
        for (const char* example : examples) formatter_->examples[&app] += fmt::format("  blackjack {}\n", example);
    }

    template <typename Own>
    Subcommand add(const char* command_name, Status (*runner)(const Own&), Own& flags, const char* summary,
                   std::initializer_list<const char*> examples) {
        CLI::App* const command = app_.add_subcommand(command_name, summary);
        runners_[command] = [runner, &flags] { return runner(flags); };
        set_examples(*command, examples);
        return {*command, flags};
    }

    void add_playing_commands() {
        add("play", run_play, play_, "Play and record a game: by hand, by script, by bot or by strategy",
            {"play", "play --coach --rules casino", "play --coach --rules casino --against hi-lo",
             "play --rules casino --set decks=2", "play --seed 42 --rounds 2 --actions hhs",
             R"(play --cards "A T K 4" --actions "")", "play --strategy basic --rounds 1000", "play --resume",
             "play --rules european --set boxes=3 --bet 10,0,25", "play --rules casino --set boxes=7 --box 4",
             "play --rules casino --bankroll 1000 --min-bet 5 --max-bet 500 --label Ann", "play --house-key house.pem",
             "play --at http://127.0.0.1:8021 --table casino"})
            .rules()
            .seed(play_)
            .text("--cards", "CARDS", play_.cards, "Stack these cards on top of the first shoe")
            .text("--house-key", "FILE", play_.house_key, "Play a fair game, dealt and signed with this key")
            .text("--at", "URL", play_.at, "Play at a table server, checking all that it says")
            .text("--table", "NAME", play_.table, "Which of the server's tables (default: its first)")
            .text("--house", "KEY", play_.house, "The server's public key (default: the one that it had last time)")
            .whole<std::chrono::seconds>("--patience", play_.patience,
                                         "Seconds to go on asking for a lost answer (default: 60)", most_seconds)
            .flag("--resume", play_.resume, "Continue a game instead of starting one")
            .flag("--newest", play_.newest, "Vouch that a fair game with no note here has no newer copy")
            .text("--label", "TEXT", play_.label, "Say who plays, or where")
            .flag("--coach", play_.coach, "Say after each decision whether it was right, and what it cost")
            .against()
            .game("The game to resume (default: the newest)")
            .text(
                "--bet", "CHIPS|ask", play_.bet,
                "1 to 1000000, or 10,0,25 box by box, or ask before each round (default: a plan's bets, or the least)")
            .chips("--bankroll", play_.limits.bankroll,
                   "Start with this many chips; the game is over when they run out", largest_bankroll_in_chips)
            .chips("--min-bet", play_.limits.min_bet, "The table's smallest bet", largest_bet_in_chips)
            .chips("--max-bet", play_.limits.max_bet, "The table's largest bet", largest_bet_in_chips)
            .box("Play only this box; the others play basic for one chip")
            .text("--actions", "LIST", play_.actions, "Decide by script: h s d p r i n, or the words")
            .text("--strategy", "NAME|FILE", play_.strategy,
                  "Play by dealer, basic, perfect, a count such as hi-lo, a chart's file or a plan's")
            .rounds(play_, "Rounds to play (default: 1 by script or strategy)")
            .flag("--no-sync", play_.no_sync,
                  "Do not wait for the disk: faster, but a power cut can lose the last moves")
            .json("Speak JSON lines, for bots");
        add("keygen", run_keygen, flags_, "Write a house's private key for fair games, and print its public key",
            {"keygen house.pem"})
            .operands("FILE", 1, 1, "The file to make; it must not be there yet")
            .json();
        add("rules", run_rules, flags_, "List the presets, or print one as TOML",
            {"rules", "rules casino --set decks=2 > mine.toml"})
            .operands("NAME", 0, 1, "A preset or a TOML file")
            .rules()
            .json();
    }

    void add_reading_commands() {
        add("games", run_games, flags_, "List the games in a database", {"games", "games --json"})
            .game("Only this game")
            .all_cards()
            .utc()
            .json();
        add("replay", run_replay, replay_, "Tell a game or a round event by event",
            {"replay", "replay --game 1 --round 2", "replay --step"})
            .file()
            .game()
            .round("Only this round, with its statement; with --step, start there")
            .flag("--step", replay_.step, "Walk forward and back with the arrow keys")
            .all_cards()
            .utc()
            .json("Print the events as JSON lines");
        add("verify", run_verify, verify_, "Check the chain of seals, the cards, the play and any signatures",
            {"verify", "verify --receipt 21:b34063a2...", "verify game.jsonl", "verify game.jsonl --house 03a107bf..."})
            .file()
            .game("Only this game")
            .text("--receipt", "SEQ:SEAL", verify_.receipt, "Also check a receipt kept from earlier, signed or not")
            .text("--house", "KEY", verify_.house, "Require that this public key signed every game")
            .all_cards()
            .json();
        add("find", run_find, flags_, "Find rounds by their cards, play, bet, result, time, label, game or receipt",
            {"find outcome:lose total:16 up:T action:stand", "find soft total:17..18 action:hit,double",
             "find mistake hand:pair label:ann", "find card:AS time:2025-03 round:..500",
             "find yesterday total:11 up:6 action:double", "find game:12 bet:25..100 net:..0 time:18:25..18:35",
             "find 21:b34063a2..."})
            .operands(
                "QUERY", 1, any_number,
                "Dates, receipts, a game's id, or key:value; all must hold. The keys are outcome, reason, total, hand, "
                "action, mistake, up, dealer, card, bet, net, box, shoe, round, game, label and time")
            .game("Only this game")
            .against()
            .utc()
            .json("Print a JSON line for each match");
    }

    void add_log_commands() {
        add("export", run_export, export_, "Write a game or one round to standard output, or make a suite of tests",
            {"export > game.jsonl", "export --round 2 > bug.jsonl", "export --format csv > hands.csv",
             "export --table decisions --grade --game all > decisions.csv", "export --tests tests",
             "export --tests tests action:split"})
            .operands("QUERY", 0, any_number,
                      "With --tests: terms as for find, after any log or database in place of --db")
            .game_or_all("The game (default: the newest, and for --tests all); for a table, all")
            .text("--tests", "DIR", export_.tests, "Add a few rounds there that cover every rule and position met")
            .round("Only this round, as an excerpt without the seed")
            .format("jsonl", "jsonl (default for a log), or csv (default for a table)")
            .text("--table", "NAME", export_.table, "A table for analysis: rounds, hands or decisions")
            .flag("--grade", export_.grade, "Add each action's value to the table of decisions")
            .against()
            .utc()
            .json("With --tests, report as JSON");
        add("report", run_report, verify_, "Write a game, or one round, as a web page that checks itself",
            {"report --round 2 > round.html", "report game.jsonl > game.html",
             "report --round 2 --receipt 21:b34063a2... > round.html"})
            .file()
            .game()
            .round("This round (default: all, up to 1000)")
            .box("Give the statement of this box alone")
            .text("--receipt", "SEQ:SEAL", verify_.receipt, "Show whether a player's receipt covers it")
            .flag("--all-cards", verify_.all_cards, "Put in a whole game's seed, which gives away every card to come");
        add("import", run_import, flags_, "Replay a log and store what the database lacks of it",
            {"import game.jsonl --db copy.db"})
            .operands("FILE", 1, 1, "The log, or - for standard input")
            .db()
            .json();
        add("backup", run_backup, flags_, "Write a whole, verified copy of the database, also while others play",
            {"backup copy.db", "backup --db table.db - | gzip > table.db.gz"})
            .operands("FILE", 1, 1, "The copy to write; only an earlier copy of the same database is replaced")
            .db()
            .json();
        add("regress", run_regress, regress_,
            "Replay logs through today's engine, or under other rules, and say what differs",
            {"regress bug.jsonl", "regress tests --junit report.xml", "regress tests --set hit_soft_17=true",
             "regress tests --set hit_soft_17=true --update"})
            .operands("PATH", 1, any_number, "Logs, folders or databases")
            .rules("Replay under this preset or TOML file (default: each log's own rules)")
            .flag("--update", regress_.update,
                  "Re-record logs that differ, from their seeds and choices, and adopt any new rules")
            .junit(regress_)
            .all_cards()
            .json();
        add("diff", run_diff, flags_, "Show the first event at which two games or logs part",
            {"diff 1 2", "diff game.jsonl copy.db:1"})
            .operands("RECORD", 2, 2, "A log, a game's number, or DATABASE:GAME")
            .db()
            .all_cards()
            .json();
        add("conform", run_conform, conform_, "Test the blackjack program that follows -- against our rules",
            {"conform --rules casino -- python3 adapter.py",
             "conform game.jsonl --save failures --junit report.xml -- node adapter.js",
             "conform --whole-chips --known known.jsonl -- python3 adapter.py", "conform --list"})
            .operands("LOG", 0, any_number,
                      "Logs or databases whose rounds are the cases (default: cases made for the rules)")
            .rules()
            .flag("--list", conform_.list, "Print the cases with their right answers, and run nothing")
            .text("--save", "DIR", conform_.save, "Write the smallest failing round of each kind there, as a log")
            .whole_chips(conform_)
            .text("--known", "FILE", conform_.known,
                  "Pass the differences that are listed there, and fail on any other")
            .flag("--update", conform_.update, "Write this run's differences to the file of --known")
            .junit(conform_)
            .json();
        add("check", run_check, check_, "Audit hands that another program recorded",
            {"check hands.csv --rules casino", "check theirs.csv --lenient --columns player=Mine,outcome=Won"})
            .operands("FILE", 1, 1, "CSV with the cards of both sides and the result")
            .rules()
            .text("--columns", "ROLE=TITLE,...", check_.columns,
                  "Name the columns for player, dealer, outcome, actions, stake, net and others")
            .flag("--lenient", check_.lenient, "Accept play after the bet is decided, which changes no result")
            .whole_chips(check_)
            .junit(check_)
            .json();
    }

    void add_analysis_commands() {
        add("review", run_review, review_,
            "Grade a game's decisions, and split its result into edge, mistakes and luck",
            {"review", "review --round 2", "review --game all", "review --against hi-lo"})
            .file()
            .game_or_all("The game (default: the newest), or all with the accuracy of each")
            .round("Show every decision of this round")
            .box("Only this box (default: the one that was played with --box, or all)")
            .whole<std::int64_t>("--top", review_.top, "Mistakes, and repeated ones, to list (default: 10)")
            .against()
            .utc()
            .json();
        add("stats", run_stats, flags_, "Sum up each game, and test whether the dealing was fair and the player blind",
            {"stats", "stats --game 7", "stats game.jsonl --json"})
            .file()
            .game("Only this game")
            .against()
            .json();
        add("odds", run_odds, odds_, "The exact value of each action, or of a whole round",
            {R"(odds --hand "T 6" --dealer T --seen "5 5 4")", "odds --rules casino --set decks=1",
             "odds --rules casino --strategy chart.csv", R"(odds --seen "5 5 6 6")"})
            .rules()
            .text("--hand", "CARDS", odds_.hand, "The player's cards")
            .text("--dealer", "CARDS", odds_.dealer, "The up card, or a rival's whole hand")
            .text("--seen", "CARDS", odds_.seen, "Other cards known to have left the shoe")
            .text("--strategy", "NAME|FILE", odds_.strategy, "Value a chart's play in place of the best")
            .json();
        add("chart", run_chart, chart_,
            "Print the best chart for any rules, a plan's at some count, or how a file is read",
            {"chart --rules casino", "chart --format csv > chart.csv", "chart --rules casino --strategy mine.md",
             "chart --count 3", "chart --strategy plan.toml --count -2"})
            .rules()
            .text("--strategy", "NAME|FILE", chart_.strategy,
                  "Show this chart, and where it differs from the best; or with --count, this plan")
            .text("--count", "N", chart_.count,
                  "Show a plan's chart at this count, and what has changed (default: hi-lo under casino)")
            .format("text", "text (default), or csv that --strategy reads")
            .json();
        add("simulate", run_simulate, simulate_, "Play many rounds by a strategy, recording nothing",
            {"simulate --rounds 100000000", "simulate --rules casino --strategy dealer --seed 7",
             "simulate --rules casino --strategy hi-lo --rounds 100000000 --bankroll 1000"})
            .rules()
            .seed(simulate_)
            .text("--strategy", "NAME|FILE", simulate_.strategy,
                  "basic (default), dealer, perfect, a count such as hi-lo, a chart's file or a plan's")
            .text("--bet", "CHIPS", simulate_.bet, "The same bet in every round (default: a plan's bets, or 1)")
            .bankroll(simulate_, "Also give the risk of ever losing this many chips",
                      "And of losing them within this many rounds")
            .rounds(simulate_, "Rounds to play (default: 1000000)")
            .box("Play and report only this box; the others play basic")
            .threads(simulate_)
            .json();
    }

    void add_counting_commands() {
        plan_.rules = drill_.rules = rules_for_counting;
        plan_.usual_trip = 5000;
        const char* const rules_help = "casino (default), european, classic, or a TOML file";
        add("plan", run_plan, plan_, "Work out a card counter's best bets and indices for a game",
            {"plan --set hit_soft_17=true --set penetration=70 --min-bet 10 --max-bet 200 --bankroll 10000 > plan.toml",
             "plan --count zen --bankroll 2000 --risk 5%", "plan --set surrender=true --indices all"})
            .rules(rules_help)
            .text("--count", "NAME|TAGS", plan_.count,
                  "hi-lo (default), ko, hi-opt-1, hi-opt-2, omega-2, zen, halves, or ten tags from the ace's")
            .text("--true-count", "HOW", plan_.true_count,
                  "floor, truncate, round or running (default: floor; for ko, running)")
            .chips("--min-bet", plan_.min_bet, "Your smallest bet (default: 1)", largest_bet_in_chips)
            .chips("--max-bet", plan_.max_bet, "Your largest bet (default: 12 times the smallest)",
                   largest_bet_in_chips)
            .bankroll(plan_, "Suit the bets to this many chips (default: the bets with the best SCORE)",
                      "Rounds in a trip, for its risk of ruin (default: 5000)")
            .text("--risk", "PERCENT", plan_.risk, "Win most with no more risk of ruin than this, such as 5% or 0.05")
            .text("--indices", "N|all", plan_.indices,
                  "Keep those that earn most, counting insurance as one (default: 20)")
            .box("Play only this box; the others play basic")
            .rounds(plan_, "Rounds to try the plan on (default: as many as take a few seconds)")
            .seed(plan_)
            .threads(plan_)
            .json();
        add("drill", run_drill, drill_, "Practise a chart or a plan, and be asked again what you missed",
            {"drill", "drill soft pairs --set hit_soft_17=true", "drill indices bets --strategy plan.toml",
             "drill count", "drill --progress"})
            .operands("KIND", 0, any_number, "hard, soft, pairs, indices, bets or count (default: all but count)")
            .rules(rules_help)
            .text("--strategy", "NAME|FILE", drill_.strategy,
                  "basic (default), a count such as hi-lo (default for its kinds), a chart's file or a plan's")
            .whole<std::int64_t>("--questions", drill_.questions, "How many (default: 20; for count, one shoe)")
            .flag("--progress", drill_.progress, "Show how you have done, by kind and by day, and ask nothing")
            .text("--history", "FILE", drill_.history, "Keep your answers there (default: in your state folder)")
            .game("Take mistakes from this game (default: all that were played by hand or by script)")
            .seed(drill_)
            .json("Speak JSON lines");
    }

    CLI::App app_{"Play blackjack in which every round can be proved and replayed.", "blackjack"};
    std::shared_ptr<HelpFormatter> formatter_ = std::make_shared<HelpFormatter>();
    std::map<const CLI::App*, std::function<Status()>> runners_;
    Flags flags_;
    PlayFlags play_;
    SimulateFlags simulate_;
    ReplayFlags replay_;
    VerifyFlags verify_;
    ExportFlags export_;
    TestFlags regress_;
    ConformFlags conform_;
    CheckFlags check_;
    ReviewFlags review_;
    OddsFlags odds_;
    ChartFlags chart_;
    PlanFlags plan_;
    DrillFlags drill_;
};

}  // namespace

Status run_command_line(int count, const char* const* arguments) { return CommandLine().run(count, arguments); }

}  // namespace blackjack
