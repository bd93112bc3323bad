#pragma once

#include <csignal>
#include <map>

#include <sqlite3.h>

namespace blackjack::test {

/// Becomes SQLite's default VFS, and fails every write and sync from the `n`th on.
class FailingDisk {
public:
    FailingDisk() : real_(sqlite3_vfs_find(nullptr)), vfs_(*real_) {
        current() = this;
        vfs_.zName = "failing";
        vfs_.xOpen = open;
        sqlite3_vfs_register(&vfs_, 1);
    }
    FailingDisk(const FailingDisk&) = delete;
    FailingDisk& operator=(const FailingDisk&) = delete;
    ~FailingDisk() { sqlite3_vfs_unregister(&vfs_); }

    /// In place of an error's code, this kills the process there.
    static constexpr int sudden_death = -1;

    void fail_after(int operations, int code) {
        left_ = operations;
        code_ = code;
    }

    int syncs() const { return syncs_; }

private:
    static FailingDisk*& current() {
        static FailingDisk* disk =
            nullptr;  // NOLINT(*-non-const-global-variables): SQLite's callbacks carry no context
        return disk;
    }
    static bool fails() {
        const bool is_due = current()->code_ != SQLITE_OK && current()->left_-- <= 0;
        if (is_due && current()->code_ == sudden_death) static_cast<void>(std::raise(SIGKILL));
        return is_due;
    }

    static int open(sqlite3_vfs* /*vfs*/, const char* path, sqlite3_file* file, int flags, int* out_flags) {
        FailingDisk& disk = *current();
        const int status = disk.real_->xOpen(disk.real_, path, file, flags, out_flags);
        if (file->pMethods == nullptr) return status;
        if (disk.real_methods_ == nullptr) disk.real_methods_ = file->pMethods;
        sqlite3_io_methods& methods = disk.methods_.try_emplace(file->pMethods, *file->pMethods).first->second;
        methods.xWrite = [](sqlite3_file* target, const void* bytes, int count, sqlite3_int64 offset) {
            return fails() ? current()->code_ : current()->real_methods_->xWrite(target, bytes, count, offset);
        };
        methods.xSync = [](sqlite3_file* target, int how) {
            ++current()->syncs_;
            return fails() ? current()->code_ : current()->real_methods_->xSync(target, how);
        };
        file->pMethods = &methods;
        return status;
    }

    sqlite3_vfs* real_;
    sqlite3_vfs vfs_;
    const sqlite3_io_methods* real_methods_ = nullptr;  ///< Every kind of file writes and syncs alike.
    std::map<const sqlite3_io_methods*, sqlite3_io_methods> methods_;
    int syncs_ = 0;
    int left_ = 0;
    int code_ = SQLITE_OK;
};

}  // namespace blackjack::test
