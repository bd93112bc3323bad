#include "model/click_clock.hpp"

#include "tests/support/catch.hpp"

namespace blackjack::test {
namespace {

using inspector::ClickClock;

ClickClock::Time at(int milliseconds) { return ClickClock::Time(std::chrono::milliseconds(milliseconds)); }

TEST_CASE("a double click is told from two clicks however long the window is busy") {
    ClickClock clicks;
    clicks.move({100, 100});
    REQUIRE_FALSE(clicks.press(at(1000)));
    clicks.forwarded_release();

    SECTION("after a short pause") {
        clicks.finish_work(at(1000), at(1020));
        CHECK(clicks.press(at(1150)));
    }
    SECTION("after a long pause") {
        clicks.finish_work(at(1000), at(1020));
        CHECK_FALSE(clicks.press(at(1600)));
    }
    SECTION("somewhere else") {
        clicks.finish_work(at(1000), at(1020));
        clicks.move({120, 100});
        CHECK_FALSE(clicks.press(at(1150)));
    }
    SECTION("when the first click is slow to act on") {
        clicks.finish_work(at(1000), at(3000));
        CHECK(clicks.press(at(3001)));
    }
    SECTION("when a later frame is slow") {
        clicks.finish_work(at(1000), at(1020));
        clicks.finish_work(at(1020), at(3000));
        CHECK(clicks.press(at(3001)));
    }
    SECTION("when the window has listened since a slow frame") {
        clicks.finish_work(at(1000), at(1020));
        clicks.finish_work(at(1020), at(3000));
        clicks.finish_work(at(3000), at(3020));
        CHECK_FALSE(clicks.press(at(3021)));
    }
}

}  // namespace
}  // namespace blackjack::test
