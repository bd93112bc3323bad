#include <csignal>

#include <blackjack/remote_game.hpp>

#include "cli/commands.hpp"

namespace blackjack {
namespace {

std::string_view advice_on(Cause cause) {
    switch (cause) {
    case Cause::other:
    case Cause::is_an_old_copy:
    case Cause::unreadable_note:
    case Cause::rules_do_not_fit:
    case Cause::other_house_key: break;
    case Cause::no_games: return "`blackjack play` records a game in it, or name another file";
    case Cause::no_such_game: return "`blackjack games` lists those it has";
    case Cause::log_as_database: return "`blackjack import` puts a log into one";
    case Cause::not_a_log: return "`blackjack export` writes one; `blackjack check` reads another program's hands";
    case Cause::round_is_open: return "`blackjack play --resume` continues it";
    case Cause::needs_house_key: return "give that with --house-key";
    case Cause::may_be_an_old_copy: return "add --newest only if no other copy of it has been played further";
    case Cause::house_has_changed: return "if its owner tells you that the key is new, give that with --house";
    case Cause::move_is_unanswered: return "the move is kept, and `blackjack play --resume` sends it again";
    case Cause::columns_missing: return "--columns names them, as in --columns player=Mine,dealer=Theirs,outcome=Won";
    case Cause::latest_is_in_the_wal: return "`blackjack backup` copies the two as one file";
    case Cause::other_opponent: return "leave out --against, or name another game with --game";
    case Cause::plan_as_chart: return "`blackjack simulate` gives its worth, and `blackjack chart --count N` its chart";
    case Cause::no_known_file: return "add --update to write it from this run";
    case Cause::record_as_hands: return "`blackjack verify` checks that";
    case Cause::too_long_to_report: return "--round N reports one round, and `blackjack export` writes the whole log";
    }
    return "";
}

Status run(int count, const char* const* arguments) {
    try {
        const Status status = run_command_line(count, arguments);
        flush_output();
        if (output_was_thrown_away()) throw Error("stopped while nobody was reading the output, so its end is missing");
        return status;
    } catch (const OutputClosed&) {
        return Status::fine;
    } catch (const Damage& damage) {
        warn(with_advice_on_damage(damage.what()));
        return Status::fault;
    } catch (const Error& error) {
        const std::string_view advice = advice_on(error.cause);
        warn(advice.empty() ? error.what() : fmt::format("{}: {}", error.what(), advice));
        if (dynamic_cast<const FalseHouse*>(&error) != nullptr) return Status::fault;
    } catch (const std::exception& failure) {
        warn(printable(failure.what()));
    }
    return Status::unusable;
}

}  // namespace
}  // namespace blackjack

int main(int count, char** arguments) {
    // As failed writes, a closed pipe and a file-size limit still let the database close in good order.
    for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
    const blackjack::Status status = blackjack::run(count, arguments);
    blackjack::clear_progress();
    return static_cast<int>(status);
}
