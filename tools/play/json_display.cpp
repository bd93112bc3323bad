// The bot protocol; schemas/bot-output.schema.json describes every line.
#include <algorithm>

#include "store/format/event_json.hpp"
#include "tools/play/display.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {
namespace {

std::vector<std::string> card_names(const Hand& hand) {
    std::vector<std::string> names;
    std::ranges::transform(hand, std::back_inserter(names), with_letters);
    return names;
}

JsonObject message(std::string_view kind) { return JsonObject().set("kind", kind); }

class JsonDisplay final : public Display {
public:
    void begin(const Recorder& recorder) override { show(recorder.committed()); }

    void show(std::span<const Record> records) override {
        for (const Record& record : records) write_output(player_line(record) + "\n");
    }

    void ask_action(const PlayerView& view) override {
        std::vector<std::string> legal;
        for (const Action action : to_list(view.legal)) legal.emplace_back(name(action));
        JsonObject prompt = message("prompt").set("legal", legal);
        prompt.set("total", view.hand().total().value()).set("soft", view.hand().total().soft());
        prompt.set("cards", card_names(view.hand()));
        prompt.set("dealer", card_names(view.dealer)).set("dealer_total", view.dealer.total().value());
        if (view.hands.size() > 1) prompt.set("hand", view.hands[view.active].number);
        say("{}", prompt.text());
    }

    void ask_bet() override { say("{}", message("prompt").set("legal", std::vector<std::string>{"bet"}).text()); }
    void complain(std::string_view text) override { say("{}", message("error").set("message", text).text()); }
    void end(const Recorder& recorder) override {
        say("{}", message("receipt").set("receipt", receipt_text(recorder.receipt())).text());
    }
};

}  // namespace

std::unique_ptr<Display> make_json_display() { return std::make_unique<JsonDisplay>(); }

}  // namespace blackjack
