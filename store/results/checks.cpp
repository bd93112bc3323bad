// What the checks of a record, or of another program, have found.
#include <blackjack/codes.hpp>
#include <blackjack/results.hpp>

namespace blackjack {
namespace {

Json game_json(const GameReport& game) {
    Json object = Json::object({{"game", game.game}, {"rounds", game.rounds}});
    if (game.receipt) object.merge(receipt_json(*game.receipt));
    object.add({{"open", only_if(game.open)}, {"stacked", only_if(game.stacked)}, {"unsealed", only_if(!game.sealed)}});
    object.add({{"holds_receipt", only_if(game.holds_receipt)},
                {"label", unless_empty(game.label)},
                {"balance", game.balance}});
    if (!game.house) return object;
    object.add({{"house", hex_text(*game.house)}, {"client_seeds", Json::list(game.client_seeds)}});
    if (game.player) object.add({{"player", hex_text(*game.player)}});
    if (game.moves) object.add({{"moves", game.moves}, {"moves_with_old_seed", game.moves_with_old_seed}});
    return object.add({{"shoes_ended_early", game.shoes_ended_early}, {"undisclosed_shoe", game.undisclosed_shoe}});
}

Json mismatch_json(const Mismatch& each) {
    return Json::object({{"part", each.part}, {"ours", each.ours}, {"theirs", each.theirs}, {"message", each.words}});
}

}  // namespace

Json receipt_json(const Receipt& receipt) {
    return Json::object({{"receipt", receipt_text(receipt)},
                         {"signed_receipt", only_if(receipt.signature.has_value(), signed_receipt_text(receipt))}});
}

Json tally_json(const Tally& tally) {
    return Json::object(
        {{"rounds", tally.rounds()}, {"wins", tally.wins}, {"losses", tally.losses}, {"pushes", tally.pushes}});
}

Json fault_json(const Fault& fault) {
    Json object = Json::object({{"check", fault.check()},
                                {"code", fault.code},
                                {"game", fault.game},
                                {"line", only_if(fault.line > 0, fault.line)}});
    if (fault.seq != 0 || fault.round != 0) object.add({{"round", fault.round}, {"seq", fault.seq}});
    object.add({{"message", message(fault)}, {"recorded", unless_empty(exhibit_text(fault.recorded))}});
    return object.add({{"expected", unless_empty(exhibit_text(fault.expected))}});
}

Json report_json(const Report& report) {
    return Json::object({{"ok", report.ok()},
                         {"games", Json::list(report.games, game_json)},
                         {"faults", Json::list(report.faults, fault_json)}});
}

Json findings_json(const ConformFindings& findings) {
    Json groups = Json::raw("[]");
    for (std::size_t index = 0; const FailureGroup& group : findings.groups) {
        const Failure& failure = group.smallest;
        groups.push(Json::object({{"cause", cause_text(group)},
                                  {"part", group.part},
                                  {"failed", group.failed},
                                  {"cases", group.alike},
                                  {"smallest", Json::raw(case_line(failure.id, failure.test, Expected::given))},
                                  {"story", Json::list(story_of(failure.test))},
                                  {"mismatches", Json::list(failure.mismatches, mismatch_json)},
                                  {"saved", findings.saved.empty() ? Json() : findings.saved[index++].string()}}));
    }
    const auto skip_json = [](const auto& skip) {
        return Json::object({{"reason", skip.first}, {"cases", skip.second}});
    };
    return Json::object({{"ok", findings.ok()},
                         {"cases", findings.cases()},
                         {"passed", findings.passed},
                         {"failed", findings.failed},
                         {"known", findings.known},
                         {"skipped", findings.skipped()},
                         {"rounded", findings.rounded},
                         {"gone", findings.gone},
                         {"updated", only_if(findings.updated.has_value())},
                         {"skips", Json::list(findings.skips, skip_json)},
                         {"groups", groups}});
}

}  // namespace blackjack
