// A folder of logs as `regress` runs it: which pass, and the selected failure beside the engine's round.
#pragma once

#include "model/comparison.hpp"

namespace blackjack::inspector {

struct TestedRecord {
    RecordName record;
    std::string name;       ///< Within the folder.
    std::string failure{};  ///< "round 3: paid 15, now 12"; empty if it passes.

    bool passes() const { return failure.empty(); }
};

class TestFolder {
public:
    TestFolder(std::filesystem::path folder, Wake wake);

    const std::filesystem::path& path() const { return folder_; }
    void run();
    bool is_running() const { return running_ != nullptr; }
    double progress() const { return running_ ? running_->progress() : 1; }
    /// Takes in the workers' news, and says whether there was any. Throws Error if the folder cannot be read.
    bool collect();
    bool busy() const { return running_ || comparing_; }

    /// The failures come first. There are none while it runs.
    const std::vector<TestedRecord>& results() const { return results_; }
    bool all_pass() const { return !results_.empty() && results_.front().passes(); }
    /// "ALL 34 TESTS PASS", "2 OF 34 TESTS FAIL"
    std::string verdict() const;

    std::size_t selected() const { return selected_; }
    void select(std::size_t index);
    void move_selection(int direction);
    /// Null until it is ready, for a test that passes, and where the engine has no round to set beside the test's.
    SideBySide* comparison() const { return comparison_.get(); }
    void step(int direction);

private:
    std::filesystem::path folder_;
    Wake wake_;
    std::vector<TestedRecord> results_;
    std::size_t selected_ = 0;
    std::unique_ptr<SideBySide> comparison_;
    std::unique_ptr<Pending<std::vector<TestedRecord>>> running_;
    std::unique_ptr<Pending<std::optional<Compared>>> comparing_;
};

}  // namespace blackjack::inspector
