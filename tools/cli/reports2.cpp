#include "tools/cli/reports.hpp"

#include <algorithm>

#include <blackjack/text.hpp>
#include <blackjack/notation.hpp>
#include "store/record/fields.hpp"
#include <blackjack/json.hpp>
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

Json fault_json(const Fault& fault) {
    Json object{{"check", name(fault.check)}};
    if (fault.game) object["game"] = number(*fault.game);
    if (fault.line > 0) object["line"] = fault.line;
    if (fault.seq != 0 || fault.round != 0) object.update({{"round", fault.round}, {"seq", fault.seq}});
    object["message"] = fault.message;
    if (!fault.recorded.empty()) object["recorded"] = fault.recorded;
    if (!fault.expected.empty()) object["expected"] = fault.expected;
    return object;
}

Json game_report_json(const GameReport& game) {
    Json object{{"game", number(game.game)}, {"rounds", game.rounds}};
    if (game.receipt) add_receipt(object, *game.receipt);
    if (game.open) object["open"] = true;
    if (game.stacked) object["stacked"] = true;
    if (!game.sealed) object["unsealed"] = true;
    if (game.holds_receipt) object["holds_receipt"] = true;
    if (!game.house) return object;
    object["house"] = hex_text(*game.house);
    object["client_seeds"] = game.client_seeds;
    object["shoes_ended_early"] = game.shoes_ended_early;
    if (game.undisclosed_shoe) object["undisclosed_shoe"] = *game.undisclosed_shoe;
    return object;
}

/// An item at a time: a file of many games would make a large tree.
template <typename Item>
void print_items(const std::vector<Item>& items, Json (*to_json)(const Item&)) {
    for (const Item& item : items) write_output((&item == items.data() ? "" : ",") + json_line(to_json(item)));
}

}  // namespace

std::int64_t RegressionTest::line() const {
    const std::vector<Record>& records = found->place.round.records;
    return records.empty() ? 0 : records[std::min(found->place.index, records.size() - 1)].line;
}

std::string game_json(const ListedGame& listed, Secrets secrets) {
    const Game& game = listed.game;
    Json object{{"game", number(game.id())}};
    if (listed.standing) object.update(tally_json(listed.standing->tally));
    object["events"] = game.events();
    object["open"] = game.is_open();
    if (listed.standing) add_receipt(object, listed.standing->receipt);
    if (!listed.standing) object.update({{"damaged", true}, {"message", listed.damage}});
    if (!game.start().is_sound()) return json_line(object);

    const Setup& setup = game.setup();
    object["at"] = time_text(game.started());
    object["started_by"] = name(setup.started_by);
    object["stacked"] = !setup.stacked.empty();
    object["rules"] = rules_json(setup.rules, format_of(setup));
    if (setup.house) object["house"] = hex_text(setup.house->key);
    if (!setup.house && !secrets.hides_seed()) object["seed"] = setup.seed;
    return json_line(object);
}

void print_games_json(LongList& games) {
    games.print_in(
        json_line({{"checked", "each game's start and last round; verify checks the rest"}, {"games", Json::array()}}));
}

std::string match_json(GameId game, const CheckedRound& checked, const Moment& moment) {
    const Round& round = checked.sound();
    const Table& table = round.after.table;
    Json match{{"game", number(game)}, {"round", round.number}};
    const BoxView box = table.box(moment.box);
    if (table.box_count() > 1) match["box"] = box.number;
    if (checked.shoe_is_sound()) match["shoe"] = round.after.shoe.number;
    match["at"] = time_text(round.started());
    match["player"] = hands_text(box);
    match["dealer"] = cards_text(table.dealer_showing());
    match["actions"] = round.action_letters(box.number);
    if (round.finished()) {
        match["outcome"] = outcomes_text(box);
        match["reason"] = reasons_text(box);
        match["net"] = box.net().hundredths;
    } else {
        match["open"] = true;
    }
    if (!round.after.setup->stacked.empty()) match["stacked"] = true;
    if (checked.awaits_disclosure()) match["unproved"] = true;
    if (moment.grade) match["grade"] = grade_json(*moment.grade);
    return json_line(match);
}

void print_verify_json(const Report& report) {
    write_output(fmt::format(R"({{"ok":{},"games":[)", report.ok()));
    print_items(report.games, game_report_json);
    write_output(R"(],"faults":[)");
    print_items(report.faults, fault_json);
    write_output("]}\n");
}

std::string import_json(const Imported& imported) {
    Json object{{"ok", true},
                {"game", number(imported.game)},
                {"new", imported.is_new},
                {"rounds_added", imported.rounds_added},
                {"events_added", imported.events_added}};
    if (!imported.was_sealed) object["unsealed"] = true;
    if (imported.dropped_open_round) object["dropped_open_round"] = true;
    add_receipt(object, imported.receipt);
    return json_line(object);
}

std::string failed_import_json(const Report& report) {
    Json object{{"ok", false}};
    for (const Fault& fault : report.faults) object["faults"].push_back(fault_json(fault));
    return json_line(object);
}

std::string regression_json(const RegressionTest& test, Sight sight) {
    Json object{{"file", test.file.string()}};
    if (test.game) object["game"] = number(*test.game);
    object["ok"] = !test.found;
    if (test.update) {
        object["updated"] = {{"rounds_changed", test.update->rounds_changed},
                             {"choices_dropped", test.update->choices_dropped},
                             {"choices_added", test.update->choices_added}};
    }
    if (!test.found) return json_line(object);

    const PlaceInRound& place = test.found->place;
    const Secrets secrets(sight, place.game_is_open);
    if (!test.game) object["line"] = test.line();
    object["round"] = place.round.number;
    object["message"] = test.found->reason;
    object["recorded"] = place.line(secrets);
    if (test.found->expected) object["expected"] = test.found->expected_line(secrets);
    return json_line(object);
}

void print_regress_json(bool ok, LongList& tests) { tests.print_in(json_line({{"ok", ok}, {"logs", Json::array()}})); }

std::string diff_json(const std::optional<Parting>& parting, Sight sight) {
    if (!parting) return json_line({{"ok", true}});
    const PlaceInRound& telling = parting->telling_side();
    return json_line({{"ok", false},
                      {"round", telling.round.number},
                      {"seq", telling.record()->event.seq},
                      {"left", parting->left.line(parting->secrets_of(parting->left, sight))},
                      {"right", parting->right.line(parting->secrets_of(parting->right, sight))}});
}

}  // namespace blackjack
