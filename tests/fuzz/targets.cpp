#include "tests/fuzz/targets.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <blackjack/conform_lines.hpp>
#include <blackjack/files.hpp>
#include <blackjack/json.hpp>
#include <blackjack/narration.hpp>
#include <blackjack/regression.hpp>
#include <blackjack/report.hpp>
#include <blackjack/search.hpp>
#include <blackjack/transfer.hpp>
#include <fmt/format.h>

#include "cli/prompter.hpp"
#include "engine/dealing/crypto.hpp"
#include "server/route.hpp"
#include "store/files/charts.hpp"
#include "store/files/hands.hpp"
#include "store/record/event_json.hpp"
#include "store/remote/answer_audit.hpp"
#include "store/remote/player_note.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

std::filesystem::path as_file(const std::string& content) {
    static const Sandbox sandbox;
    for (const char* leftover : {"input", "input-wal", "input-shm", "input-journal"})
        std::filesystem::remove(sandbox / leftover);
    sandbox.write("input", content);
    return sandbox / "input";
}

const std::string& small_database() {
    static const std::string bytes = [] {
        const Sandbox sandbox;
        record_game(Database::open_to_write(sandbox / "games.db"), "casino decks=1 penetration=50", 8);
        return sandbox.read("games.db");
    }();
    return bytes;
}

template <bool Moves>
const std::string& fair_database() {
    static const std::string bytes = [] {
        const Sandbox sandbox;
        import_log(project_root / "tests/cases" / (Moves ? "moves/refill.jsonl" : "fair/game.jsonl"),
                   sandbox / "games.db");
        return sandbox.read("games.db");
    }();
    return bytes;
}

/// Whatever the record holds, it opens no element of its own.
void require_sound_markup(const std::string& page) {
    if (page.find("<x") != std::string::npos) throw std::logic_error("a record's text became markup");
}

void require_printable(const std::string& text) {
    if (printable(text) != text) throw std::logic_error("control codes in " + printable(text));
}

/// Does with a record all that the commands do.
bool use(const GameFile& file, const Game& game) {
    static const RoundQuery query("action:hit,split total:>3 up:T dealer:>0");
    bool sound = true;
    for (RoundReader rounds = game.rounds(); const CheckedRound* checked = rounds.next();) {
        const Round& round = checked->as_found();
        sound = sound && checked->is_sound();
        RoundGrader grader(Yardstick::perfect());
        query.matches(*checked, grader);
        State state = round.before;
        for (const Event& event : round.events()) {
            require_printable(tell(state, event).sentence() + damage_text(checked->damage()));
            apply(state, event);
            player_view(state);
        }
        if (round.finished() && round.after.setup)
            traits_of(round.after.rules(), round.events(), round.after.table, round.after.table.boxes.front().number);
        if (round.finished() && checked->is_sound()) csv_line(card_rows(round, excerpt_log(game, *checked)).front());
    }
    if (game.last_round() < 100)
        for (const Sight sight : {Sight::automatic, Sight::all_cards})
            require_sound_markup(report_page(report_contents(file, game, {.sight = sight})));
    return sound;
}

void require_agreement(bool reader_is_content, bool verify_is_content) {
    if (reader_is_content != verify_is_content) throw std::logic_error("the reader and verify disagree");
}

void use_database(const std::filesystem::path& file) {
    const Database database = Database::open_to_read(file);
    const GameFile games(file, database);
    const Report report = verify(games);
    for (const GameReport& verified : report.games) {
        const Game game = games.game(verified.game);
        require_agreement(use(games, game), verified.fault_counts.empty());
        require_sound_markup(report_page(report_contents(games, game, {.round = 3})));
        if (!game.is_fair()) Recorder::resume(database, game.id());
    }
    if (!report.ok()) throw Damage("a fault was found");
}

void require_round_trip(std::string_view line, Format format, SealsAndTimes seals_and_times) {
    const Record record = parse_log_line(line, format, seals_and_times);
    if (record.unreadable.empty() &&
        log_line(parse_log_line(log_line(record), format, seals_and_times)) != log_line(record))
        throw std::logic_error("a line is not read as it is written: " + printable(line));
}

