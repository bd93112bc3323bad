// What a table server and a player say to each other, apart from the lines of a log. schemas/openapi.json describes it.
#pragma once

#include <filesystem>

#include <blackjack/record.hpp>

namespace blackjack {

struct TableOffer {
    std::string name;
    Rules rules{};
    Limits limits{};

    /// That of a game at this table, still without its house and its player.
    Setup setup(std::string label) const {
        return {
            .seed = "", .rules = rules, .started_by = StartedBy::remote, .limits = limits, .label = std::move(label)};
    }
};

/// The presets. Those with betting have a bankroll of 1,000 and bets of 5 to 500.
std::vector<TableOffer> default_tables();
/// In the file's order, and at least one. Throws Error naming the line.
std::vector<TableOffer> read_tables_file(const std::filesystem::path& file);

struct HouseOffer {
    PublicKey house{};
    std::vector<TableOffer> tables{};

    /// Throws Error, naming those that there are, if there is no such table.
    const TableOffer& table(std::string_view table_name) const;
};

struct GameRequest {
    std::string table;
    PublicKey player{};
    std::string label{};
};

struct MoveRequest {
    Receipt after{};
    std::string move{};  ///< As `move_text` gives it.
    std::string client_seed{};

    bool is_signed_by(const PublicKey& player) const {
        return blackjack::is_signed_by(player, after, move, client_seed);
    }
    /// Whether this is the event that starts the move, wherever it stands.
    bool is_recorded_as(const Event& event) const;
};

/// Why a server turns a request down.
enum class Problem : std::uint8_t { bad_request, bad_signature, not_found, stale, closed, too_large, illegal, busy };

template <>
struct Names<Problem> {
    static constexpr auto all = std::to_array<std::string_view>(
        {"bad_request", "bad_signature", "not_found", "stale", "closed", "too_large", "illegal", "busy"});
};

std::string json_text(const HouseOffer& offer);
std::string json_text(const GameRequest& request);
std::string json_text(const MoveRequest& request);

/// Each throws Error, saying what is wrong, unless the text is that and a game could go by it.
HouseOffer parse_house_offer(std::string_view text);
GameRequest parse_game_request(std::string_view text);
MoveRequest parse_move_request(std::string_view text);

}  // namespace blackjack
