#include <blackjack/drill_history.hpp>
#include <blackjack/review.hpp>

#include "cli/commands.hpp"
#include "cli/drill_views.hpp"
#include "cli/prompter.hpp"

namespace blackjack {
namespace {

Topic topic_named(const std::string& word) {
    const std::string plain = lower_case(word);
    for (const std::string& spelling :
         {plain, plain + "s", replace_all(replace_all(plain, "indexes", "index"), "index", "indices")}) {
        if (const auto topic = from_name<Topic>(spelling)) return *topic;
    }
    throw Error(fmt::format("unknown topic {}: use {}", quote(word), one_of(Names<Topic>::all)));
}

std::shared_ptr<const Strategy> strategy_to_drill(const Yardstick& yardstick, const Rules& rules) {
    try {
        return yardstick.strategy_for(rules);
    } catch (const Error& error) {
        if (error.cause != Cause::other_opponent) throw;
        throw Error(fmt::format("{} is not for play against a {}: give another --strategy or other --rules",
                                quote(yardstick.name()), name(rules.opponent)));
    }
}

/// The default database need not be there.
void add_mistakes_in_play(std::vector<Attempt>& attempts, const DrillFlags& flags, const Yardstick& yardstick,
                          Opponent opponent, DamageNotes& damage) {
    if (std::error_code unreachable;
        flags.db == default_database && !flags.game && !std::filesystem::exists(flags.db, unreachable))
        return;
    const MissedInPlay missed =
        missed_in_play(GameFile::open_database(flags.db, watch()), flags.game, yardstick, opponent, watch());
    attempts.insert(attempts.end(), missed.attempts.begin(), missed.attempts.end());
    for (const std::string& each : missed.damage) damage.note(each);
}

DrillReply parse_reply(const std::string& line, const DrillQuestion& question) {
    const std::string text = unwrapped(line, "answer");
    if (question.kind == DrillQuestion::Kind::action) return parse_action_reply(text, question.view.legal);
    if (const auto chips = parse_typed_integer(text)) return static_cast<double>(*chips);
    const auto number = parse_decimal(text);
    if (!number) throw Error(fmt::format("{} is not a number, such as 2 or -1", quote(line)));
    return *number;
}

class Quiz {
public:
    Quiz(Drill& drill, const DrillHistory& history, bool speaks_json)
        : drill_(drill), history_(history), speaks_json_(speaks_json) {
        if (!speaks_json && input_is_terminal()) keyboard_.emplace();
    }

    void run() {
        while (drill_.question() != nullptr) {
            const auto verdict = ask(*drill_.question());
            if (!verdict) return;
            history_.add(verdict->attempt);
            if (speaks_json_) {
                say(verdict_json(*verdict));
            } else {
                print_verdict(*verdict);
            }
        }
    }

private:
    /// Nothing on quitting.
    std::optional<DrillVerdict> ask(const DrillQuestion& question) {
        if (!speaks_json_) print_question(question, drill_.score().asked + 1);
        while (true) {
            const auto line = prompt(question);
            if (!line || is_quit(unwrapped(*line, "answer"))) return std::nullopt;
            try {
                const Timestamp at = now();
                return drill_.answer(parse_reply(*line, question), at, local_day(at));
            } catch (const Error& error) {
                say("{}", speaks_json_ ? Json::object({{"kind", "error"}, {"message", error.what()}}).text()
                                       : "  " + paint(Ink::note, error.what()));
            }
        }
    }

    std::optional<std::string> prompt(const DrillQuestion& question) {
        if (speaks_json_) {
            say(question_json(question));
            return read_line();
        }
        print_prompt(question);
        if (!keyboard_) return read_and_echo_line();
        return question.kind == DrillQuestion::Kind::action ? keyboard_->action(question.view.legal)
                                                            : keyboard_->number();
    }

    Drill& drill_;
    const DrillHistory& history_;
    bool speaks_json_;
    std::optional<SingleKeys> keyboard_;
};

}  // namespace

Status run_drill(const DrillFlags& flags) {
    const Setup setup = flags.chosen_setup(rules_for_counting);
    DrillOptions options{.questions = flags.questions, .seed = setup.seed};
    std::ranges::transform(flags.operands, std::back_inserter(options.topics), topic_named);
    const Yardstick yardstick = choose_yardstick(
        flags.strategy.value_or(std::ranges::any_of(options.topics, needs_a_plan) ? usual_count : "basic"));
    const auto strategy = strategy_to_drill(yardstick, setup.rules);
    const DrillHistory history(flags.history);
    std::vector<Attempt> attempts = history.attempts();
    DamageNotes damage;
    if (strategy) add_mistakes_in_play(attempts, flags, yardstick, setup.rules.opponent, damage);
    const Day today = local_day(now());
    Drill drill(setup.rules, strategy, options, DrillProgress(attempts), today);

    if (flags.progress && flags.json) {
        say(progress_json(drill, today));
        return damage.status();
    }
    if (!flags.json)
        say("{} for {}",
            paint(Ink::bold,
                  fmt::format("{} {}", flags.progress ? "Your progress in" : "A drill of", yardstick_text(yardstick))),
            rules_text(setup.rules));
    if (flags.progress) {
        print_progress(drill, today);
        return damage.status();
    }
    end_in_order_on_interrupts();
    Quiz(drill, history, flags.json).run();
    if (flags.json) {
        say(ending_json(drill));
    } else {
        print_ending(drill, local_day(now()));
    }
    return damage.status();
}

}  // namespace blackjack
