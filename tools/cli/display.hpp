// How `play` shows a game: as a transcript for people, or as JSON lines for bots.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "blackjack/player_view.hpp"
#include "blackjack/recorder.hpp"
#include "tools/json/bot_lines.hpp"
#include "tools/play/coach.hpp"

namespace blackjack {

class Display {
public:
    virtual ~Display() = default;

    virtual void begin(const Recorder& recorder) = 0;
    /// Only ever given what is already committed.
    virtual void show(std::span<const Record> records) = 0;
    virtual void ask_action(const PlayerView& view) = 0;
    virtual void ask_bet(const BetQuestion& question) = 0;
    virtual void ask_client_seed() = 0;
    virtual void complain(std::string_view message) = 0;
    /// Ends with the receipt.
    virtual void end(const Recorder& recorder) = 0;
};

/// A summary leaves the rounds out, for long runs.
enum class Detail : std::uint8_t { every_round, summary };

struct TextOptions {
    std::string database_name;
    std::optional<std::string> house_key_file;
    Detail detail = Detail::every_round;
    std::optional<BoxNumber> own_box;
};

std::unique_ptr<Display> make_text_display(TextOptions options, std::optional<Coach> coach);
std::unique_ptr<Display> make_json_display(std::optional<Coach> coach);

}  // namespace blackjack
