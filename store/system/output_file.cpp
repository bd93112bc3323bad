#include <climits>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/system/files.hpp"

namespace blackjack {
namespace {

namespace fs = std::filesystem;

/// Wherever our own output leads, as under the name /dev/stdout, it is added to and never replaced.
std::optional<int> own_output_at(const fs::path& target) {
    if (target == "-") return STDOUT_FILENO;
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (is_same_file(descriptor, target)) return descriptor;
    }
    return std::nullopt;
}

File stream_of(int descriptor) { return {descriptor < 0 ? nullptr : fdopen(descriptor, "w"), close_file}; }

/// Makes a file's name survive a power cut, where the file system can.
void sync_folder(const fs::path& folder) {
    const File opened(std::fopen(folder.c_str(), "r"), close_file);
    if (opened) fsync(fileno(opened.get()));
}

/// A new file that is gone again afterwards, unless it has been renamed.
struct Draft {
    Draft(const fs::path& folder, fs::perms mode)
        : path(folder / (".blackjack-" + random_seed())),
          file(stream_of(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(mode)))) {}
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { unlink(path.c_str()); }

    fs::path path;
    File file;
};

}  // namespace

OutputFile::OutputFile(const fs::path& target, OutputKind kind, std::stop_token stop)
    : name_(target == "-" ? "standard output" : display_name(target)), kind_(std::move(kind)), stop_(std::move(stop)) {
    if (target.empty()) throw Error(fmt::format("the name for {} is empty", kind_.name));
    const auto own_output = own_output_at(target);
    is_standard_output_ = own_output == STDOUT_FILENO;
    if (std::error_code absent; own_output || fs::is_fifo(target, absent) || fs::is_character_file(target, absent)) {
        stream_ = stream_of(own_output ? fcntl(*own_output, F_DUPFD_CLOEXEC, 0)
                                       : open(target.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
        require(stream_ != nullptr);
        return;
    }
    std::error_code unreachable;
    target_ = fs::weakly_canonical(fs::absolute(target), unreachable);
    // A link may lead to a file that is yet to be. But what replaces nothing, such as a key, is not led astray by one.
    for (std::error_code absent; kind_.is_kind_of && !unreachable && fs::is_symlink(target_, absent);)
        target_ = fs::weakly_canonical(target_.parent_path() / fs::read_symlink(target_), unreachable);
    errno = unreachable.value();
    require(!unreachable);
    require_nothing_in_the_way();
    require(access(target_.parent_path().c_str(), W_OK) == 0);
}

bool OutputFile::require_nothing_in_the_way() const {
    const auto refusal = [&](std::string_view cause) {
        return Error(fmt::format("{} {}: choose another name", name_, cause));
    };
    if (is_side_file(target_)) throw refusal("names a part of a database");
    std::error_code absent;
    const fs::file_status status = fs::symlink_status(target_, absent);
    if (!fs::exists(status)) return false;
    if (!kind_.is_kind_of) throw refusal(fmt::format("is there already, and {} never replaces a file", kind_.name));
    if (!fs::is_regular_file(status) || (fs::file_size(target_) > 0 && !kind_.is_kind_of(target_)))
        throw refusal(fmt::format("is there already and is not {}, so it is left as it is", kind_.name));
    require(access(target_.c_str(), W_OK) == 0);
    return true;
}

void OutputFile::write(std::string_view content) {
    Spool whole;
    whole.write(content);
    write(whole);
}

void OutputFile::write(const Spool& content) {
    const auto send_to = [&](const File& file) {
        require(file != nullptr);
        content.pour_into([&](std::string_view bytes) { send(fileno(file.get()), bytes); });
    };
    if (stream_) {
        send_to(stream_);
        return;
    }
    const SignalsHeld held;
    make([&](const fs::path& draft) {
        send_to(File(std::fopen(draft.c_str(), "we"), close_file));
        return true;
    });
}

void OutputFile::make(const std::function<bool(const fs::path&)>& fill) {
    constexpr fs::perms owners = fs::perms::owner_read | fs::perms::owner_write;
    const bool is_new = !stream_ && !fs::exists(target_);
    const Draft draft(stream_ ? fs::temp_directory_path() : target_.parent_path(),
                      is_new ? kind_.mode_when_new | owners : owners);
    require(draft.file != nullptr);
    if (!fill(draft.path)) return;
    if (!stream_) {
        put_in_place(draft.path, fileno(draft.file.get()));
        return;
    }
    const File filled = open_file(draft.path, "rb");
    std::string chunk(longest_line, '\0');
    while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), filled.get()))
        send(fileno(stream_.get()), std::string_view(chunk).substr(0, size));
    require(std::ferror(filled.get()) == 0);
}

void OutputFile::send(int descriptor, std::string_view bytes) const {
    if (is_standard_output_) require(std::fflush(stdout) == 0);  // what was said before comes first
    while (!bytes.empty()) {
        // A write that waits for room in a pipe would outlast an interrupt.
        constexpr int a_second = 1000;
        pollfd room{.fd = descriptor, .events = POLLOUT, .revents = 0};
        if (poll(&room, 1, a_second) > 0) {
            const ssize_t sent = ::write(descriptor, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
            require(sent > 0);
            bytes.remove_prefix(static_cast<std::size_t>(sent));
        } else if (stop_.stop_requested()) {
            throw Stopped(fmt::format("stopped while nobody was reading {}, so its end is missing", name_));
        }
    }
}

void OutputFile::put_in_place(const fs::path& draft, int descriptor) const {
    require(fsync(descriptor) == 0);
    if (require_nothing_in_the_way()) {
        struct stat earlier{};
        require(stat(target_.c_str(), &earlier) == 0);
        // Only root may give a file away, but anybody may keep a group of their own.
        [[maybe_unused]] const bool is_kept = fchown(descriptor, earlier.st_uid, earlier.st_gid) == 0 ||
                                              fchown(descriptor, geteuid(), earlier.st_gid) == 0;
        require(fchmod(descriptor, earlier.st_mode & ALLPERMS) == 0);
    } else {
        require(File(std::fopen(target_.c_str(), "wx"), close_file) != nullptr);  // of two at once, one gets the name
    }
    require(std::rename(draft.c_str(), target_.c_str()) == 0);
    sync_folder(target_.parent_path());
}

void OutputFile::require(bool succeeded) const {
    if (!succeeded) throw Error(fmt::format("cannot write {}: {}", name_, system_reason()));
}

}  // namespace blackjack
