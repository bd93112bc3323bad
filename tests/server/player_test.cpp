// `blackjack play --at`, against the real server and against houses that lie, drop answers and hang.
#include <set>

#include <fmt/format.h>

#include "store/record/seal.hpp"
#include "store/remote/answer_audit.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/json.hpp"
#include "tests/support/server.hpp"

namespace blackjack::test {
namespace {

using Bytes = std::optional<std::string>;
using Events = std::vector<Event>;

const std::string play = "XDG_STATE_HOME=$PWD/state blackjack play --db mine.db ";

bool is_move(const Message& request) { return request.first_line.find("/moves") != std::string::npos; }
bool is_start(const Message& request) { return request.first_line.starts_with("POST /api/games "); }
std::string as_it_is(const Message& answer) { return answer_text(answer.status(), answer.body); }

/// The real server under the example key, behind a front that may change what it says.
class Front {
public:
    using Change = std::function<Bytes(const Message& request, const Message& answer)>;

    explicit Front(Change change) : change_(std::move(change)) {}

    Result play_at(const std::string& flags) const { return sandbox.run(play + "--at " + fake_.url() + " " + flags); }
    Result resume(const std::string& flags = "--strategy basic") const {
        return sandbox.run(play + "--resume " + flags);
    }
    std::string own_copy() const { return sandbox.run("blackjack export --db mine.db").out; }
    std::string url() const { return fake_.url(); }

    /// What was signed after each receipt.
    std::map<std::string, std::set<std::string>> signatures() {
        const std::scoped_lock lock(mutex_);
        return signatures_;
    }

    Sandbox sandbox;
    HouseKey key = example_key(sandbox);
    Server server{sandbox};

private:
    Bytes reply(const Message& request) {
        const std::scoped_lock lock(mutex_);
        if (is_move(request)) signatures_[text(Json::parse(request.body)["after"])].insert(request.body);
        const auto words = split(request.first_line, " ");
        return change_(
            request,
            Socket::to(server.port()).ask(request_text(std::string(words[0]), std::string(words[1]), request.body)));
    }

    Change change_;
    std::mutex mutex_;
    std::map<std::string, std::set<std::string>> signatures_;
    FakeServer fake_{[this](const Message& request) { return reply(request); }};
};

/// Seals and signs whatever `bend` makes of the first answer that it takes to, so that only the play gives it away.
class Forger {
public:
    explicit Forger(std::function<bool(Events&)> bend) : bend_(std::move(bend)) {}

    std::string forge(const Message& request, const Message& answer, const HouseKey& key) {
        if (!is_move(request) && !is_start(request)) return as_it_is(answer);
        Events events;
        for (const Record& record : records_in(answer.body, 0)) events.push_back(record.event);
        if (!has_bent_) has_bent_ = bend_(events);
        sealer_.sign_with(key.signer());
        std::vector<Record> records;
        for (const Event& event : events) records.push_back(sealer_.record(event, &event == &events.back()));
        return answer_text(answer.status(), log_of(records));
    }

private:
    std::function<bool(Events&)> bend_;
    bool has_bent_ = false;
    Sealer sealer_;
};

std::function<bool(Events&)> in_first(Kind kind, const std::function<void(Event&)>& change) {
    return [=](Events& events) {
        const auto found = std::ranges::find(events, kind, &Event::kind);
        const bool is_there = found != events.end() && (kind == Kind::game_start || found->round > 1);
        if (is_there) change(*found);
        return is_there;
    };
}

std::function<bool(Events&)> in_setup(const std::function<void(Setup&)>& change) {
    return in_first(Kind::game_start, [=](Event& start) {
        Setup setup = *start.setup;
        change(setup);
        start.setup = std::make_shared<const Setup>(setup);
    });
}

void change_suit(Event& event) {
    event.card = Card(event.card->rank(), event.card->suit() == Suit::spades ? Suit::clubs : Suit::spades);
}

void require_one_signature_for_each_move(Front& front) {
    for (const auto& [after, requests] : front.signatures()) REQUIRE(requests.size() == 1);
}

}  // namespace

TEST_CASE("a game at a server is played in every way, and its copy is the house's record") {
    const Sandbox sandbox;
    const Server server(sandbox);
    const std::string at = play + "--at " + server.url();
    const Result first = sandbox.run(at + " --strategy basic --rounds 30 --label Zoë");
    CHECK_THAT(first.out, mentions("classic (fair)") && mentions("after 30 rounds"));
    CHECK_THAT(first.err, mentions("european"));
    CHECK_THAT(sandbox.output(at + "/ --table casino --strategy hi-lo --rounds 20"), mentions("balance"));
    CHECK_THAT(sandbox.output("printf 's\\n%.0s' {1..99} | " + at + " --table duel --coach --rounds 8"),
               mentions("after 8 rounds") && mentions("Accuracy"));
    CHECK_THAT(sandbox.output(fmt::format(R"(export XDG_STATE_HOME=$PWD/state
                   python3 "$ROOT/docs/examples/bot.py" --db mine.db --at {} --rounds 5)",
                                          server.url())),
               !mentions("error"));
    CHECK_THAT(sandbox.output(play + "--resume --game 1 --strategy dealer --rounds 2"), mentions("after 32 rounds"));
    for (int game = 1; game <= 4; ++game)
        CHECK(sandbox.output(fmt::format("blackjack export --game {} --db mine.db", game)) ==
              sandbox.output(fmt::format("blackjack export --game {}", game)));
    CHECK_THAT(sandbox.output("for command in review stats report replay verify; do blackjack $command mine.db; done"),
               mentions("Verified."));
    CHECK(sandbox.output("find state -type f -name '*.pem' ! -perm 600") == "");
    CHECK_THAT(sandbox.run("blackjack play --resume --house-key house.pem").err, mentions("signed by its player"));
}

