// `export --tests`
#include <blackjack/test_suite.hpp>

#include "cli/commands.hpp"

namespace blackjack {
namespace {

/// No term of a query has a dot or a stroke without a colon.
bool names_a_file(const std::string& operand) {
    return operand.find(':') == std::string::npos && operand.find_first_of("./") != std::string::npos;
}

Json coverage_json(const Coverage& coverage) {
    const auto test_json = [](const AddedTest& test) {
        return Json::object({{"file", test.file.string()},
                             {"game", test.game},
                             {"round", test.round},
                             {"covers", Json::list(test.covers)}});
    };
    return Json::object({{"rules", rules_json(coverage.rules)},
                         {"rounds", coverage.rounds},
                         {"added", Json::list(coverage.added, test_json)},
                         {"covered", Json::list(coverage.covered)},
                         {"uncovered", Json::list(coverage.uncovered)}});
}

void print_coverage(const Coverage& coverage, bool is_narrowed) {
    const auto covered = std::ssize(coverage.covered);
    say("{}", paint(Ink::bold, fmt::format("Under {}: added {} from {}. The suite covers {} of {} rules and positions.",
                                           rules_text(coverage.rules), count_of(std::ssize(coverage.added), "test"),
                                           count_of(coverage.rounds, is_narrowed ? "matching round" : "round"), covered,
                                           covered + std::ssize(coverage.uncovered))));
    for (const AddedTest& test : coverage.added) {
        say("{}, from game {}, round {}", display_name(test.file), number(test.game), test.round);
        for (const std::string& trait : test.covers) say("  {}", paint(Ink::faint, trait));
    }
    if (!coverage.uncovered.empty())
        say("Not covered, as there is no {} in which", is_narrowed ? "matching round" : "round");
    for (const std::string& trait : coverage.uncovered) say("  {}", trait);
}

}  // namespace

Status export_tests(const ExportFlags& flags) {
    if (flags.round || flags.format || flags.table || flags.grade)
        throw Error("--tests picks its own rounds and writes logs: leave out --round, --format, --table and --grade");
    const bool has_file = !flags.operands.empty() && names_a_file(flags.operands.front());
    const auto terms = std::span(flags.operands).subspan(has_file ? 1 : 0);
    DamageNotes damage;
    SuiteOptions options{.yardstick = flags.chosen_yardstick(),
                         .on_damage = [&](const SharedDamage& found) { damage.note(found); }};
    if (!terms.empty()) options.query = query_of(terms, flags.zone());
    const GameFile file = has_file ? flags.chosen_file() : GameFile::open_database(flags.db, watch());

    const std::vector<Coverage> results = add_tests(*flags.tests, file, file.games(flags.game), options, watch());
    if (!flags.game) damage.note(file.faults());
    if (results.empty() && !damage.any())
        throw Error(fmt::format("{} has no finished round{}, so there is nothing to make a test from",
                                display_name(file.path()), options.query ? " that matches" : ""));
    if (flags.json) {
        say(Json::object({{"ok", !damage.any()}, {"suites", Json::list(results, coverage_json)}}));
        return damage.status();
    }
    for (const Coverage& coverage : results) {
        if (&coverage != results.data()) say("");
        print_coverage(coverage, options.query.has_value());
    }
    return damage.status();
}

}  // namespace blackjack
