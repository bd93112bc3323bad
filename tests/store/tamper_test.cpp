#include <blackjack/verify.hpp>
#include <fmt/format.h>
#include <sqlite3.h>

#include "model/file_audit.hpp"
#include "model/shown.hpp"
#include "store/record/seal.hpp"
#include "store/sqlite/queries.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/games.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {
namespace {

/// A sound database, and a copy of it to spoil.
class Forgery {
public:
    explicit Forgery(const char* rules = "casino decks=1 surrender=true", int rounds = 12, bool is_fair = false) {
        const Database database = Database::open_to_write(sandbox_ / "sound.db");
        receipt = (is_fair ? record_fair_game(database, HouseKey::create(sandbox_ / "house.pem"), rules, rounds)
                           : record_game(database, rules, rounds))
                      .receipt();
        records = all_records(*database.read(GameId{1}));
        record_game(database, "duel", 1);
    }

    /// Nothing if the edit changes nothing or SQLite itself refuses it. The triggers stay in place.
    std::optional<Report> after(const std::string& sql, const VerifyOptions& options = {}) const {
        std::filesystem::copy_file(sandbox_ / "sound.db", forged(), std::filesystem::copy_options::overwrite_existing);
        {
            SQLite::Database raw(forged().string(), SQLite::OPEN_READWRITE);
            sqlite3_db_config(raw.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
            if (raw.tryExec("PRAGMA synchronous = OFF;" + sql) != SQLITE_OK) return std::nullopt;
            if (raw.getTotalChanges() == 0 && !sql.starts_with("DROP")) return std::nullopt;
        }
        Report report = verify(Database::open_to_read(forged()), options);
        for (const GameReport& game : report.games) CHECK(reader_finds_damage(game.game) == !game.fault_counts.empty());
        return report;
    }

    /// Stores these events with a chain that fits them.
    Report resealed(const std::vector<Record>& events, const VerifyOptions& options = {}) const {
        std::filesystem::remove(forged());
        Sealer sealer;
        std::vector<Record> sealed;
        sealed.reserve(events.size());
        for (const Record& record : events) sealed.push_back(sealer.record(record.event));
        const Database database = Database::open_to_write(forged(), Durability::normal);
        transact(database, [&](Appender& appender) { appender.append(GameId{1}, sealed); });
        return verify(database, options);
    }

    std::filesystem::path forged() const { return sandbox_ / "forged.db"; }
    HouseKey key() const { return HouseKey::read(sandbox_ / "house.pem"); }

    Receipt receipt;
    std::vector<Record> records;

private:
    bool reader_finds_damage(GameId game) const {
        for (RoundReader rounds = GameFile::open(forged()).rounds_of(game);
             const CheckedRound* round = rounds.next();) {
            if (!round->is_sound()) return true;
        }
        return false;
    }

    Sandbox sandbox_;
};

/// A fault must be named in the round of the change or, where rows vanish from its end, the next.
void check_found_at(const Report& report, const Event& changed) {
    REQUIRE_FALSE(report.ok());
    CHECK(std::ranges::any_of(report.faults, [&](const Fault& fault) {
        return fault.game == GameId{1} &&
               (fault.seq == changed.seq || (fault.round >= changed.round - 1 && fault.round <= changed.round + 1));
    }));
}

std::set<Check> failed_checks(const Report& report) {
    std::set<Check> checks;
    for (const Fault& fault : report.faults) checks.insert(fault.check());
    return checks;
}

std::vector<std::string> columns_of(const std::filesystem::path& file, const char* table) {
    SQLite::Database raw(file.string(), SQLite::OPEN_READWRITE);
    std::vector<std::string> columns;
    for (SQLite::Statement rows(raw, fmt::format("PRAGMA table_info({})", table)); rows.executeStep();)
        columns.push_back(rows.getColumn(1).getString());
    return columns;
}

}  // namespace

TEST_CASE("a change to any column of any row is found and placed", "[slow]") {
    const auto [rules, rounds, is_fair] =
        GENERATE(table<const char*, int, bool>({{"casino decks=1 penetration=20 surrender=true", 3, false},
                                                {"european boxes=3 charlie=5 early_surrender=ten", 1, false},
                                                {"casino decks=1 penetration=10", 1, true}}));
    const Forgery forgery(rules, rounds + effort(), is_fair);
    REQUIRE(forgery.after("UPDATE events SET card = card")->ok());
    for (const char* table : {"events", "seals"}) {
        for (const std::string& column : columns_of(forgery.forged(), table)) {
            int changes = 0;
            for (const Record& record : forgery.records) {
                // Another row's value is the subtlest change, since it is one that the column may hold.
                for (const std::string& value :
                     {fmt::format("(SELECT max({0}) FROM {1} other WHERE {0} IS NOT {1}.{0})", column, table),
                      fmt::format("coalesce({} + 1000, 1)", column), std::string("NULL"),
                      std::string("zeroblob(64)")}) {
                    const std::string sql =
                        fmt::format("UPDATE {0} SET {1} = {2} WHERE game = 1 AND seq = {3} AND {1} IS NOT {2}", table,
                                    column, value, record.event.seq);
                    INFO(sql);
                    const auto report = forgery.after(sql);
                    if (!report) continue;
                    check_found_at(*report, record.event);
                    ++changes;
                }
            }
            INFO(table << "." << column);
            CHECK(changes > 0);
        }
    }
}

TEST_CASE("dropped and inserted and swapped rows are found and placed") {
    const Forgery forgery;
    for (const Record& record : forgery.records) {
        for (const char* edit :
             {"DELETE FROM events WHERE game = 1 AND seq = {0}", "DELETE FROM seals WHERE game = 1 AND seq = {0}",
              "INSERT INTO seals VALUES (1, {0}, zeroblob(32), 0, 0, 0, 0)",
              "UPDATE events SET seq = -seq - 1 WHERE game = 1 AND seq >= {0}; UPDATE events SET seq = -seq WHERE seq "
              "< 0;"
              "INSERT INTO events (game, seq, round, kind, seat) VALUES (1, {0}, {1}, 'stand', 'player')",
              "UPDATE events SET seq = -seq WHERE game = 1 AND seq IN ({0}, {0} + 1); UPDATE events SET seq = 2 * {0} "
              "+ 1 + seq WHERE seq < 0"}) {
            const std::string sql = fmt::format(fmt::runtime(edit), record.event.seq, record.event.round);
            INFO(sql);
            if (const auto report = forgery.after(sql)) check_found_at(*report, record.event);
        }
    }
    for (const char* stray : {"INSERT INTO events (game, seq, round, kind) VALUES (1, -5, 0, 'x')",
                              "INSERT INTO seals VALUES (1, 9000, x'00', 0, 0, 0, 0)",
                              "INSERT INTO seals VALUES (3, 1, zeroblob(32), 0, 0, 0, 0)",
                              "UPDATE events SET setup = setup || ' ' WHERE seq = 1"}) {
        INFO(stray);
        CHECK_FALSE(forgery.after(stray)->ok());
    }
}

TEST_CASE("with the chain recomputed a changed card or payout is still found") {
    const Forgery forgery;
    CHECK(forgery.resealed(forgery.records).ok());
    for (std::size_t index = 0; index < forgery.records.size(); ++index) {
        auto records = forgery.records;
        Event& event = records[index].event;
        if (!event.card && !event.net) continue;
        if (event.card)
            event.card = Card(event.card->rank(), event.card->suit() == Suit::spades ? Suit::clubs : Suit::spades);
        if (event.net) *event.net += one_chip;
        const Report report = forgery.resealed(records);
        CHECK(failed_checks(report) == std::set{event.card ? Check::cards : Check::rules});
        CHECK(report.faults.at(0).seq == event.seq);
        CHECK(exhibit_text(report.faults.at(0).recorded) != exhibit_text(report.faults.at(0).expected));
    }
}

TEST_CASE("only a receipt shows a cut-off end or a deleted game or a consistent rewrite") {
    const Forgery forgery;
    const VerifyOptions with_receipt{.receipt = forgery.receipt};
    CHECK(forgery.after("UPDATE events SET card = card", with_receipt)->ok());
    CHECK(forgery.after("UPDATE events SET card = card", {GameId{2}, forgery.receipt})->ok());

    const std::string cut =
        "DELETE FROM events WHERE round = 12; DELETE FROM seals WHERE seq = " + std::to_string(forgery.receipt.seq);
    const std::string deletion =
        "DELETE FROM events WHERE game = 1; DELETE FROM seals WHERE game = 1; UPDATE events SET game = 1; UPDATE seals "
        "SET game = 1";
    for (const std::string& sql : {cut, deletion}) {
        CHECK(forgery.after(sql)->ok());
        CHECK(failed_checks(*forgery.after(sql, with_receipt)) == std::set{Check::receipt});
    }
    auto rewritten = forgery.records;
    rewritten[2].event.at = Timestamp(std::chrono::seconds(5));
    CHECK(forgery.resealed(rewritten).ok());
    CHECK(failed_checks(forgery.resealed(rewritten, with_receipt)) == std::set{Check::receipt});
    CHECK(failed_checks(*forgery.after("UPDATE events SET at = '2001-01-01T00:00:00Z' WHERE seq = 3", with_receipt))
              .contains(Check::receipt));
}

TEST_CASE("dropped triggers and missing games are reported") {
    const Forgery forgery;
    CHECK_THAT(message(forgery.after("DROP TRIGGER seals_no_delete")->faults.at(0)), mentions("seals_no_delete"));
    CHECK_THAT(
        message(forgery
                    .after("DROP TRIGGER events_no_update; CREATE TRIGGER events_no_update BEFORE UPDATE ON events "
                           "BEGIN SELECT 1; END")
                    ->faults.at(0)),
        mentions("events_no_update"));
    CHECK(forgery.after("DELETE FROM events WHERE game = 1; DELETE FROM seals WHERE game = 1")->faults.at(0).game ==
          GameId{1});
}

TEST_CASE("a damaged game can be stepped through but not resumed") {
    const bool is_fair = GENERATE(false, true);
    const Forgery forgery(GENERATE("casino", "european boxes=3"), 6, is_fair);
    const std::string sql =
        GENERATE("UPDATE events SET kind = 'x' WHERE seq = 14", "UPDATE events SET setup = '{}' WHERE seq = 1",
                 "DELETE FROM events WHERE seq < 6", "DELETE FROM events WHERE kind = 'round_start'",
                 "UPDATE events SET round = 900 - round", "DELETE FROM seals",
                 "UPDATE events SET kind = 'split', card = NULL, hand = 3 WHERE seat = 'dealer' AND kind <> 'deal'",
                 "UPDATE events SET seat = 'dealer' WHERE kind = 'deal'");
    INFO(sql);
    REQUIRE(forgery.after(sql));
    const Database database = Database::open_to_read(forgery.forged());
    CHECK_THROWS_WITH(
        is_fair ? Recorder::resume(database, GameId{1}, forgery.key()) : Recorder::resume(database, GameId{1}),
        mentions("cannot resume"));

    inspector::OpenGame open_game(GameFile::open(forgery.forged()), GameId{1}, {}, [] {});
    inspector::FileAudit audit(open_game.file(), [] {});
    REQUIRE(eventually([&] { return audit.collect() && !audit.busy(); }));
    CHECK(audit.report().verdict() == inspector::Verdict::faulty);
    int steps = 0;
    do {
        show_table(open_game);
        show_shoe(open_game);
        show_decision(open_game);
        show_record(open_game);
        show_rounds(open_game, 1, 10);
        CHECK_FALSE(show_events(open_game).empty());
    } while (open_game.cursor().step(-1) && ++steps < 1000);
    CHECK(steps > 30);
    CHECK(steps < 1000);
}

}  // namespace blackjack::test