TEST_CASE("what cannot be played at a server is refused before a game is started") {
    const Sandbox sandbox;
    const Server server(sandbox);
    const std::string at = "--at " + server.url();
    for (const auto& [flags, cause] : std::initializer_list<std::pair<std::string, std::string>>{
             {at + " --table high", "choose classic, duel, casino or european"},
             {at + " --rules casino", "--rules"},
             {at + " --seed 1", "--seed"},
             {at + " --table casino --bet 1", "5"},
             {at + " --house 12", "64 hex digits"},
             {at + "/elsewhere", "does not answer as a blackjack server"},
             {"--at file:///etc/passwd", "not a server's URL"},
             {"--at " + FakeServer({}).url(), "cannot play at"},
             {"--table casino", "--at"}}) {
        const Result result = sandbox.run(play + flags);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions(cause));
    }
    CHECK(server.metric("games_started_total") == 0);
    CHECK(!std::filesystem::exists(sandbox / "mine.db"));
}

TEST_CASE("a house's key is remembered at first sight, and another is taken only when it is named") {
    const Sandbox sandbox;
    std::optional<Server> server(std::in_place, sandbox);
    const int port = server->port();
    const std::string at = play + "--strategy basic --at " + server->url();
    CHECK(sandbox.run(at + " --house " + example_house).status == 1);
    CHECK(sandbox.run(at).status == 0);
    server->stop();
    sandbox.output(std::string("rm house.pem") + write_example_key);
    server.emplace(sandbox, "", port);
    const Result changed = sandbox.run(at + "/");
    CHECK(changed.status == 1);
    CHECK_THAT(changed.err, mentions("posing") && mentions(example_house));
    CHECK(server->metric("games_started_total") == 0);
    CHECK(sandbox.run(at + " --house " + example_house).status == 0);
    CHECK(sandbox.run(at).status == 0);
}

TEST_CASE("a false move that the house has signed stops the game for good, is not shown, and is kept as evidence") {
    const auto [bend, falsehood] = GENERATE(table<std::function<bool(Events&)>, std::string>(
        {{in_first(Kind::deal, change_suit), "where the draw gives"},
         {in_first(Kind::reveal, change_suit), "where the draw gives"},
         {in_first(Kind::settle, [](Event& settle) { settle.net = *settle.net - one_chip; }), "should be"},
         {in_first(Kind::round_start, [](Event& start) { *start.stake += one_chip; }), "sign"},
         {in_first(Kind::round_start, [](Event& start) { start.client_seed = std::string(128, '1'); }), "sign"},
         {in_first(Kind::round_start, [](Event& start) { start.secret->bytes[0] ^= 1U; }), "secret"}}));
    Forger forger(bend);
    Front front(
        [&](const Message& request, const Message& answer) { return forger.forge(request, answer, front.key); });
    const Result result = front.play_at("--table casino --strategy basic --rounds 20 --json");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions("the house is false: in round 2") && mentions(falsehood) && mentions(".evidence-"));

    const std::string evidence = front.sandbox.output("cat mine.db.evidence-*");
    CHECK(evidence.starts_with(front.own_copy()));
    CHECK_THAT(result.out, !mentions(text(json_lines(evidence).back()["seal"])));
    CHECK_THAT(result.out, mentions(text(json_lines(front.own_copy()).back()["seal"])));
    CHECK(front.sandbox.run("blackjack verify mine.db").status == 0);
    const Result verdict = front.sandbox.run("blackjack verify mine.db.evidence-* --json");
    CHECK(verdict.status == 1);
    CHECK_THAT(verdict.out, !mentions("not signed by"));

    const auto signed_before = front.signatures();
    CHECK(front.resume().status == 1);
    CHECK(front.signatures() == signed_before);
}

