#include "tools/play/prompter.hpp"

#include "blackjack/error.hpp"
#include "engine/analysis/odds/odds.hpp"
#include "engine/rules/decide.hpp"
#include "engine/text/text.hpp"
#include "store/system/environment.hpp"
#include "tools/play/reply.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {

Prompter::Prompter(Display& display, Asked asked, bool game_is_fair)
    : display_(display), asked_(asked), game_is_fair_(game_is_fair) {
    if (asked == Asked::keyboard) keyboard_.emplace();
}

std::optional<Action> Prompter::action(const PlayerView& view) {
    while (true) {
        display_.ask_action(view);
        const auto reply = keyboard_ ? one_key() : line();
        if (!reply) return std::nullopt;
        if (*reply == "?" && asked_ != Asked::bot) {
            show_odds(view);
            continue;
        }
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
        const auto reply = keyboard_ ? typed_number() : line();
        if (!reply) return std::nullopt;
        if (reply->empty() && asked_ != Asked::bot) return question.last;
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
        const auto reply = keyboard_ ? keyboard_->read_whole_line() : line();
        if (!reply || is_quit(*reply)) return false;
        try {
            if (take_aside(*reply)) continue;
            if (!keyboard_) throw Error(R"(give a client seed first, as {"client_seed":"..."})");
            const std::string seed = reply->empty() ? random_seed() : *reply;
            if (const auto refusal = refusal_of_client_seed(seed)) throw Error(refusal->reason);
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
    if (!keyboard_) return true;
    write_output(paint(Ink::faint, "  Any key deals again; q quits > "));
    const bool ready = keyboard_->read_key().has_value();
    write_output("\n");
    return ready;
}

std::optional<std::string> Prompter::line() {
    auto reply = read_line();
    if (asked_ != Asked::bot) say("{}", printable(reply.value_or("")));  // a pipe has no echo of its own
    if (reply && is_quit(*reply)) return std::nullopt;
    return reply;
}

std::optional<std::string> Prompter::one_key() {
    auto key = keyboard_->read_key();
    while (key && key->type != Key::Type::character) key = keyboard_->read_key();
    const std::string typed = key ? std::string(1, key->character) : "";
    say("{}", printable(typed));
    return key ? std::optional(typed) : std::nullopt;
}

std::optional<std::string> Prompter::typed_number() {
    std::string digits;
    auto key = keyboard_->read_key();
    for (; key && key->type != Key::Type::enter; key = keyboard_->read_key()) {
        if (key->type == Key::Type::backspace && !digits.empty()) {
            digits.pop_back();
            write_output("\b \b");
        } else if (key->character >= ' ' && key->character <= '~') {
            digits += key->character;
            write_output(std::string(1, key->character));
        }
    }
    write_output("\n");
    return key ? std::optional(std::string(trim(digits))) : std::nullopt;
}

void Prompter::show_odds(const PlayerView& view) {
    if (!solver_) solver_ = make_solver(view.rules);
    solver_->trim();
    say("  {}", paint(Ink::faint, "What each action is worth per unit staked, given the cards seen:"));
    print_values(solver_->values(view));
}

}  // namespace blackjack
