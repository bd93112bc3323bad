#include <fmt/format.h>

#include "model/shown_play.hpp"
#include "model/workspace.hpp"

namespace blackjack::inspector {
namespace {

RoundId round_on_screen(const Workspace& workspace) {
    if (workspace.view() != View::game) return {workspace.open_file()->games().selected(), 0};
    return {workspace.current_game(), workspace.open_game()->cursor().place().round().number};
}

bool is_match_in(const Search& search, std::size_t index, RoundId round) {
    return index < search.count() && search.at(index).id == round;
}

}  // namespace

std::vector<Tab> tabs_of(const Workspace& workspace) {
    const OpenFile& open_file = *workspace.open_file();
    std::vector tabs{Tab::usual};
    if (workspace.view() == View::game) tabs.push_back(Tab::mistakes);
    if (open_file.search() != nullptr) tabs.push_back(Tab::matches);
    if (!open_file.audit().faults.empty()) tabs.push_back(Tab::damage);
    return tabs;
}

void go_to_fault(Workspace& workspace, std::size_t index) {
    OpenFile& open_file = *workspace.open_file();
    const Fault fault = open_file.audit().faults.at(index);
    open_file.set_current_fault(index);
    open_file.tab = Tab::damage;
    if (fault.seq == 0 && fault.line == 0) throw Error(fault_text(fault));

    workspace.choose_game(fault.game.value_or(workspace.current_game()));
    OpenGame& open_game = *workspace.open_game();
    open_game.cache().forget();             // the file may have been edited since those rounds were read
    open_game.set_sight(Sight::automatic);  // the player's view would hide what was recorded and expected
    if (fault.seq != 0) {
        open_game.cursor().go_to_event(fault.seq);
    } else {
        open_game.cursor().go_to_round(fault.round);
        throw Error(fault_text(fault));  // a line that is no event has no place to show it
    }
}

void step_fault(Workspace& workspace, int direction) {
    const OpenFile& open_file = *workspace.open_file();
    const std::size_t count = open_file.audit().faults.size();
    if (count == 0)
        throw Error(open_file.audit().is_finished ? "No damage was found." : "No damage has been found so far.");
    const std::size_t from = open_file.current_fault().value_or(direction > 0 ? count - 1 : 0);
    go_to_fault(workspace, (direction > 0 ? from + 1 : from + count - 1) % count);
}

void go_to_match(Workspace& workspace, std::size_t index) {
    const ListedMatch match = workspace.open_file()->search()->at(index);
    workspace.open_file()->tab = Tab::matches;
    workspace.open_file()->last_match = index;
    workspace.choose_game(match.id.game);
    if (workspace.open_game()->box()) workspace.open_game()->keep_to_box(match.moment.box);
    if (match.moment.action) {
        workspace.open_game()->go_to_decision(match.moment.seq);
    } else {
        workspace.open_game()->cursor().go_to_round(match.id.round);
    }
}

void step_match(Workspace& workspace, int direction) {
    const Search* const search = workspace.open_file()->search();
    if (search == nullptr) throw Error("Find a round first: press Ctrl+F.");
    const RoundId round = round_on_screen(workspace);
    const auto current = current_match(workspace);
    const auto neighbour = current ? std::optional(direction > 0 ? *current + 1 : *current - 1) : std::nullopt;
    const auto match =
        neighbour && is_match_in(*search, *neighbour, round) ? neighbour : search->beside(round, direction);
    if (match) go_to_match(workspace, *match);
}

std::optional<std::size_t> current_match(const Workspace& workspace) {
    const OpenFile& open_file = *workspace.open_file();
    if (open_file.search() == nullptr) return std::nullopt;
    const RoundId round = round_on_screen(workspace);
    return is_match_in(*open_file.search(), open_file.last_match, round) ? open_file.last_match
                                                                         : open_file.search()->index_of(round);
}

void go_to_finding(Workspace& workspace, std::size_t index) {
    OpenFile& open_file = *workspace.open_file();
    const std::vector<ShownFinding> findings = show_findings(open_file);
    open_file.tab = Tab::usual;
    if (findings.empty()) throw Error("The statistics are not finished.");
    open_file.current_finding = index % findings.size();
    if (const auto game = findings[open_file.current_finding].game) open_file.games().select(*game);
}

namespace {

struct TitleParts {
    std::string place;
    std::string mode;
};

TitleParts in_game(const Workspace& workspace) {
    const OpenGame& open_game = *workspace.open_game();
    const Cursor& cursor = open_game.cursor();
    std::string mode = open_game.players_view() ? "player's view" : "all cards";
    if (cursor.branch()) mode = "what if";
    if (workspace.view() == View::table) mode = workspace.play()->shows_hint ? "playing, with a hint" : "playing";
    if (workspace.view() == View::summary) mode = "stopped";
    return {fmt::format("round {}, event {}", cursor.state().round,
                        cursor.branch() ? cursor.state().seq : cursor.place().seq()),
            mode + (workspace.following() ? ", live" : "")};
}

TitleParts in_list(const OpenFile& open_file) {
    const Statistics* const statistics = open_file.statistics();
    if (statistics == nullptr || !statistics->report().conclusion) return {"in the list", "not yet tested"};
    return {"in the list", count_of(std::ssize(statistics->report().conclusion->findings), "finding")};
}

std::string drill_title(const Practice& practice) {
    const DrillQuestion* const question = practice.question();
    if (question == nullptr) return "Drill: " + show_summary(practice).headline;
    const auto& verdict = practice.verdict();
    const std::string_view answer = verdict && verdict->is_right() ? " - right" : " - wrong";
    return fmt::format("Drill, question {}: {}{}", practice.question_number(), question_text(*question),
                       verdict ? answer : "");
}

std::string tests_title(const TestFolder& tests) {
    const std::string test = tests.results().empty() ? "" : ": " + tests.results()[tests.selected()].name;
    return fmt::format("{}{} - {}{}", display_name(tests.path()), test, tests.verdict(),
                       tests.comparison() != nullptr ? " - side by side" : "");
}

TitleParts parts_of_title(const Workspace& workspace) {
    if (const SideBySide* comparison = workspace.comparison())
        return {fmt::format("round {}, event {}", comparison->round(), comparison->seq()), "side by side"};
    return workspace.view() == View::list ? in_list(*workspace.open_file()) : in_game(workspace);
}

}  // namespace

std::string window_title(const Workspace& workspace) {
    constexpr const char* program = "Blackjack Inspector";
    if (workspace.view() == View::drill) return fmt::format("{} - {}", drill_title(*workspace.practice()), program);
    if (workspace.view() == View::tests) return fmt::format("{} - {}", tests_title(*workspace.tests()), program);
    const OpenFile* const open_file = workspace.open_file();
    if (open_file == nullptr) return program;
    if (open_file->games().rows().empty())
        return fmt::format("{} - {} - {}", open_file->title(), open_file->audit().text(), program);
    const auto [place, mode] = parts_of_title(workspace);
    return fmt::format("{}: game {}, {} - {} - {} - {}", open_file->title(), number(workspace.current_game()), place,
                       open_file->audit().text(), mode, program);
}

}  // namespace blackjack::inspector