TEST_CASE("nothing is signed for a game that does not start as it was offered") {
    const auto [bend, falsehood] = GENERATE(table<std::function<bool(Events&)>, std::string>(
        {{in_setup([](Setup& setup) { setup.rules.decks = 8; }), "other rules"},
         {in_setup([](Setup& setup) { setup.limits.bankroll = one_chip * 999; }), "other limits"},
         {in_setup([](Setup& setup) { setup.player = example_player().public_key(); }), "another player's key"},
         {in_setup([](Setup& setup) { setup.player.reset(); }), "another player's key"},
         {in_setup([](Setup& setup) { setup.label = "Ann"; }), "not labelled"},
         {in_setup([](Setup& setup) { setup.house->key = example_player().public_key(); }), "at the game's start"}}));
    Forger forger(bend);
    Front front(
        [&](const Message& request, const Message& answer) { return forger.forge(request, answer, front.key); });
    const Result result = front.play_at("--table casino --strategy basic");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions(falsehood));
    CHECK(front.signatures().empty());
    CHECK_THAT(front.sandbox.output("cat mine.db.evidence-*"), mentions("signature"));
}

TEST_CASE("a move under a false seal or signature stops the game") {
    const std::string key = GENERATE("seal", "signature");
    Front front([&](const Message& request, Message answer) {
        if (is_move(request)) {
            char& digit = answer.body.at(answer.body.find('"' + key + '"') + key.size() + 5);
            digit = digit == '0' ? '1' : '0';
        }
        return as_it_is(answer);
    });
    const Result result = front.play_at("--strategy basic");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions(key.substr(0, 4)));
    CHECK(lines_of(front.own_copy()).size() == 1);
}

TEST_CASE("a house that withholds a move is called false, and gets the same move and no other on resuming") {
    const std::string way = GENERATE("refuses", "stale", "nothing", "half", "garbage");
    int moves = 0;
    Front front([&](const Message& request, const Message& answer) {
        const bool is_log = !is_move(request) && moves == 1 && way == "stale";
        if (is_log && ++moves > 0) return answer_text(200, lines_of(answer.body).front());
        if (!is_move(request) || ++moves > 1) return as_it_is(answer);
        if (way == "refuses") return answer_text(422, R"({"error":"illegal","message":"\u001b[2Jbet again"})");
        if (way == "stale") return answer_text(409, R"({"error":"stale","message":"bet again"})");
        return answer_text(200, way == "half"      ? lines_of(answer.body).front()
                                : way == "garbage" ? "<html>\x1b[2J"
                                                   : "");
    });
    const Result result = front.play_at("--table casino --strategy basic --bet 7");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions("the house is false") && !mentions("\x1b"));
    CHECK(front.resume("--strategy basic --bet 9").status == 0);
    CHECK_THAT(front.own_copy(), mentions(R"("stake":700)"));
    require_one_signature_for_each_move(front);
}

TEST_CASE("a house that forgets or rewrites moves is found on resuming") {
    const bool rewrites = GENERATE(false, true);
    Front front([&](const Message& request, Message answer) {
        if (request.first_line.find("/log") == std::string::npos) return as_it_is(answer);
        return answer_text(200, rewrites ? replace_all(answer.body, R"("stake":700)", R"("stake":500)")
                                         : lines_of(answer.body).front());
    });
    REQUIRE(front.play_at("--table casino --strategy basic --bet 7").status == 0);
    const auto signed_before = front.signatures();
    const Result result = front.resume();
    CHECK(result.status == 1);
    CHECK_THAT(result.err, mentions(rewrites ? "its log parts at event 3" : "does not lead to the receipt"));
    CHECK(front.signatures() == signed_before);
}

