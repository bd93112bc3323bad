// The real program under Xvfb. Its title says where the cursor is; clicks are placed for a window of 1280 by 720.
#include <csignal>

#include <fmt/format.h>
#include <png.h>

#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"

namespace blackjack::test {
namespace {

class InspectorWindow {
public:
    explicit InspectorWindow(const std::string& making, const std::string& arguments = "",
                             const std::string& first_title = "VERIFIED") {
        sandbox.output(making);
        display.start_inspector("--size 1280x720 " + arguments, first_title);
    }

    void shows(const std::string& title) const { REQUIRE_THAT(display.title_with(title), mentions(title)); }
    void keys(const std::string& names, const std::string& then) const {
        display.xdotool("key " + names);
        shows(then);
    }
    void answer(const std::string& key, const std::string& text) const {
        display.xdotool(fmt::format("key {}; xdotool type '{}'; xdotool key Return", key, text));
    }
    void click(int x, int y, const std::string& then) const {
        display.click(x, y);
        shows(then);
    }

    Sandbox sandbox;
    Display display{sandbox};
};

constexpr const char* forty_rounds = "blackjack play --seed 42 --strategy dealer --rounds 40";

struct Picture {
    png_uint_32 width = 0;
    png_uint_32 height = 0;
    std::vector<unsigned char> grey;

    explicit Picture(const std::filesystem::path& file) {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        REQUIRE(png_image_begin_read_from_file(&image, file.c_str()) != 0);
        image.format = PNG_FORMAT_GRAY;
        width = image.width;
        height = image.height;
        grey.resize(std::size_t{width} * height);
        REQUIRE(png_image_finish_read(&image, nullptr, grey.data(), 0, nullptr) != 0);
    }

    int pixels_unlike(const Picture& other) const {
        int count = 0;
        for (std::size_t pixel = 0; pixel < grey.size(); ++pixel)
            count += std::abs(grey[pixel] - other.grey.at(pixel)) > 8 ? 1 : 0;
        return count;
    }
};

}  // namespace

TEST_CASE("without a display the inspector says so and points to replay") {
    const Sandbox sandbox;
    const Result result = sandbox.run("env -u DISPLAY -u WAYLAND_DISPLAY blackjack-inspector");
    CHECK(result.status == 2);
    CHECK_THAT(result.err, mentions("no display") && mentions("blackjack replay"));
}

TEST_CASE("the window steps by keys and by clicks") {
    InspectorWindow window(forty_rounds, "--round 2");
    window.shows("round 2, event 16");
    window.keys("Right Right Right Left", "event 18");
    window.keys("Up v", "round 1, event 7 - VERIFIED - player's view");
    window.keys("v Next", "all cards");
    window.answer("g", "2");
    window.shows("round 2, event 16");
    window.click(414, 528, "event 17");    // the next-event button
    window.click(562, 315, "event 13");    // the player's first card
    window.click(120, 200, "round 4,");    // the list of rounds
    window.click(1258, 676, "round 40,");  // the end of the timeline
    window.keys("End Left Left", "event 376");
    window.keys("space", "event 378");  // auto-play
    CHECK(window.display.quit_inspector().status == 0);
    CHECK(window.sandbox.output("ls -A") == "blackjack.db\n");
}

TEST_CASE("the window searches and branches and saves a test that runs") {
    InspectorWindow window(forty_rounds);
    window.answer("slash", "round:9,30");
    window.shows("round 9,");
    window.keys("period", "round 30,");
    window.keys("Home Down s", "what if");
    window.keys("Escape", "event 7 - VERIFIED - all cards");
    window.click(400, 480, "what if");  // the tile of the first action
    window.keys("Escape Down", "round 2,");
    window.answer("t", "saved.jsonl");
    REQUIRE(eventually([&] { return std::filesystem::exists(window.sandbox / "saved.jsonl"); }));
    CHECK_THAT(window.sandbox.output("blackjack regress saved.jsonl; head -n 1 saved.jsonl"),
               mentions("1 passed") && mentions(R"("round":2})"));
}

TEST_CASE("the window plays a recorded round from an empty folder") {
    InspectorWindow window("true", "", "Blackjack Inspector");
    window.answer("ctrl+n", "42");
    window.shows("NOTHING TO VERIFY - playing");
    window.click(600, 480, "round 1, event 7");  // Deal
    window.click(400, 480, "event 8");           // Hit
    window.keys("s", "round 1, event 13 - VERIFIED");
    window.keys("Escape plus", "all cards");
    CHECK(window.display.quit_inspector().status == 0);
    CHECK_THAT(window.sandbox.output("blackjack verify; blackjack games"),
               mentions("Verified.") && mentions("by person"));
    CHECK_THAT(window.sandbox.read("config/blackjack/inspector.conf"), mentions("events_per_second = 4"));
}

TEST_CASE("the window opens a tampered file and goes to its fault") {
    InspectorWindow window(
        std::string(forty_rounds) +
            "; echo hello > notes.txt; cp blackjack.db tampered.db\n"
            "sqlite3 tampered.db \"DROP TRIGGER events_no_update; UPDATE events SET card = 'AS' WHERE seq = 19\"",
        "notes.txt", "Blackjack Inspector");
    window.answer("o", "tamp");
    window.shows("tampered.db: game 1, round 40");
    window.shows("FAULT in round 2");
    window.click(930, 29, "round 2, event 19");
}

TEST_CASE("the window closes in good order on a signal") {
    const Sandbox sandbox;
    Display display(sandbox);
    Process& inspector = display.start_inspector("", "Blackjack Inspector");
    display.xdotool("key ctrl+n; xdotool type 42; xdotool key Return");
    REQUIRE_THAT(display.title_with("playing"), mentions("playing"));
    inspector.signal(SIGTERM);
    CHECK(inspector.wait().status == 0);
    CHECK(sandbox.output("ls blackjack.db*") == "blackjack.db\n");
}

TEST_CASE("the window follows a game live") {
    const InspectorWindow window("blackjack play --seed 42 --actions h", "--follow");
    window.sandbox.output("blackjack play --resume --rounds 2 --actions hs");
    window.shows("round 2, event 21 - VERIFIED - all cards, live");
}

TEST_CASE("a screenshot is a picture of the state at the cursor") {
    const Sandbox sandbox;
    const Display display(sandbox);
    sandbox.output(forty_rounds);
    const auto picture = [&](const std::string& arguments) {
        sandbox.output(display.on_display("blackjack-inspector --screenshot shot.png " + arguments));
        return Picture(sandbox / "shot.png");
    };
    const Picture first = picture("--size 1280x720 --event 8");
    CHECK(first.width == 1280);
    CHECK(first.height == 720);
    // Under ImGui 1.92 a pixel or two at the edge of a letter can differ from run to run.
    CHECK(first.pixels_unlike(picture("--size 1280x720 --event 8")) < 50);
    CHECK(first.pixels_unlike(picture("--size 1280x720 --event 9")) > 5000);  // one more card
    CHECK(sandbox.run(display.on_display("blackjack-inspector --screenshot shot.png --round 41")).status == 2);
}

}  // namespace blackjack::test
