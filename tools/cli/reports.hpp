#pragma once

#include "blackjack/record.hpp"
#include <blackjack/json.hpp>

namespace blackjack {

inline void add_receipt(Json& object, const Receipt& receipt) {
    object["receipt"] = receipt_text(receipt);
    if (receipt.signature) object["signed_receipt"] = signed_receipt_text(receipt);
}

}  // namespace blackjack
