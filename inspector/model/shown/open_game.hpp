// One open game: its cursor, and the audit, grades and search that go with it.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "inspector/model/jobs/audit.hpp"
#include "inspector/model/jobs/grader.hpp"
#include "inspector/model/jobs/search.hpp"
#include "inspector/model/jobs/sweep.hpp"
#include "inspector/model/record/cursor.hpp"

namespace blackjack::inspector {

/// Left to itself, the inspector shows finished rounds with all cards and an open round as the player sees it.
enum class Sight : std::uint8_t { automatic, player, all_cards };

class OpenGame {
public:
    OpenGame(Source source, GameId game, Wake wake);
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;
    ~OpenGame() = default;

    const Source& source() const { return source_; }
    const GameSummary& game() const { return cache_.game(); }
    RoundCache& cache() { return cache_; }
    Cursor& cursor() { return cursor_; }
    const Cursor& cursor() const { return cursor_; }
    Grader& grader() { return grader_; }
    AuditStatus audit() const { return audit_->status(); }
    const Search* search() const { return search_.get(); }
    const GradeSweep* sweep() const { return sweep_.get(); }
    /// Where the game stood at some hundreds of evenly spread seals.
    const std::vector<Tally>& samples() const { return samples_; }

    void set_sight(Sight sight) { sight_ = sight; }
    bool players_view() const;
    /// The seed gives away every card, so it is hidden for as long as any card is.
    bool hides_seed() const { return players_view() || (game().open && sight_ != Sight::all_cards); }
    bool in_open_round() const { return game().open && cursor_.place().round().after.seq >= game().events; }

    /// Takes in what has been played since, and says whether there was any. A cursor at the end stays at the end.
    bool refresh();
    /// Moves the cursor if a hunt or a search has come to something. Gives a message if it came to nothing.
    std::optional<std::string> collect_results();
    bool busy() const;
    bool hunting() const { return hunt_ != nullptr; }

    /// These throw Error, in words for the person, when they cannot do as asked.
    void go_to(std::string_view target);
    void go_to_first_fault();
    void what_if(const Command& command);
    void start_search(std::string_view query);
    void step_match(int direction);

    void check_receipt(const Receipt& receipt) { audit_ = std::make_unique<Audit>(source_, game(), receipt, wake_); }
    void hunt_mistake();
    void grade_whole_game();

private:
    void take_samples();

    Source source_;
    Wake wake_;
    RoundCache cache_;
    Cursor cursor_;
    Sight sight_ = Sight::automatic;
    std::vector<Tally> samples_;
    bool awaiting_first_match_ = false;
    Grader grader_;
    std::unique_ptr<Audit> audit_;
    std::unique_ptr<GradeSweep> sweep_;
    std::unique_ptr<MistakeHunt> hunt_;
    std::unique_ptr<Search> search_;
};

}  // namespace blackjack::inspector
