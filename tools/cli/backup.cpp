#include <blackjack/transfer.hpp>

#include "cli/commands.hpp"

namespace blackjack {
namespace {

Report back_up_in_order(const Flags& flags, OutputFile& backup) {
    end_in_order_on_interrupts();
    try {
        return without_secrets(back_up(flags.db, backup, watch()), Sight::automatic);
    } catch (const Stopped&) {
        throw Error("stopped, so no backup was made");
    }
}

std::string summary_of(const Report& report, const Flags& flags) {
    std::int64_t rounds = 0;
    for (const GameReport& game : report.games) rounds += game.rounds;
    std::string summary =
        fmt::format("Copied {} and {} from {}, and verified the copy", count_of(std::ssize(report.games), "game"),
                    count_of(rounds, "round"), display_name(flags.db));
    if (std::ranges::any_of(report.games, [](const GameReport& game) { return game.undisclosed_shoe.has_value(); }))
        summary += ", but for the cards of any shoe that is not yet disclosed";
    if (std::ranges::any_of(report.games, [](const GameReport& game) { return game.house.has_value(); }))
        summary +=
            ".\nIt lacks the house's key, and is an old copy of any fair game that goes on, which cannot be dealt from "
            "it";
    return summary + ".";
}

}  // namespace

Status run_backup(const Flags& flags) {
    finish_even_if_output_closes();
    OutputFile backup = backup_file(flags.operands.front(), flags.db, watch());
    if (flags.json && backup.is_standard_output())
        throw Error("the copy goes to standard output, so there is no room for --json");
    const Report report = back_up_in_order(flags, backup);
    if (flags.json) say(report_json(report));
    if (!report.ok()) {
        warn(with_advice_on_damage(fmt::format("{} is damaged ({}), so no backup was made", display_name(flags.db),
                                               fault_text(report.faults.front()))));
        return Status::fault;
    }
    if (!flags.json && !backup.is_standard_output()) say("{}", summary_of(report, flags));
    return Status::fine;
}

}  // namespace blackjack
