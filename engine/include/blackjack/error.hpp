// What the libraries throw. Every message names the cause and is fit to show to a person.
#pragma once

#include <stdexcept>

namespace blackjack {

/// The call or its input was unusable. Nothing was changed.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A record in a known format holds something unknown or impossible.
class Damage : public Error {
public:
    using Error::Error;
};

}  // namespace blackjack
