// How `play` shows a game: as a transcript for people, or as JSON lines for bots.
#pragma once

#include <blackjack/grading.hpp>
#include <blackjack/recorder.hpp>

namespace blackjack {

/// Grades a game's decisions as they are shown, and keeps the score.
class Coach {
public:
    /// A quiet one has no word until the end.
    enum class Manner : std::uint8_t { quiet, outspoken };

    /// It takes up the game from this state. With `own_box`, the other boxes' play is not its business.
    Coach(State state, std::optional<BoxNumber> own_box, Yardstick yardstick, Manner manner);

    struct Remark {
        std::optional<Grade> on_choice{};
        std::optional<BetGrade> on_bet{};
    };
    /// Give it every event in turn. It gives what it has to say, if anything.
    Remark follow(const Event& event);

    Manner manner() const { return manner_; }
    const Yardstick& yardstick() const { return grader_.yardstick(); }
    const Scorecard& scorecard() const { return scorecard_; }
    /// Whether decisions may have been made before it came.
    bool came_late() const { return came_late_; }

private:
    State state_;
    std::optional<BoxNumber> own_box_;
    Manner manner_;
    bool came_late_ = state_.round > 0;
    RoundGrader grader_;
    Scorecard scorecard_;
};

struct BetQuestion {
    Rules rules;
    std::optional<BoxNumber> own_box;
    bool new_shoe_is_due = false;
    std::vector<Money> last;  ///< A stake for each box.
    Limits limits;
    std::optional<Money> balance;
};

class Display {
public:
    virtual ~Display() = default;

    virtual void begin(const GameInPlay& game) = 0;
    /// Only ever given what is already committed.
    virtual void show(std::span<const Record> records) = 0;
    virtual void ask_action(const PlayerView& view) = 0;
    virtual void ask_bet(const BetQuestion& question) = 0;
    virtual void ask_client_seed() = 0;
    virtual void complain(std::string_view message) = 0;
    /// Ends with the receipt.
    virtual void end(const GameInPlay& game) = 0;
};

/// A summary leaves the rounds out, for long runs.
enum class Detail : std::uint8_t { every_round, summary };

struct TextOptions {
    std::string database_name;
    std::optional<std::string> house_key_file;
    std::string url;  ///< Of the server that deals, if one does.
    Detail detail = Detail::every_round;
    std::optional<BoxNumber> own_box;
    bool offers_count = false;
};

std::unique_ptr<Display> make_text_display(TextOptions options, std::optional<Coach> coach);
std::unique_ptr<Display> make_json_display(std::optional<Coach> coach);

}  // namespace blackjack
