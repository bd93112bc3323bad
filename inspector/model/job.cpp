#include "inspector/model/job.hpp"

namespace blackjack::inspector {

Worker::Worker(Wake wake) : wake_(std::move(wake)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Worker::post(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    posted_.notify_one();
}

void Worker::post_instead(Task task) {
    const std::scoped_lock lock(mutex_);
    tasks_ = {std::move(task)};
    posted_.notify_one();
}

bool Worker::busy() const {
    const std::scoped_lock lock(mutex_);
    return running_ || !tasks_.empty();
}

std::optional<std::string> Worker::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

bool Worker::keep_going() {
    const auto moment = std::chrono::steady_clock::now();
    if (moment - last_wake_ > std::chrono::milliseconds(250)) {
        last_wake_ = moment;
        wake_();
    }
    return !stop_.stop_requested();
}

void Worker::run(const std::stop_token& stop) {
    stop_ = stop;
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        running_ = true;
        lock.unlock();
        std::optional<std::string> thrown;
        try {
            task();
        } catch (const std::exception& error) {
            thrown = error.what();
        }
        lock.lock();
        if (thrown) failure_ = thrown;
        running_ = false;
        wake_();
    }
}

}  // namespace blackjack::inspector
