
#include "model/job.hpp"

namespace blackjack::inspector {

Job::Job(Wake wake) : wake_(std::move(wake)), watch_{stop_.get_token()} {
    watch_.progress = [this](std::string_view /*doing*/, double share) {
        progress_ = share;
        const auto moment = std::chrono::steady_clock::now();
        if (moment - last_wake_.load() < std::chrono::milliseconds(250)) return;
        last_wake_ = moment;
        wake_();
    };
}

void Job::post(std::function<void(const Watch&)> task) {
    thread_.run([this, number = ++posted_, own = std::move(task)] {
        if (number != posted_) return;
        progress_ = 0;
        try {
            own(watch_);
        } catch (const std::exception& error) {
            failure_.with([&](std::optional<std::string>& failure) { failure = error.what(); });
        }
        done_ = number;
        wake_();
    });
}

}  // namespace blackjack::inspector
