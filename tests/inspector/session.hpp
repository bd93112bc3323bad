#pragma once

#include <tuple>

#include "model/questions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace blackjack::test {

using namespace inspector;

inline constexpr const char* two_rounds = "blackjack play --seed 42 --rounds 2 --actions hhs";

/// An inspector without a window, on a file that a command makes.
class Session {
public:
    explicit Session(const std::string& command, const std::string& file = "blackjack.db") {
        sandbox.output(command);
        workspace.open({sandbox / file});
        settle();
    }

    void settle() {
        REQUIRE(eventually([&] {
            workspace.update(Clock::now());
            return !workspace.busy() && (workspace.open_file() == nullptr || !open_file().next_check());
        }));
    }

    Session& search(std::string_view query) {
        workspace.start_search(query);
        return keys("");
    }

    Session& keys(std::string_view names) {
        for (const std::string_view key : split(names, " ")) press(workspace, desktop_, key);
        settle();
        return *this;
    }

    /// Fills in a dialog's form and submits it.
    Next submit(Dialog dialog, const std::map<std::string_view, std::string>& typed = {}) {
        const Next question = question_for(dialog, workspace);
        for (const auto& [field, text] : typed) question->form.field(field).typed = text;
        Next next = question->submit(question->form);
        settle();
        return next;
    }

    OpenGame& open_game() const { return *workspace.open_game(); }
    OpenFile& open_file() const { return *workspace.open_file(); }
    const AuditReport& audit() const { return open_file().audit(); }
    std::int64_t game() const { return number(workspace.current_game()); }
    Seq seq() const { return open_game().cursor().state().seq; }
    RoundNumber round() const { return open_game().cursor().state().round; }
    std::string notice() const { return workspace.notice().value_or(Notice{}).text; }

    /// Everything that the panes are given, once the grades are in.
    auto everything() {
        const auto gather = [&] {
            const ShownRecord record = show_record(open_game());
            const ShownDecision decision = show_decision(open_game());
            const double value = decision.values ? (*decision.values)[decision.values->best()] : 0;
            const std::string copied = round_as_text(open_game(), Zone::utc);
            return std::tuple(show_table(open_game()), show_shoe(open_game()), show_events(open_game()),
                              show_rounds(open_game(), 1, 9), show_timeline(open_game()), show_statement(open_game()),
                              record.story.sentence(), show_heading(open_game()).sentence(), record.row,
                              decision.comment, decision.played, value, copied.substr(0, copied.find("Receipt")));
        };
        gather();
        settle();
        return gather();
    }

    Sandbox sandbox;
    Workspace workspace{[] {}};
    std::string clipboard;

private:
    Desktop desktop_{[](Dialog) {}, [this](const std::string& text) { clipboard = text; }, [this] { return clipboard; },
                     [] {}};
};

inline std::vector<std::string> titles(const Question& question, const std::string& typed = "") {
    const Choices choices = question.list(typed);
    std::vector<std::string> all;
    all.reserve(choices.count);
    for (std::size_t index = 0; index < choices.count; ++index) all.push_back(choices.at(index).title);
    return all;
}

inline Next pick(const Question& question, const std::string& title, const std::string& typed = "") {
    const auto all = titles(question, typed);
    REQUIRE(std::ranges::count(all, title) > 0);
    return question.list(typed).pick(static_cast<std::size_t>(std::ranges::find(all, title) - all.begin()));
}

/// A command that edits blackjack.db and leaves its triggers whole.
inline std::string edit(const std::string& sql) {
    return "\nsqlite3 blackjack.db '.dbconfig enable_trigger off' \"" + sql + "\"\n";
}

}  // namespace blackjack::test
