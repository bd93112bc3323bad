#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/sqlite/open.hpp"
#include "store/system/files.hpp"

namespace blackjack {

// Closing a descriptor drops this process's locks on its file. So the database and the index are held by O_PATH, for
// which that is not so, and writers count each other by a lock on the log, which SQLite never locks.

namespace {

namespace fs = std::filesystem;

short lock_whole_file(int descriptor, int command, short type) {
    struct flock lock{};
    lock.l_type = type;
    return fcntl(descriptor, command, &lock) == 0 ? lock.l_type : short{F_UNLCK};
}

bool is_locked_by_another(int descriptor) { return lock_whole_file(descriptor, F_OFD_GETLK, F_WRLCK) != F_UNLCK; }

int hold(const fs::path& file) { return open(file.c_str(), O_PATH | O_CLOEXEC); }

int open_wal(const fs::path& database) { return open(wal_of(database).c_str(), O_RDONLY | O_CLOEXEC); }

}  // namespace

HeldFiles::HeldFiles(fs::path database)
    : original_(std::move(database)),
      database_(hold(original_)),
      wal_(open_wal(original_)),
      shm_(hold(shm_of(original_))) {
    lock_whole_file(wal_, F_OFD_SETLK, F_RDLCK);
}

HeldFiles::~HeldFiles() {
    close(database_);
    close(wal_);
    close(shm_);
}

bool HeldFiles::has_writer(const fs::path& database) {
    const int wal = open_wal(database);
    if (wal < 0) return false;
    const bool is_locked = is_locked_by_another(wal);
    close(wal);
    return is_locked;
}

void HeldFiles::sign_out() const { lock_whole_file(wal_, F_OFD_SETLK, F_UNLCK); }

bool HeldFiles::has_other_writer() const { return is_locked_by_another(wal_); }

bool HeldFiles::database_is_deleted() const {
    struct stat status{};
    return fstat(database_, &status) != 0 || status.st_nlink == 0;
}

std::optional<fs::path> HeldFiles::database_now() const {
    std::error_code unknown;
    const fs::path path = fs::read_symlink(fmt::format("/proc/self/fd/{}", database_), unknown);
    return fs::exists(path, unknown) ? std::optional(path) : std::nullopt;
}

bool HeldFiles::wal_is_in_place() const { return is_same_file(wal_, wal_of(original_)); }

bool HeldFiles::shm_is_in_place() const { return is_same_file(shm_, shm_of(original_)); }

bool HeldFiles::has_rival() const {
    std::error_code absent;
    for (const fs::path& wal : {wal_of(original_), wal_of(database_now().value_or(original_))}) {
        if (fs::file_size(wal, absent) > 0 && !absent && !is_same_file(wal_, wal)) return true;
    }
    return fs::exists(shm_of(original_), absent) && !shm_is_in_place();
}

}  // namespace blackjack
