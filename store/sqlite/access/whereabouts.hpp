// A writer's hold on its database and on the log beside it: where they are now, and who else writes them.
#pragma once

#include <filesystem>
#include <optional>

namespace blackjack {

class Whereabouts {
public:
    /// All three files must be there. From now on this counts as one of their writers.
    explicit Whereabouts(std::filesystem::path database);
    Whereabouts(const Whereabouts&) = delete;
    Whereabouts& operator=(const Whereabouts&) = delete;
    ~Whereabouts();

    /// Whether some writer of ours holds the log of this name.
    static bool has_writer(const std::filesystem::path& database);

    /// Stops counting as a writer.
    void sign_out() const;
    bool has_other_writer() const;

    bool wal_is_in_place() const;
    bool shm_is_in_place() const;
    bool database_is_deleted() const;
    /// If the system can tell.
    std::optional<std::filesystem::path> database_now() const;
    /// Whether a program has begun another log or index for this database, under its old name or its new one.
    bool has_rival() const;

private:
    std::filesystem::path original_;
    int database_;
    int wal_;
    int shm_;
};

}  // namespace blackjack
