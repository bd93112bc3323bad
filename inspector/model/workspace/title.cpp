#include "inspector/model/workspace/title.hpp"

#include <fmt/format.h>

#include <blackjack/text.hpp>

namespace blackjack::inspector {
namespace {

struct Whereabouts {
    std::string place;
    std::string mode;
};

Whereabouts in_game(const Workspace& workspace) {
    const OpenGame& open_game = *workspace.open_game();
    const Cursor& cursor = open_game.cursor();
    std::string mode = open_game.players_view() ? "player's view" : "all cards";
    if (cursor.branch()) mode = "what if";
    if (workspace.playing()) mode = workspace.sitting()->shows_hint() ? "playing, with a hint" : "playing";
    if (const Retry* retry = open_game.retry()) mode = fmt::format("retry {} of {}", retry->number(), retry->count());
    return {fmt::format("round {}, event {}", cursor.state().round,
                        cursor.branch() ? cursor.state().seq : cursor.place().seq()),
            mode + (workspace.following() ? ", live" : "")};
}

Whereabouts in_list(const OpenFile& open_file) {
    const Statistics* const statistics = open_file.statistics();
    if (statistics == nullptr || !statistics->report().conclusion) return {"in the list", "not yet tested"};
    return {"in the list", count_of(std::ssize(statistics->report().conclusion->findings), "finding")};
}

Whereabouts whereabouts(const Workspace& workspace) {
    if (const SideBySide* comparison = workspace.comparison())
        return {fmt::format("round {}, event {}", comparison->round(), comparison->seq()), "side by side"};
    return workspace.view() == View::list ? in_list(*workspace.open_file()) : in_game(workspace);
}

}  // namespace

std::string window_title(const Workspace& workspace) {
    constexpr const char* program = "Blackjack Inspector";
    const OpenFile* const open_file = workspace.open_file();
    if (open_file == nullptr) return program;
    const auto [place, mode] = whereabouts(workspace);
    return fmt::format("{}: game {}, {} - {} - {} - {}", open_file->title(), number(workspace.current_game()), place,
                       open_file->audit().text(), mode, program);
}

}  // namespace blackjack::inspector
