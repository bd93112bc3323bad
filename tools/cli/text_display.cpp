#include <fmt/ranges.h>

#include "cli/display.hpp"
#include "cli/output.hpp"
#include "cli/views.hpp"

namespace blackjack {

namespace {

bool ends_round(const Record& record) { return record.tally && record.event.kind == Kind::settle; }

std::string balance_text(std::optional<Money> balance) { return balance ? "; balance " + money_text(*balance) : ""; }

class TextDisplay final : public Display {
public:
    TextDisplay(TextOptions options, std::optional<Coach> coach)
        : options_(std::move(options)), coach_(std::move(coach)) {}

    void begin(const GameInPlay& game) override {
        state_ = game.state();
        say("{}, recorded in {}", game_heading(game.game(), *state_.setup), printable(options_.database_name));
        tell_of_rules();
        if (state_.setup->limits != Limits{})
            say("{}{}.", capitalised(limits_text(state_.setup->limits)),
                state_.round > 0 ? balance_text(state_.balance) : "");
        if (options_.own_box) say("You have box {}. The others play basic for one chip.", *options_.own_box);
        tell_of_proof(game.receipt());
        if (state_.round > 0 && !game.committed().empty()) {
            show_what_was_owed(game);
        } else if (state_.table.open && options_.detail == Detail::every_round) {
            say("{}", round_heading(state_.round));
            print_open_table();
        }
    }

    void show(std::span<const Record> records) override {
        if (options_.own_box) count_own_results(records);
        if (options_.detail == Detail::summary) {
            for (const Record& record : records) grade_of(record);
            return;
        }
        for (const Record& record : records) show(record);
        if (options_.own_box && !state_.table.open)
            say("  {}", paint(Ink::faint, "Your box so far: " + tally_text(own_tally_, state_.rules()) +
                                              balance_text(state_.balance)));
        const bool is_neighbours_turn = options_.own_box && player_view(state_).box != options_.own_box;
        if (state_.table.open && !is_neighbours_turn) print_open_table();
    }

    void ask_action(const PlayerView& view) override {
        const std::string choices = action_keys(view.legal) + (options_.offers_count ? key_hint('c', "count") : "");
        const auto hand = view.hands.size() > 1 ? std::optional(view.hands[view.active].number) : std::nullopt;
        const std::string box = view.rules.boxes > 1 ? paint(Ink::note, hand_title(view.box, hand) + ": ") : "";
        write_output(fmt::format("  {}{}{}{}> ", box, choices, key_hint('?', "odds"), key_hint('q', "quit")));
    }

    void ask_bet(const BetQuestion& question) override {
        const bool takes_list = question.rules.boxes > 1 && !question.own_box;
        const Money own_last = question.last[static_cast<std::size_t>(question.own_box.value_or(1) - 1)];
        std::string last = money_text(own_last);
        if (takes_list && std::ranges::count(question.last, own_last) != std::ssize(question.last)) {
            last.clear();
            for (const Money stake : question.last)
                last += fmt::format("{}{}", last.empty() ? "" : ",", in_chips(stake));
        }
        if (question.new_shoe_is_due) write_output("\n  " + paint(Ink::note, "The next round starts a new shoe."));
        std::string terms = bets_text(question.limits);
        if (question.balance) terms = "you have " + money_text(*question.balance) + (terms.empty() ? "" : "; " + terms);
        if (!terms.empty()) write_output("\n  " + capitalised(terms) + ".");
        write_output(fmt::format("\n  Bet in chips{}; Enter for {}, {}q to quit > ",
                                 takes_list ? ", for all boxes or each with commas" : "", last,
                                 options_.offers_count ? "c for the count, " : ""));
    }

    void ask_client_seed() override {
        say("\n  Your client seed goes into every card, so that the house cannot have chosen them.");
        say("  {}", paint(Ink::faint, "Enter alone draws one at random, but then the house's program has chosen it."));
        write_output("  q quits; or type something new and unguessable > ");
    }

