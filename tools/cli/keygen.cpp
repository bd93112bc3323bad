#include <blackjack/recorder.hpp>

#include "cli/commands.hpp"

namespace blackjack {

Status run_keygen(const Flags& flags) {
    const std::string key = hex_text(HouseKey::create(flags.operands.front()).public_key());
    say("{}", flags.json ? Json::object({{"house", key}}).text() : key);
    return Status::fine;
}

}  // namespace blackjack
