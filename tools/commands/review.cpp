
#include "engine/text/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/json/analysis_reports.hpp"
#include "tools/terminal/damage.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/progress.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

Review review_with_progress(const Game& game, std::optional<BoxNumber> box, std::int64_t top) {
    Progress progress(game.last_round());
    return review_game(game, box, top, [&](RoundNumber round) { progress.show(round); });
}

void print_review(const Game& game, const Review& review, std::optional<BoxNumber> box, bool one_round) {
    say("{}{}", game_heading(game.id(), game.setup()), box ? fmt::format("; box {} alone", *box) : "");
    say("{}, {}, {}", count_of(review.rounds, "round"), count_of(review.decisions, "decision"),
        count_of(review.mistake_count, "mistake"));
    if (!review.listed.empty())
        say("\n{}", paint(Ink::bold, one_round ? "Decisions, in chips, over the value of each action per unit staked"
                                               : "Costliest mistakes"));
    for (const Grade& grade : review.listed) {
        say("  round {}: {}", grade.round, grade_text(grade));
        if (one_round) print_values(grade.values);
    }
    const Account& account = review.account;
    say("\n{}", paint(Ink::bold, game.setup().rules.betting ? "The result in chips" : "The result, with a win as 1"));
    say("  the rules' edge {:>+12.2f}", account.edge);
    say("  mistakes        {:>+12.2f}", account.mistakes);
    say("  luck            {:>+12.2f}", account.luck());
    say("  {}", paint(Ink::bold, fmt::format("in all          {:>+12.2f}", in_chips(account.net))));
}

}  // namespace

Status run_review(const Options& options) {
    const Game game = options.chosen_file().game(options.game);
    const auto box = options.chosen_box(game.setup().rules);
    const Review review =
        options.round ? review_round(game, box, *options.round) : review_with_progress(game, box, options.top);
    note_if_unsealed(game);
    if (options.json) {
        say("{}", review_json(game.id(), review));
    } else {
        print_review(game, review, box, options.round.has_value());
    }
    return Status::fine;
}

}  // namespace blackjack
