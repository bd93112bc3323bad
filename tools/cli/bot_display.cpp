#include "tools/cli/display.hpp"
#include <blackjack/notation.hpp>
#include <blackjack/json.hpp>
#include "tools/cli/reports.hpp"
#include "store/record/event_json.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {
namespace {

Json box_json(BoxNumber number, Money stake, const PlayerHands& hands) {
    Json cards = Json::array();
    for (const PlayerHand& hand : hands) cards.push_back(names_of(hand.cards));
    return {{"box", number}, {"stake", stake.hundredths}, {"hands", cards}};
}

Json table_json(const PlayerView& view) {
    if (view.boxes.empty()) return Json::array({box_json(1, view.stake, view.hands)});
    Json boxes = Json::array();
    for (BoxNumber number = 1; const TableBox& box : view.boxes) {
        if (!box.hands.empty()) boxes.push_back(box_json(number, box.stake, box.hands));
        ++number;
    }
    return boxes;
}

}  // namespace

std::string action_prompt_json(const PlayerView& view) {
    Json prompt{{"kind", "prompt"},
                {"legal", names_of(to_list(view.legal))},
                {"total", view.hand().total().value()},
                {"soft", view.hand().total().soft()},
                {"cards", names_of(view.hand())},
                {"dealer", names_of(view.dealer)},
                {"dealer_total", view.dealer.total().value()}};
    if (view.hands.size() > 1) prompt["hand"] = view.hands[view.active].number;
    if (view.rules.boxes > 1) prompt["box"] = view.box;
    prompt["table"] = table_json(view);
    return json_line(prompt);
}

std::string bet_prompt_json(const BetQuestion& question) {
    Json prompt{{"kind", "prompt"}, {"legal", Json::array({"bet"})}, {"new_shoe", question.new_shoe_is_due}};
    if (question.rules.boxes > 1) prompt["boxes"] = question.rules.boxes;
    if (question.rules.boxes > 1 && question.own_box) prompt["box"] = *question.own_box;
    return json_line(prompt);
}

std::string client_seed_prompt_json() {
    return json_line({{"kind", "prompt"}, {"legal", Json::array({"client_seed"})}});
}

std::string grade_line_json(const Grade& grade) {
    Json line{{"kind", "grade"}};
    line.update(grade_json(grade));
    return json_line(line);
}

std::string error_json(std::string_view message) { return json_line({{"kind", "error"}, {"message", message}}); }

std::string receipt_json(const Receipt& receipt) {
    Json line{{"kind", "receipt"}};
    add_receipt(line, receipt);
    return json_line(line);
}

// The bot protocol; schemas/bot-output.schema.json describes every line.

namespace {

class JsonDisplay final : public Display {
public:
    explicit JsonDisplay(std::optional<Coach> coach) : coach_(std::move(coach)) {}

    void begin(const Recorder& recorder) override { show(recorder.committed()); }

    void show(std::span<const Record> records) override {
        for (const Record& record : records) {
            write_output(player_line(record) + "\n");
            if (const auto grade = coach_ ? coach_->follow(record.event) : std::nullopt)
                say("{}", grade_line_json(*grade));
        }
    }

    void ask_action(const PlayerView& view) override { say("{}", action_prompt_json(view)); }
    void ask_bet(const BetQuestion& question) override { say("{}", bet_prompt_json(question)); }
    void ask_client_seed() override { say("{}", client_seed_prompt_json()); }
    void complain(std::string_view text) override { say("{}", error_json(text)); }
    void end(const Recorder& recorder) override { say("{}", receipt_json(recorder.receipt())); }

private:
    std::optional<Coach> coach_;
};

}  // namespace

std::unique_ptr<Display> make_json_display(std::optional<Coach> coach) {
    return std::make_unique<JsonDisplay>(std::move(coach));
}

}  // namespace blackjack
