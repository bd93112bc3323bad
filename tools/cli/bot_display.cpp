// The bot protocol; schemas/bot-output.schema.json describes every line.
#include "cli/display.hpp"
#include "cli/output.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

Json box_json(const TableBox& box) {
    const auto cards = [](const PlayerHand& hand) { return Json::list(hand.cards); };
    return Json::object({{"box", box.number}, {"stake", box.stake}, {"hands", Json::list(box.hands, cards)}});
}

template <typename Choices>
Json prompt_for(const Choices& legal) {
    return Json::object({{"kind", "prompt"}, {"legal", Json::list(legal)}});
}

class BotDisplay final : public Display {
public:
    explicit BotDisplay(std::optional<Coach> coach) : coach_(std::move(coach)) {}

    void begin(const GameInPlay& game) override { show(game.committed()); }

    void show(std::span<const Record> records) override {
        for (const Record& record : records) {
            write_output(player_line(record) + "\n");
            const Coach::Remark remark = coach_ ? coach_->follow(record.event) : Coach::Remark{};
            if (remark.on_bet) say(Json::object({{"kind", "bet_grade"}}).merge(grade_json(*remark.on_bet)));
            if (remark.on_choice) say(Json::object({{"kind", "grade"}}).merge(grade_json(*remark.on_choice)));
        }
    }

    void ask_action(const PlayerView& view) override {
        const Total total = view.hand().total();
        Json prompt = prompt_for(to_list(view.legal));
        prompt.add({{"total", total.value()}, {"soft", total.soft()}, {"cards", Json::list(view.hand())}});
        prompt.add({{"dealer", Json::list(view.dealer)}, {"dealer_total", view.dealer.total().value()}});
        if (view.hands.size() > 1) prompt.add({{"hand", view.hands[view.active].number}});
        say(prompt.add({{"box", only_if(view.rules.boxes > 1, view.box)},
                        {"table", Json::list(view.boxes, box_json)},
                        {"balance", view.balance}}));
    }

    void ask_bet(const BetQuestion& question) override {
        Json prompt = prompt_for(std::array{"bet"}).add({{"new_shoe", question.new_shoe_is_due}});
        if (question.rules.boxes > 1) prompt.add({{"boxes", question.rules.boxes}, {"box", question.own_box}});
        say(prompt.add({{"balance", question.balance},
                        {"min_bet", question.limits.min_bet},
                        {"max_bet", question.limits.max_bet}}));
    }

    void ask_client_seed() override { say(prompt_for(std::array{"client_seed"})); }
    void complain(std::string_view text) override { say(Json::object({{"kind", "error"}, {"message", text}})); }
    void end(const GameInPlay& game) override {
        const auto ending = game.ending();
        Json last = Json::object({{"kind", "receipt"}}).merge(receipt_json(game.receipt()));
        say(last.add({{"balance", game.tally().balance(*game.state().setup)},
                      {"over", ending ? Json(message(*ending)) : Json()}}));
    }

private:
    std::optional<Coach> coach_;
};

}  // namespace

std::unique_ptr<Display> make_json_display(std::optional<Coach> coach) {
    return std::make_unique<BotDisplay>(std::move(coach));
}

}  // namespace blackjack