void parse_log(const std::string& input) {
    for (const std::string_view line : split(input, "\n")) {
        require_round_trip(line, Format::one, SealsAndTimes::ignore);
        require_round_trip(line, newest_format, SealsAndTimes::read);
    }
    const auto file = as_file(input);
    const bool sound = verify_log(file).ok();
    const RuleChange more_decks = [](Rules rules) {
        rules.decks = 8;
        return rules;
    };
    for (const RuleChange& change : {RuleChange(), more_decks}) {
        if (const auto found = find_regression(under_other_rules(read_log_for_its_play(file), change)))
            require_printable(found->change({Sight::all_cards, false}).words);
    }
    const GameFile log = GameFile::open_log_as_found(file);
    require_agreement(use(log, log.game(std::nullopt)) && log.faults().empty(), sound);
    if (!sound) throw Damage("a fault was found");
}

/// Each line is "TABLE COLUMN SEQ VALUE", an edit of a sound database.
template <const std::string& (*Sound)()>
void parse_rows(const std::string& input) {
    const auto file = as_file(Sound());
    {
        SQLite::Database raw(file.string(), SQLite::OPEN_READWRITE);
        raw.exec("PRAGMA synchronous = OFF; DROP TRIGGER events_no_update; DROP TRIGGER seals_no_update");
        for (const std::string_view line : split(input, "\n")) {
            const auto words = split(line, " ");
            if (words.size() != 4 ||
                words[1].find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string_view::npos)
                continue;
            try {
                SQLite::Statement edit(raw, fmt::format("UPDATE {} SET {} = nullif(?, '-') WHERE seq = ?",
                                                        words[0] == "s" ? "seals" : "events", words[1]));
                edit.bind(1, std::string(words[3]));
                edit.bind(2, parse_integer(words[2]).value_or(1));
                edit.exec();
            } catch (const SQLite::Exception&) {
                continue;
            }
        }
    }
    use_database(file);
}

void parse_hands(const std::string& input) {
    Rules several = preset("european");
    several.boxes = 3;
    for (const Rules& rules : {preset("classic"), preset("duel"), preset("casino"), several}) {
        HandsReader reader(as_file(input), rules);
        for (auto rows = reader.next_round(); !rows.empty(); rows = reader.next_round()) {
            std::vector<ForeignHand> round(rows.size());
            std::ranges::transform(rows, round.begin(), &HandsRow::hand);
            find_faults(rules, round);
        }
    }
}

void parse_query(const std::string& input) {
    static const CheckedRound round =
        GameFile::open(project_root / "tests/logs/casino-split-and-double.jsonl").game(std::nullopt).round(1);
    RoundGrader grader(Yardstick::perfect());
    RoundQuery(input).matches(round, grader);
}

void parse_bot_line(const std::string& input) {
    if (is_quit(input) || is_leave(input) || parse_client_seed_reply(input)) return;
    try {
        parse_action_reply(input, {Action::hit});
    } catch (const Error&) {
        parse_bet_reply(input, {.betting = true, .boxes = input.find(',') == std::string::npos ? 1 : 3}, std::nullopt);
    }
}

void parse_answer(const std::string& input) {
    static const TestCase test = cases_of_round(Rules{}, Played("classic", "T T 9 7", "s").events).at(0);
    for (const Mismatch& mismatch : judge_answer(input, 1, test, Payouts::whole_chips).mismatches) {
        require_printable(mismatch.theirs + mismatch.words);
    }
}

template <auto Parse>
void parse_message(const std::string& input) {
    const std::string written = json_text(Parse(input));
    if (json_text(Parse(written)) != written) throw std::logic_error("a message is not read as it is written");
}

/// Its lines are a method, a target and a `Last-Event-ID`.
void parse_route(const std::string& input) {
    std::vector<std::string> parts = lines_of(input);
    parts.resize(3);
    const server::Request request{.method = parts[0], .target = parts[1], .last_event_id = parts[2]};
    if (server::log_wanted_after(request) < 0) throw std::logic_error("a log is wanted from before its start");
    if (server::destination_of(request).route == server::Route::other) throw Error("there is no such path");
}

