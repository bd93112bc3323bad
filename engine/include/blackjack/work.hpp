// How far long work has come, for a front end that wants to show it.
#pragma once

#include <string_view>

namespace blackjack {

using ProgressListener = void (*)(std::string_view doing, double share);

/// From now on it is called by whichever threads are at work. At first nobody listens.
void listen_to_progress(ProgressListener listener);

/// `doing` is such as "reading the log", and `share` runs from 0 to 1. It costs about as much as reading a clock.
void report_progress(std::string_view doing, double share);

template <typename Count>
void report_progress(std::string_view doing, Count done, Count all) {
    report_progress(doing, static_cast<double>(done) / static_cast<double>(all));
}

}  // namespace blackjack