    void complain(std::string_view message) override { say("  {}", paint(Ink::note, message)); }

    void end(const GameInPlay& game) override {
        const Tally& tally = game.tally();
        if (const auto ending = game.ending()) say("\n{}", paint(Ink::note, capitalised(message(*ending)) + "."));
        say("\nGame {} after {}: {}", number(game.game()), count_of(tally.rounds(), "round"),
            tally_text(tally, *state_.setup));
        if (own_tally_.rounds() > 0)
            say("Box {} alone, in the {} just played: {}", *options_.own_box, count_of(own_tally_.rounds(), "round"),
                tally_text(own_tally_, state_.rules()));
        if (coach_) print_scorecard(game.game());
        if (game.state().table.open) {
            say("Round {} is open. Continue it with: blackjack play --resume --game {}{}{}{}{}", game.state().round,
                number(game.game()), box_flag(), database_flag(), key_flags(), coach_flags());
        } else if (!options_.url.empty() && !game.ending()) {
            say("Play on with: blackjack play --resume --game {}{}{}", number(game.game()), database_flag(),
                coach_flags());
        }
        if (const Shoe& shoe = game.state().shoe; state_.is_dealt(Dealt::by_shoe) && shoe.number > 0 && !shoe.disclosed)
            say("{}", paint(Ink::note,
                            fmt::format("Shoe {} is not disclosed, so its cards are not yet proved.", shoe.number)));
        say("Receipt: {}", signed_receipt_text(game.receipt()));
    }

private:
    void tell_of_rules() const {
        const Rules& rules = state_.rules();
        if (rules == preset("classic") && state_.round == 0) {
            say("{}", paint(Ink::note, fmt::format("classic has no bets, doubles or splits. For those, {}.",
                                                   options_.url.empty() ? "add --rules casino" : "pick a --table")));
        }
        say("{}.", fmt::join(felt_phrases(rules), "; "));
        if (const std::string_view warning = warning_for_newcomers(rules);
            !warning.empty() && options_.detail == Detail::every_round)
            say("{}", paint(Ink::note, warning));
    }

    void tell_of_proof(const Receipt& receipt) const {
        const auto aside = [](const std::string& words) { say("{}", paint(Ink::faint, words)); };
        const auto& house = state_.setup->house;
        if (house) aside("The house's key is " + hex_text(house->key));
        if (!options_.url.empty()) {
            aside("Every card and payout is checked here before it is shown.");
            aside(fmt::format("Whoever has this link can watch the game: {}/#watch={}", options_.url,
                              hex_text(house->salt)));
        } else if (state_.round > 0) {
            aside("Resuming after " + signed_receipt_text(receipt));
            aside("Its start and last shoe were checked; `blackjack verify` checks the rest, and the score.");
        } else {
            aside((house ? "It has committed to the secret of every move in " : "The shuffle is sealed as ") +
                  signed_receipt_text(receipt));
        }
    }

    void print_open_table() const {
        print_table(state_, true);
        if (state_.table.purse)
            say("  {}",
                paint(Ink::faint, fmt::format("Balance {}, of which {} is not staked", money_text(*state_.balance),
                                              money_text(state_.table.not_yet_staked()))));
    }

    /// A strategy's batch is too long to tell.
    void show_what_was_owed(const GameInPlay& game) {
        const std::span<const Record> records = game.committed();
        const RoundNumber rounds = records.back().event.round - records.front().event.round + 1;
        const std::string lacking = fmt::format("moves of {} that this file lacked", count_of(rounds, "round"));
        if (!options_.url.empty()) {
            say("{}", paint(Ink::note, "The house has now answered your " + lacking + "."));
        } else if (state_.is_dealt(Dealt::by_move)) {
            say("{}", paint(Ink::note, "The game's note had fixed " + lacking + ". They have now been made."));
        }
        if (rounds > 1) {
            if (state_.table.open) print_open_table();
            for (const Record& record : records) grade_of(record);
            return;
        }
        state_ = game.state_before_committed();
        show(records);
    }

