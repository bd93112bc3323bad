#include "server/store.hpp"

#include <blackjack/system.hpp>
#include <fmt/format.h>

namespace blackjack::server {
namespace {

constexpr std::uintmax_t most_bytes_kept_free = 100'000'000;

}  // namespace

Store::Store(Loop& loop, Journal& journal, std::filesystem::path file, Database to_write, const Watch& watch)
    : journal_(journal),
      file_(std::move(file)),
      to_write_(std::move(to_write)),
      games_(Database::open_to_read(file_, watch)),
      reader_(loop) {
    // Whoever first needs what this could not read is told why.
    read({}, [](ServedGames& games) { games.catch_up(); }, [](std::future<void> /*done*/) {});
}

std::uintmax_t Store::free_bytes() const {
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::space(file_, unknown).available;
    return unknown ? 0 : bytes;
}

std::optional<Response> Store::lack_of_room() {
    std::error_code failure;
    const std::filesystem::space_info disk = std::filesystem::space(file_, failure);
    if (failure || disk.available >= std::min(disk.capacity / 10, most_bytes_kept_free)) return std::nullopt;
    journal_.warn(fmt::format("the disk of {} is nearly full, so no game or round is started", display_name(file_)));
    return busy("the house's disk is nearly full, so no game or round is started", std::chrono::seconds(5));
}

std::optional<Response> Store::trouble() {
    return last_write_failed_ ? busy("the house's last write failed") : lack_of_room();
}

Response Store::failed_to_read(const Error& cause) {
    journal_.warn(cause.what());
    return busy("the house cannot read its record just now");
}

Response Store::failed_to_write(const Error& cause) {
    journal_.warn(cause.what());
    last_write_failed_ = true;
    return busy("the house cannot write its record just now: send the same again");
}

}  // namespace blackjack::server
