// The bot protocol; schemas/bot-output.schema.json describes every line.

#include "store/record/event_json.hpp"
#include "tools/json/bot_lines.hpp"
#include "tools/cli/display.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {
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
