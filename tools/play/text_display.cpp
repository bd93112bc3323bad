#include <algorithm>

#include "engine/rules/event_traits.hpp"
#include "engine/rules/evolve.hpp"
#include "engine/text/text.hpp"
#include "store/rounds/tally_text.hpp"
#include "store/system/files.hpp"
#include "tools/play/display.hpp"
#include "tools/terminal/output.hpp"
#include "tools/terminal/views.hpp"

namespace blackjack {
namespace {

class TextDisplay final : public Display {
public:
    TextDisplay(std::string database_name, Detail detail) : database_name_(std::move(database_name)), detail_(detail) {}

    void begin(const Recorder& recorder) override {
        state_ = recorder.state();
        say("{}, recorded in {}", game_heading(recorder.game(), *state_.setup), printable(database_name_));
        say("{}", paint(Ink::faint, (state_.round == 0 ? "The seed is sealed as " : "Resuming after ") +
                                        receipt_text(recorder.receipt())));
        if (state_.round > 0)
            say("{}",
                paint(Ink::faint,
                      "Its start and last shoe were checked; `blackjack verify` checks the rest, and the score."));
        if (state_.table.open && detail_ == Detail::every_round) {
            say("{}", round_heading(state_.round));
            print_table(state_, true);
        }
    }

    void show(std::span<const Record> records) override {
        if (detail_ == Detail::summary) return;
        for (const Record& record : records) show(record);
        if (state_.table.open) print_table(state_, true);
    }

    void ask_action(const PlayerView& view) override {
        std::string choices;
        for (const Action action : to_list(view.legal)) choices += key_hint(letter(action), name(action));
        write_output(fmt::format("  {}{}{}> ", choices, key_hint('?', "odds"), key_hint('q', "quit")));
    }

    void ask_bet() override {
        write_output(fmt::format("\n  Bet in chips; Enter for {}, q to quit > ",
                                 money_text(std::max(state_.table.stake, one_chip))));
    }

    void complain(std::string_view message) override { say("  {}", paint(Ink::note, message)); }

    void end(const Recorder& recorder) override {
        const Tally& tally = recorder.tally();
        say("\nGame {} after {}: {}", number(recorder.game()), count_of(tally.rounds(), "round"),
            tally_text(tally, state_.rules()));
        if (recorder.state().table.open) {
            const std::string file = database_name_ == default_database ? "" : " --db " + shell_word(database_name_);
            say("Round {} is open. Continue it with: blackjack play --resume --game {}{}", recorder.state().round,
                number(recorder.game()), file);
        }
        say("Receipt: {}", receipt_text(recorder.receipt()));
    }

private:
    static std::string key_hint(char key, std::string_view meaning) {
        return fmt::format("{} {}  ", paint(Ink::bold, fmt::format("[{}]", key)), meaning);
    }

    void show(const Record& record) {
        const Event event = as_player_sees(record.event);
        if (event.round != state_.round) say("{}", round_heading(event.round));
        const bool first_settlement = event.kind == Kind::settle && previous_kind_ != Kind::settle;
        if (first_settlement) print_table(state_, true);

        const std::string sentence = tell(state_, event, narrator(true)).sentence();
        const bool table_shows_it = event.kind == Kind::round_start || (event.kind == Kind::deal && !event.hand);
        if (event.outcome) {
            say("  {}", paint(ink_for(*event.outcome), sentence));
        } else if (!table_shows_it) {
            say("  {}", is_shuffle(event.kind)
                            ? paint(Ink::note, (event.kind == Kind::reshuffle ? "Reshuffle. " : "") + sentence)
                            : sentence);
        }
        apply(state_, record.event);
        previous_kind_ = event.kind;
        if (record.tally) say("  {}", paint(Ink::faint, "So far: " + tally_text(*record.tally, state_.rules())));
    }

    std::string database_name_;
    Detail detail_;
    State state_;
    Kind previous_kind_ = Kind::game_start;
};

}  // namespace

std::unique_ptr<Display> make_text_display(std::string database_name, Detail detail) {
    return std::make_unique<TextDisplay>(std::move(database_name), detail);
}

}  // namespace blackjack
