// The pieces of text that several commands show.
#pragma once

#include <string>

#include "blackjack/verify.hpp"
#include "engine/analysis/odds/action_values.hpp"
#include "store/audit/regression.hpp"
#include "store/format/json.hpp"

namespace blackjack {

/// The hands with their totals. The hole card stays hidden while it lies face down, unless `show_hole`.
void print_table(const State& state, bool to_player, bool show_hole = false);

/// "Game 3 · casino · STACKED"
std::string game_heading(GameId game, const Setup& setup);
std::string round_heading(RoundNumber round);

/// An event's number and its sentence.
std::string event_line(const State& before, const Event& event);

/// The round up to, but without, the place's record.
void print_round_so_far(const PlaceInRound& place);
/// The place's record as it stands in a log, or why there is none.
std::string line_at(const PlaceInRound& place);

void print_comparison(std::string_view recorded, std::string_view expected);
void print_fault(const Fault& fault, std::string_view file);
JsonObject fault_json(const Fault& fault);

void print_values(const ActionValues& values);
JsonObject values_json(const ActionValues& values);
JsonObject tally_json(const Tally& tally);

}  // namespace blackjack
