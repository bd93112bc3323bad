// Boost.Asio, for this folder's sources alone: it is slow to compile.
#pragma once

#include <utility>  // Boost 1.74 uses it without including it

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/http/loop.hpp"

namespace blackjack::server {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using Failure = boost::system::error_code;

struct Loop::Context {
    asio::io_context io{1};
};

}  // namespace blackjack::server