    std::string box_flag() const {
        return options_.own_box == state_.setup->own_box ? "" : fmt::format(" --box {}", *options_.own_box);
    }

    std::string key_flags() const {
        if (!options_.house_key_file) return "";
        return " --house-key " + shell_word(*options_.house_key_file) +
               (state_.is_dealt(Dealt::by_shoe) ? " --newest" : "");
    }

    std::string database_flag() const {
        return options_.database_name == default_database ? "" : " --db " + shell_word(options_.database_name);
    }

    std::string against_flag() const {
        const Yardstick& yardstick = coach_->yardstick();
        return yardstick.kind() == Yardstick::Kind::basic ? "" : " --against " + shell_word(yardstick.name());
    }

    std::string coach_flags() const {
        return coach_ ? (coach_->manner() == Coach::Manner::outspoken ? " --coach" : "") + against_flag() : "";
    }

    Coach::Remark grade_of(const Record& record) { return coach_ ? coach_->follow(record.event) : Coach::Remark{}; }

    static void print_remark(const Coach::Remark& remark) {
        if (remark.on_bet) say("  {}", grade_line(*remark.on_bet));
        if (!remark.on_choice) return;
        say("  {}", grade_line(*remark.on_choice));
        print_note(*remark.on_choice);
    }

    void print_scorecard(GameId game) const {
        const Scorecard& scorecard = coach_->scorecard();
        if (scorecard.marks().decisions() + scorecard.marks().bets == 0) return;
        if (coach_->came_late()) write_output("Since resuming: ");
        print_accuracy(scorecard.marks(), coach_->yardstick());
        if (scorecard.costliest().empty()) return;
        const Grade& worst = scorecard.costliest().front();
        say("The costliest was in round {}:\n  {}", worst.round, grade_line(worst));
        say("{}", paint(Ink::faint, fmt::format("See them all with: blackjack review --game {}{}{}{}", number(game),
                                                box_flag(), database_flag(), against_flag())));
    }

    void count_own_results(std::span<const Record> records) {
        for (const Record& record : records) {
            if (record.event.box.value_or(1) == options_.own_box) own_net_ += record.event.net.value_or(Money{});
            if (ends_round(record)) own_tally_.add(std::exchange(own_net_, {}));
        }
    }

    void show(const Record& record) {
        const Event event = as_player_sees(record.event);
        if (event.round != state_.round) say("{}", round_heading(event.round));
        const bool first_settlement = event.kind == Kind::settle && previous_kind_ != Kind::settle;
        if (first_settlement) print_table(state_, true);

        const std::string sentence = tell(state_, event, narrator(true)).sentence();
        const bool is_late_second_card =
            event.seat == Seat::dealer && !state_.rules().hole_card && !state_.table.dealer.empty();
        const bool table_shows_it =
            event.kind == Kind::round_start || (event.kind == Kind::deal && !event.hand && !is_late_second_card);
        if (event.outcome) {
            say("  {}", paint(ink_for(*event.outcome), sentence));
        } else if (!table_shows_it) {
            say("  {}", is_shuffle(event.kind) || event.kind == Kind::disclose
                            ? paint(Ink::note, (event.kind == Kind::reshuffle ? "Reshuffle. " : "") + sentence)
                            : sentence);
        }
        print_remark(grade_of(record));
        apply(state_, record.event);
        previous_kind_ = event.kind;
        if (ends_round(record) && !options_.own_box)
            say("  {}", paint(Ink::faint, "So far: " + tally_text(*record.tally, *state_.setup)));
    }

    TextOptions options_;
    std::optional<Coach> coach_;
    Tally own_tally_;  ///< Of that box, since this program began.
    Money own_net_;
    State state_;
    Kind previous_kind_ = Kind::game_start;
};

}  // namespace

std::unique_ptr<Display> make_text_display(TextOptions options, std::optional<Coach> coach) {
    return std::make_unique<TextDisplay>(std::move(options), std::move(coach));
}

}  // namespace blackjack
