#include "model/write_watch.hpp"

#include <array>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

namespace blackjack::inspector {

WriteWatch::WriteWatch(const std::filesystem::path& database, Wake wake)
    : wake_(std::move(wake)), inotify_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {
    std::error_code is_a_pipe;
    file_ = std::filesystem::canonical(database, is_a_pipe);
    // It is the folder that is watched, since the -wal comes and goes.
    if (stop_ >= 0 && inotify_add_watch(inotify_, file_.parent_path().c_str(), IN_MODIFY) >= 0)
        thread_ = std::jthread(std::bind_front(&WriteWatch::listen, this));
}

WriteWatch::~WriteWatch() {
    thread_.request_stop();
    eventfd_write(stop_, 1);
    thread_ = {};
    close(stop_);
    close(inotify_);
}

bool WriteWatch::hears_write(std::chrono::milliseconds patience) const {
    std::array<pollfd, 2> waiting{{{inotify_, POLLIN, 0}, {stop_, POLLIN, 0}}};
    poll(waiting.data(), waiting.size(), static_cast<int>(patience.count()));
    if (waiting.front().revents == 0) return false;
    std::array<char, 16'384> events{};
    const ssize_t size = read(inotify_, events.data(), events.size());
    // Each event ends in its file's name, and that of the -wal begins with the database's.
    return size > 0 &&
           std::string_view(events.data(), static_cast<std::size_t>(size)).find(file_.filename().native()) !=
               std::string_view::npos;
}

void WriteWatch::listen(const std::stop_token& stop) {
    using namespace std::chrono_literals;
    // A commit can be read only once it is synced, of which no event tells. So each write is told again a while later.
    constexpr auto time_to_sync = 2s;
    std::optional<std::chrono::steady_clock::time_point> tell_again_at;
    while (!stop.stop_requested()) {
        const bool was_written = hears_write(tell_again_at ? 100ms : -1ms);
        const auto moment = std::chrono::steady_clock::now();
        if (!was_written && (!tell_again_at || moment < *tell_again_at)) continue;
        tell_again_at = was_written ? std::optional(moment + time_to_sync) : std::nullopt;
        if (!has_news_.exchange(true)) wake_();
    }
}

}  // namespace blackjack::inspector
