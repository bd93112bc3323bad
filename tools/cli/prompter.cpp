#include "cli/prompter.hpp"

#include <blackjack/play_rules.hpp>

#include "cli/output.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

std::string_view without_brackets(std::string_view text) {
    text = trim(text);
    return text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
}

/// None if a comma may mean something else: the thousands in "1,000", or a box that was left out.
std::vector<std::string_view> list_items(std::string_view text) {
    auto items = split(without_brackets(text), ", ");
    const auto is_padded = [](std::string_view item) { return item.size() > 1 && item.starts_with('0'); };
    const bool has_gap = std::ranges::count(text, ',') >= std::ssize(items);
    if (has_gap || (items.size() > 1 && std::ranges::any_of(items, is_padded))) items.clear();
    return items;
}

/// None unless every item is whole chips.
std::vector<Money> amounts_in(const std::vector<std::string_view>& items) {
    std::vector<Money> amounts;
    for (const std::string_view item : items) {
        const auto chips = parse_integer(item);
        if (!chips || *chips < 0 || *chips > largest_bet_in_chips) return {};
        amounts.push_back(one_chip * *chips);
    }
    return amounts;
}

}  // namespace

std::string unwrapped(std::string_view line, std::string_view key) {
    const auto member = line.starts_with('{') ? json_member(line, key) : std::nullopt;
    return member.value_or(std::string(line));
}

Action parse_action_reply(std::string_view line, ActionSet legal) {
    const auto action = parse_action(unwrapped(line, "action"));
    if (!action) throw Error(fmt::format("{} is not an action: choose {}", quote(line), choices_text(legal)));
    return *action;
}

std::vector<Money> parse_bet_reply(std::string_view line, const Rules& rules, std::optional<BoxNumber> own_box) {
    const bool takes_list = rules.boxes > 1 && !own_box;
    std::string text = unwrapped(line, "bet");
    // At several boxes a comma may part two bets.
    if (const auto chips = parse_typed_integer(text); chips && rules.boxes == 1) text = std::to_string(*chips);
    std::vector<Money> stakes = takes_list ? amounts_in(list_items(text)) : amounts_in({without_brackets(text)});
    if (stakes.empty() || (stakes.size() == 1 && stakes.front() == Money{})) {
        const std::string list =
            fmt::format("; or {} bets with commas between, where 0 leaves a box empty", rules.boxes);
        throw Error(fmt::format("{} is not a bet: give whole chips, from 1 to {}{}", quote(line), largest_bet_in_chips,
                                takes_list ? list
                                : own_box  ? ", for your box alone"
                                           : ""));
    }
    if (stakes.size() == 1) stakes = stakes_for(rules, stakes.front(), own_box);
    throw_if_refused(refusal_of_stakes(rules, stakes));
    return stakes;
}

std::optional<std::string> parse_client_seed_reply(std::string_view line) {
    if (!line.starts_with('{') || !json_member(line, "client_seed")) return std::nullopt;
    auto seed = json_string(line, "client_seed");
    throw_if_refused(refusal_of_new_client_seed(seed.value_or("")));
    if (json_member(line, "action") || json_member(line, "bet"))
        throw Error("a client seed is sent on a line of its own");
    return seed;
}

bool is_quit(std::string_view line) {
    const std::string word = lower_case(unwrapped(line, "action"));
    return word == "q" || word == "quit";
}

bool is_leave(std::string_view line) { return lower_case(unwrapped(line, "action")) == "leave"; }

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

Prompter::Prompter(GameInPlay& game, Display& display, Asked asked, Yardstick yardstick)
    : game_(game), display_(display), asked_(asked), grader_(std::move(yardstick)) {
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
            if (take_aside(*reply)) continue;
            std::vector<Money> stakes = parse_bet_reply(*reply, question.rules, question.own_box);
            throw_if_refused(refusal_by_limits(game_.state(), stakes));
            return stakes;
        } catch (const Error& error) {
            display_.complain(error.what());
        }
    }
    return std::nullopt;
}

bool Prompter::ask_client_seed() {
    while (game_.awaits() == Awaited::client_seed && !is_leaving_) {
        display_.ask_client_seed();
        const auto reply = keyboard_ ? keyboard_->whole_line() : line();
        if (!reply || is_quit(*reply)) return false;
        try {
            if (take_aside(*reply)) continue;
            if (!keyboard_) throw Error(R"(give a client seed first, as {"client_seed":"..."})");
            throw_if_refused(game_.give_client_seed(reply->empty() ? random_seed() : *reply));
        } catch (const Error& error) {
            display_.complain(error.what());
        }
    }
    return !is_leaving_;
}

bool Prompter::take_aside(const std::string& reply) {
    if (keyboard_) return false;
    const auto seed = game_.state().is_fair() ? parse_client_seed_reply(reply) : std::nullopt;
    if (seed) throw_if_refused(game_.give_client_seed(*seed));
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
    if (asked_ == Asked::bot) return false;
    if (is_among(lower_case(reply), "? help")) {
        help();
    } else if (is_among(lower_case(reply), "c count")) {
        show_count();
    } else {
        return false;
    }
    return true;
}

void Prompter::show_count() {
    if (const auto counting = grader_.yardstick().counting_for(game_.state().rules())) {
        say("  {}.", capitalised(reading_text(counting->reading(player_view(game_.state())))));
    } else {
        display_.complain("Only a plan keeps a count: play with --against hi-lo, or with a plan's file.");
    }
}

std::optional<std::string> Prompter::line() { return asked_ == Asked::bot ? read_line() : read_and_echo_line(); }

void Prompter::show_odds(const PlayerView& view) {
    const Grade advice = grader_.explained(grader_.advice(view));
    say("  {}", paint(Ink::faint, "What each action wins on average, in chips, given the cards seen:"));
    print_values(advice.values, advice.advised, advice.stake);
    print_note(advice);
}

}  // namespace blackjack