/// A player takes what `verify` passes, and nothing else.
void parse_house_lines(const std::string& input) {
    const auto taken = AnswerAudit().take(records_in(input, 0));
    if (const auto* fault = std::get_if<Fault>(&taken)) throw Error(falsehood_text(*fault));
    const auto& records = std::get<std::vector<Record>>(taken);
    if (!records.empty()) require_agreement(true, verify_log(as_file(log_of(records))).ok());
}

std::string chart_case(const char* file) { return read_file(project_root / "tests/cases/charts" / file); }

std::string recorded(const char* log) { return read_file(project_root / "tests/logs" / log); }

}  // namespace

bool FuzzTarget::run(const std::string& input) const {
    try {
        parse(input);
        return true;
    } catch (const Error& error) {
        require_printable(error.what());
        return false;
    }
}

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::string move = json_text(MoveRequest{{.seq = 12}, "bet 500 0 2500", std::string(128, 'a')});
    static const std::vector<FuzzTarget> targets{
        {"cards", [](const std::string& input) { parse_cards(input); }, {"AS 10♥, k td"}},
        {"actions", [](const std::string& input) { parse_actions(input); }, {"hhs", "split, double stand"}},
        {"receipts",
         [](const std::string& input) {
             if (!receipt_in(input)) parse_receipt(input);
         },
         {"21:" + std::string(64, 'a'), "1:" + std::string(64, 'b') + ":" + std::string(128, 'c')}},
        {"queries",
         parse_query,
         {"outcome:lose,win total:12..16 soft up:T action:stand",
          "time:>=2024-02-29T10 round:1-9 card:AS reason:natural shoe:<3",
          "time:23:50..0:10,>18:30 action:any box:2..3", "mistake:real,none hand:pair,soft pair mistake",
          "yesterday monday..today bet:5-25 net:<-7.50 game:1," + std::string(32, 'a') +
              " Receipt: 21:" + std::string(64, 'b')}},
        {"bot-lines",
         parse_bot_line,
         {R"({"action":"hit"})", R"({"bet":25})", R"({"bet":[10,0,25]})", "quit", R"({"client_seed":"lucky \u0037"})"}},
        {"rules",
         [](const std::string& input) { read_rules_file(as_file(input)); },
         {"base = \"duel\"\n" + rules_toml(preset("casino")),
          "base = \"european\"\nboxes = 7\ncharlie = 5\nearly_surrender = \"ten\"\n"}},
        {"charts",
         [](const std::string& input) { read_chart_file(as_file(input), preset("casino")); },
         {chart_csv(dealer_chart(Opponent::dealer)), chart_case("ranges.csv"), chart_case("three-tables.tsv"),
          chart_case("spaces-yn.txt"), chart_case("markdown.md"), chart_case("long.csv"), chart_case("nested.json"),
          chart_case("total-and-cards.tsv")}},
        {"plans",
         [](const std::string& input) {
             read_plan_file(as_file(input), rules_of("classic decks=1"), PlanBets::may_sit_out);
         },
         {"chart = 'dealer'\ncount = [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1]\nstart = -4\ntrue_count = 'round'\n"
          "insure_at = 3\n[bets]\n-1 = 0\n2 = 40\n[[index]]\nhand = '8,8'\nup = 11\nat = -2\nplay = 'Rp'\nbelow = "
          "'N'\n"}},
        {"hands",
         parse_hands,
         {"player;dealer;actions;outcome\n8 3 T | 8 T;6 T 7;pds;win|win\n\"T 6 K\";T;;loss\nA K;A 9;i;win\n",
          "round,box,player,dealer,outcome\n1,1,T 6 K,6 T 5,lose\n1,3,8 3 T | 8 T,6 T 5,push | lose\n",
          "dealer_final,player_final,actions_taken,win\n\"[5, 10, 4]\",\"[[9, 11], [9, 8]]\",\"[['P', 'S'], "
          "['S']]\",0.0\n",
          "card1,card2,card3,dealcard1,dealcard2,result,bet,net,reason\n11,Nine of Clubs,0,C9,10.0,Player "
          "Wins,\"$1,000\",1e3,totals\n"}},
        {"columns", [](const std::string& input) { parse_column_names(input); }, {"player=Mine,dealer=Up+Hole"}},
        {"answers",
         parse_answer,
         {R"({"id":1,"net":100,"player":[["TS","9h"]],"dealer":["10","7S"],"legal":[["stand","h"]]})",
          R"({"error":"no"})", R"({"skip":"why"})", R"({"net":150.5,"legal":[[],3]})"}},
        {"known-differences",
         [](const std::string& input) { KnownDifferences(as_file(input)).updated({}); },
         {"# why\n"
          R"({"rules":"casino, decks=2","stake":500,"player":"TS 8H","dealer":"AS 6H","actions":"ns","theirs":"net 0"})"}},
        {"logs",
         parse_log,
         {recorded("casino-split-and-double.jsonl"), recorded("duel-both-bust.jsonl"),
          recorded("classic-two-rounds.jsonl"), recorded("boxes-split-beside-an-empty-box.jsonl"),
          recorded("original-bets-only-spares-a-split.jsonl")}},
        {"rows",
         parse_rows<small_database>,
         {"e card 4 AS\ne kind 9 split\ne hand 10 2\ne seat 8 -\ns net 1 5\ne seq 30 900\ne shoe 2 7\ne round 12 9",
          "e box 4 3\ne stakes 3 [0,0,0]\ne box 9 7\ne reason 20 charlie"}},
        {"fair-rows",
         parse_rows<fair_database<false>>,
         {"e client_seed 32 <x>\ne secret 31 00\ns signature 12 -\ne shoe 41 65536\ne card 7 AS\ne kind 30 disclose\ne "
          "face_down 9 1"}},
        {"move-rows",
         parse_rows<fair_database<true>>,
         {"e client_seed 3 x\ne secret 87 -\ns own_net 11 5\ne refill 86 -\ne face_down 84 1\ne kind 89 hit\ne seat 83 "
          "dealer"}},
        {"move-logs",
         parse_log,
         {read_file(project_root / "tests/cases/moves/one-seed.jsonl"),
          read_file(project_root / "tests/cases/limits/goes-broke.jsonl"),
          recorded("moves-refill-under-a-hole-card.jsonl")}},
        {"fair-logs",
         parse_log,
         {read_file(project_root / "tests/cases/fair/game.jsonl"),
          recorded("fair-refill-under-a-hole-card.jsonl") + R"({"kind":"prompt","legal":["bet"]})"}},
        {"tables",
         [](const std::string& input) { read_tables_file(as_file(input)); },
         {"[tables.high]\nbase = 'casino'\nboxes = 3\nbankroll = 10000\nmin_bet = 25\n[tables.'a b']\ndecks = 1\n"}},
        {"routes",
         parse_route,
         {"GET\n/api/games/" + std::string(32, 'a') + "/log?x&after=12\n", "POST\n/api/games/1/moves\n7"}},
        {"offers", parse_message<parse_house_offer>, {json_text(HouseOffer{{}, default_tables()})}},
        {"game-requests",
         parse_message<parse_game_request>,
         {json_text(GameRequest{"casino", example_player().public_key(), "Zoë"})}},
        {"move-requests", parse_message<parse_move_request>, {move}},
        {"house-lines", parse_house_lines, {read_file(project_root / "tests/cases/moves/refill.jsonl")}},
        {"player-notes",
         [](const std::string& input) { PlayerNote::parse(input); },
         {Json::object({{"url", "http://table"}, {"signed", move}, {"falsehood", "a card"}}).text()}},
        {"keys", [](const std::string& input) { HouseKey::read(as_file(input)); }, {SigningKey::generate().pem()}},
        {"databases", [](const std::string& input) { use_database(as_file(input)); }, {small_database()}},
    };
    return targets;
}

}  // namespace blackjack::test
