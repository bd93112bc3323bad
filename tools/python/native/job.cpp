#include "native/native.hpp"

namespace blackjack {

Watch Job::watch() {
    const auto note = [this](std::string_view doing, double share) {
        const std::scoped_lock lock(mutex_);
        doing_ = doing;
        share_ = share;
    };
    return {.stop = stop_.get_token(), .progress = note};
}

void Job::attend() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    std::unique_lock lock(mutex_);
    const std::pair latest(doing_, share_);
    lock.unlock();
    if (!on_progress_.is_none() && !latest.first.empty()) on_progress_(latest.first, latest.second);
}

void Job::wait_for(const std::function<bool()>& is_done_soon) {
    const auto is_done = [&] {
        const py::gil_scoped_release released;
        return is_done_soon();
    };
    try {
        while (!is_done()) attend();
    } catch (const py::error_already_set&) {
        stop_.request_stop();
        while (!is_done()) continue;
        throw;
    }
}

}  // namespace blackjack
