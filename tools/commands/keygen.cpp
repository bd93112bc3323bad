#include "blackjack/house_key.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/output.hpp"

namespace blackjack {

Status run_keygen(const Options& options) {
    const std::string key = hex_text(HouseKey::create(options.operands.front()).public_key());
    if (options.json) {
        say(R"({{"house":"{}"}})", key);
    } else {
        say("{}", key);
    }
    return Status::fine;
}

}  // namespace blackjack
