#include "blackjack/house_key.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/output.hpp"

namespace blackjack {

Status run_keygen(const Options& options) {
    const std::string& file = options.operands.front();
    if (file == "-") throw Error("a private key is written only to a file: name one");
    const std::string key = hex_text(HouseKey::create(file).public_key());
    if (options.json) {
        say(R"({{"house":"{}"}})", key);
    } else {
        say("{}", key);
    }
    return Status::fine;
}

}  // namespace blackjack
