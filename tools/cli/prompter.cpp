#include "tools/cli/prompter.hpp"

#include "blackjack/error.hpp"
#include "engine/rules/decide.hpp"
#include <blackjack/text.hpp>
#include "store/system/environment.hpp"
#include "tools/play/reply.hpp"
#include "tools/terminal/grades.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

void print_keys() {
    say("  Get nearer to 21 than the other side, without going over. An ace counts 1 or 11.\n"
        "    h  hit: take a card              d  double: twice the stake for one last card\n"
        "    s  stand: take none              p  split a pair into two hands\n"
        "    i  insure, or n to decline       r  surrender half the stake\n"
        "  Each prompt offers those that the rules allow, and ? there shows what each is worth.\n"
        "  `blackjack play --coach` grades every decision as you make it.");
}

}  // namespace

Prompter::Prompter(Display& display, Asked asked, bool game_is_fair, Yardstick yardstick)
    : display_(display), asked_(asked), game_is_fair_(game_is_fair), grader_(std::move(yardstick)) {
    if (asked == Asked::keyboard) keyboard_.emplace();
}

std::optional<Action> Prompter::action(const PlayerView& view) {
    while (true) {
        display_.ask_action(view);
        const auto reply = keyboard_ ? keyboard_->action(view.legal) : line();
        if (!reply || is_quit(*reply)) return std::nullopt;
        if (explain(*reply, [&] { show_odds(view); })) continue;
        try {
            if (!take_aside(*reply)) return parse_action_reply(*reply, view.legal);
        } catch (const Error& error) {
            display_.complain(error.what());
        }
    }
}

std::optional<std::vector<Money>> Prompter::bet(const BetQuestion& question) {
    while (!is_leaving_) {
        display_.ask_bet(question);
        const auto reply = keyboard_ ? keyboard_->number() : line();
        if (!reply || is_quit(*reply)) return std::nullopt;
        if (reply->empty() && asked_ != Asked::bot) return question.last;
        if (explain(*reply, print_keys)) continue;
        try {
            if (!take_aside(*reply)) return parse_bet_reply(*reply, question.rules, question.own_box);
        } catch (const Error& error) {
            display_.complain(error.what());
        }
    }
    return std::nullopt;
}

bool Prompter::ask_client_seed() {
    while (client_seed_.empty() && !is_leaving_) {
        display_.ask_client_seed();
        const auto reply = keyboard_ ? keyboard_->whole_line() : line();
        if (!reply || is_quit(*reply)) return false;
        try {
            if (take_aside(*reply)) continue;
            if (!keyboard_) throw Error(R"(give a client seed first, as {"client_seed":"..."})");
            const std::string seed = reply->empty() ? random_seed() : *reply;
            if (const auto refusal = refusal_of_new_client_seed(seed)) throw Error(refusal->reason);
            client_seed_ = seed;
        } catch (const Error& error) {
            display_.complain(error.what());
        }
    }
    return !is_leaving_;
}

bool Prompter::take_aside(const std::string& reply) {
    if (keyboard_) return false;
    const auto seed = game_is_fair_ ? parse_client_seed_reply(reply) : std::nullopt;
    if (seed) client_seed_ = *seed;
    if (is_leave(reply)) is_leaving_ = true;
    return seed || is_leave(reply);
}

bool Prompter::ready_for_next_deal() {
    while (keyboard_) {
        write_output(paint(Ink::faint, "  Enter deals again; ? helps; q quits > "));
        const auto reply = keyboard_->key_or_enter();
        if (!reply || is_quit(*reply)) return false;
        if (reply->empty()) break;
        if (!explain(*reply, print_keys)) display_.complain("The round is over.");
    }
    return true;
}

bool Prompter::explain(const std::string& reply, const std::function<void()>& help) {
    if (!is_among(lower_case(reply), "? help") || asked_ == Asked::bot) return false;
    help();
    return true;
}

std::optional<std::string> Prompter::line() {
    auto reply = read_line();
    if (asked_ != Asked::bot) say("{}", printable(reply.value_or("")));  // a pipe has no echo of its own
    return reply;
}

void Prompter::show_odds(const PlayerView& view) {
    const Grade advice = grader_.explained(grader_.advice(view));
    say("  {}", paint(Ink::faint, "What each action is worth per chip staked, given the cards seen:"));
    print_values(advice.values, advice.advised);
    print_note(advice);
}

}  // namespace blackjack