TEST_CASE("an answer that is lost, cut, busy or never comes is asked for again") {
    int moves = 0;
    Front front([&](const Message& request, const Message& answer) -> Bytes {
        switch (is_move(request) ? ++moves : 0) {
        case 1: return "";
        case 3: return as_it_is(answer).substr(0, 150);
        case 5: return answer_text(503, R"({"error":"busy","message":"later"})", "Retry-After: 1\r\n");
        case 6: return answer_text(502, "<html>");
        case 8: return std::nullopt;
        default: return as_it_is(answer);
        }
    });
    const Result result = front.play_at("--strategy basic --rounds 10 --patience 9");
    CHECK(result.status == 0);
    CHECK_THAT(result.err, mentions("asking again"));
    CHECK(front.own_copy() == front.sandbox.output("blackjack export"));
    require_one_signature_for_each_move(front);
}

TEST_CASE("a player who is killed, or gives up, with a move in the air goes on with that move") {
    std::atomic<bool> hangs = true;
    Front front([&](const Message& request, const Message& answer) {
        return is_move(request) && hangs ? std::nullopt : Bytes(as_it_is(answer));
    });
    const std::string flags = "--table casino --strategy basic --bet 7 ";
    if (GENERATE(false, true)) {
        const Result result = front.play_at(flags + "--patience 1");
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("gave up") && mentions("--resume"));
    } else {
        const Process player("exec env " + play + flags + "--at " + front.url(), front.sandbox.path());
        REQUIRE(eventually([&] { return !front.signatures().empty(); }));
        CHECK_THAT(front.resume().err, mentions("another window"));
    }
    hangs = false;
    CHECK_THAT(front.resume("--strategy basic --bet 9").out, mentions("has now answered"));
    CHECK(front.own_copy() == front.sandbox.output("blackjack export"));
    require_one_signature_for_each_move(front);
}

TEST_CASE("an old copy of the player's file catches up, and signs nothing twice") {
    Front front([](const Message& /*request*/, const Message& answer) { return as_it_is(answer); });
    front.play_at("--table casino --strategy basic --bet 5");
    front.sandbox.output("cp mine.db old.db");
    front.resume("--strategy basic --bet 6 --rounds 3");
    front.sandbox.output("mv old.db mine.db");
    CHECK_THAT(front.resume("--strategy basic --bet 7").out, mentions("after 5 rounds"));
    require_one_signature_for_each_move(front);
}

TEST_CASE("a player plays on through the server's crashes") {
    const Sandbox sandbox;
    std::optional<Server> server(std::in_place, sandbox);
    const int port = server->port();
    Process player("exec env " + play + "--strategy basic --rounds 100000 >shown --at " + server->url(),
                   sandbox.path());
    for (int crash = 0; crash < 4; ++crash) {
        REQUIRE(eventually([&] { return server->metric("moves_total") > 10; }));
        server->stop(SIGKILL);
        server.emplace(sandbox, "", port);
    }
    player.signal(SIGKILL);
    player.wait();
    sandbox.output(play + "--resume --strategy basic");
    CHECK(sandbox.output("blackjack export --db mine.db") == sandbox.output("blackjack export"));
}

TEST_CASE("a server makes no new key beside games that need the old one") {
    const Sandbox sandbox;
    {
        const Server server(sandbox);
        const Guest guest(server);
        sandbox.output("mkdir home; blackjack play --db home/mine.db --strategy basic --at " + server.url());
    }
    const Result result = sandbox.run("rm house.pem; timeout 20 blackjack-server --listen 127.0.0.1:0");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("house.pem is missing"));
    CHECK_FALSE(std::filesystem::exists(sandbox / "house.pem"));

    const Server of_the_player(sandbox, "--db home/mine.db");
    CHECK(std::filesystem::exists(sandbox / "home/house.pem"));
}

TEST_CASE("a game is counted once where the player's copy lies in the house's file") {
    const Sandbox sandbox;
    const Server server(sandbox);
    sandbox.output("blackjack play --strategy basic --rounds 3 --at " + server.url());
    for (const std::string command : {"stats", "review"}) {
        const Json report = Json::parse(sandbox.output("blackjack " + command + " --game all --json"));
        CHECK(report["games"][1]["repeats_seed"] == true);
        CHECK(report["total"]["rounds"] == 3);
    }
}

}  // namespace blackjack::test
