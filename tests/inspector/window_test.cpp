// The real program under Xvfb. Its title says where the cursor is; clicks are placed for a window of 1280 by 720.
#include <cmath>
#include <csignal>
#include <cstdlib>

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

    void clicks(std::initializer_list<std::pair<int, int>> places, const std::string& then) const {
        for (const auto& [x, y] : places) display.click(x, y);
        shows(then);
    }

    Sandbox sandbox;
    Display display{sandbox};
};

constexpr const char* forty_rounds = "blackjack play --seed 42 --strategy dealer --rounds 40";

constexpr const char* forty_games =
    "for n in $(seq 40); do blackjack play --seed $n --strategy dealer --rounds 3; done\n";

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
    window.keys("Up v", "round 1, event 7 - VERIFIED: 1 game - player's view");
    window.keys("v Next", "all cards");
    window.answer("g", "2");
    window.shows("round 2, event 16");
    window.click(482, 522, "event 17");    // the next-event button
    window.click(590, 295, "event 13");    // the player's first card
    window.click(120, 251, "round 4,");    // the list of rounds
    window.click(1258, 676, "round 40,");  // the end of the timeline
    window.keys("End Left Left", "event 376");
    window.keys("space", "event 378");  // auto-play
    CHECK(window.display.quit_inspector().status == 0);
    CHECK(window.sandbox.output("ls -A") == "blackjack.db\nconfig\n");
}

TEST_CASE("the window searches and branches and saves a test that runs") {
    InspectorWindow window(forty_rounds);
    window.answer("slash", "round:9,30");
    window.shows("round 9,");
    window.keys("period", "round 30,");
    window.keys("Home Down s", "what if");
    window.keys("Escape", "event 7 - VERIFIED: 1 game - all cards");
    window.click(400, 480, "what if");  // the tile of the first action
    window.keys("Escape Down", "round 2,");
    window.answer("t", "saved.jsonl");
    REQUIRE(eventually([&] { return std::filesystem::exists(window.sandbox / "saved.jsonl"); }));
    CHECK_THAT(window.sandbox.output("blackjack regress saved.jsonl; head -n 1 saved.jsonl"),
               mentions("1 passed") && mentions(R"("round":2})"));
}

TEST_CASE("the window plays a recorded round from an empty folder by mouse alone") {
    InspectorWindow window("true", "", "Blackjack Inspector");
    window.clicks({{366, 447}, {1002, 498}}, "NOTHING TO VERIFY - playing");  // New game, Play
    window.clicks({{71, 692}, {183, 692}, {1186, 648}}, "round 1");           // 2, 5, Deal
    window.click(1181, 28, "stopped");
    window.click(560, 492, "playing");
    window.clicks({{1181, 28}, {410, 492}}, "round 1");  // Stop, Review
    CHECK(eventually([&] { return window.display.title().find("stopped") == std::string::npos; }));
    CHECK(window.display.quit_inspector().status == 0);
    CHECK_THAT(window.sandbox.output("blackjack verify; blackjack games; blackjack find bet:25"),
               mentions("Verified.") && mentions("by person") && mentions("bet 25"));
}

TEST_CASE("a double click acts on one thing only") {
    InspectorWindow window("blackjack play --rules casino --cards 'T 7 9 T  T 6 T T 9 9' --actions s");
    window.keys("ctrl+r Down Return", "playing");
    window.display.double_click(1186, 648);  // Deal, where Double is about to appear
    window.keys("v", "round 2, event 16 - VERIFIED: 1 game - playing, with a hint");
    window.keys("Escape Return", "round 2, event 16 - VERIFIED: 1 game - player's view");
    window.keys("ctrl+r s", "round 2, event 20");
    CHECK_THAT(window.sandbox.output("blackjack find --json round:2"), mentions(R"("actions":"s")"));
}

TEST_CASE("the window goes from mistake to mistake and drills them") {
    InspectorWindow window("blackjack play --rounds 3 --cards 'A 9 6 T  T 7 9 T  T 6 9 T' --actions sss");
    std::filesystem::remove_all(state_folder() / "blackjack/drills");
    window.keys("shift+m", "round 1, event 7");
    window.clicks({{183, 28}, {1002, 326}}, "question 1: soft 17 against 9");  // Drill, Start
    window.click(300, 648, "right");                                           // Hit
    window.keys("Return", "question 2");
    window.keys("Escape", "1 of 1 right");
    window.keys("Escape", "all cards");
}

TEST_CASE("the menu shows on half the screen and each of its rows can be clicked") {
    InspectorWindow window(forty_rounds);
    window.clicks({{1238, 28}, {720, 304}}, "player's view");
    window.keys("question v", "all cards");
    window.clicks({{1238, 28}, {630, 120}, {120, 207}}, "round ");  // beside it, which only closes it
    window.keys("question Escape plus End", "round 40, event 378 - VERIFIED: 1 game - all cards");
    CHECK(window.display.quit_inspector().status == 0);
    CHECK_THAT(window.sandbox.read("config/blackjack/inspector.conf"), mentions("events_per_second = 4"));
}

TEST_CASE("the window runs a folder of tests") {
    InspectorWindow window(std::string(forty_rounds) + R"sh(; mkdir logs; blackjack export > logs/good.jsonl
        sed '0,/"outcome":"lose"/s//"outcome":"win"/' logs/good.jsonl > logs/bug.jsonl)sh");
    window.answer("o", "logs/");
    window.shows("logs: bug.jsonl - 1 OF 2 TESTS FAILS - side by side");
    window.clicks({{150, 128}, {1234, 78}}, "good.jsonl: game 1");  // the second test, Open
    window.click(50, 60, "logs: good.jsonl");                       // All tests
}

TEST_CASE("the window has a class and a least size that follows the scale") {
    const Sandbox sandbox;
    Display display(sandbox);
    sandbox.output(display.on_display("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'"));
    display.start_inspector("--size 1280x720", "Blackjack Inspector");
    CHECK_THAT(sandbox.output(display.on_display("xprop -name 'Blackjack Inspector' WM_CLASS WM_NORMAL_HINTS")),
               mentions(R"("blackjack-inspector", "blackjack-inspector")") && mentions("minimum size: 2048 by 1152"));
}

TEST_CASE("the window plays several boxes by keyboard alone") {
    InspectorWindow window("true", "", "Blackjack Inspector");
    window.keys("ctrl+n Down Down Right Right Down Down Down Tab A n n Down Left Down 4 2 Return", "playing");
    window.keys("1 0 Right 2 5 Right 0 Return", "round 1, event 9");
    window.keys("n n s s Escape Return", "all cards");
    CHECK_THAT(window.sandbox.output("blackjack verify; blackjack games; blackjack replay"),
               mentions("casino, boxes=3") && mentions("'Ann'") && mentions("seed '42'") && mentions("1 round:") &&
                   mentions("10 on box 1, 25 on box 3"));
}

TEST_CASE("the window opens a tampered file and goes to its fault") {
    InspectorWindow window(
        std::string(forty_rounds) +
            "; echo hello > notes.txt; cp blackjack.db tampered.db\n"
            "sqlite3 tampered.db \"DROP TRIGGER events_no_update; UPDATE events SET card = 'AS' WHERE seq = 19\"",
        "notes.txt", "Blackjack Inspector");
    window.answer("o", "tamp");
    window.shows("tampered.db: game 1, round 40");
    window.shows("DAMAGE in round 2");
    window.click(660, 28, "round 2, event 19");
}

TEST_CASE("the window audits a file of games and finds a complaint in it") {
    InspectorWindow window(std::string(forty_games) +
                               "SOURCE_DATE_EPOCH=1699900200 blackjack play --cards 'T K 6 9' --actions s\n"
                               "sqlite3 blackjack.db '.dbconfig enable_trigger off' 'UPDATE events SET net = 7 WHERE "
                               "game = 14 AND round = 2 AND net IS NOT NULL'",
                           "", "game 41, in the list - DAMAGE in game 14 of 41 - 0 findings");
    window.keys("Next Up", "game 30, in the list");
    window.click(750, 77, "game 14, in the list");   // sorts by the check
    window.click(861, 585, "game 14, in the list");  // the foot of the scrollbar
    window.click(300, 568, "game 41, round 1");      // the last row
    window.keys("f", "game 14, round 2");
    window.answer("slash", "total:16 up:T time:18:25..18:35");
    window.shows("game 41, round 1, event 7");
    window.answer("ctrl+g", "game 7");
    window.shows("game 7, round 3");
    // Find, yesterday, stand, 16, 10, and Find again
    window.clicks({{1056, 28}, {470, 208}, {438, 284}, {773, 322}, {624, 360}, {1002, 489}},
                  "game 41, round 1, event 7");
    window.keys("Tab", "game 41");
    window.click(120, 145, "game 14, round 2");  // the first in the list of damage
    window.keys("e", "side by side");
    window.keys("Escape b", "game 14, in the list");
    window.answer("x", "15");
    window.shows("round 0, event 1 - DAMAGE in game 14 of 41 - side by side");
}

TEST_CASE("the window writes to a file only with leave and never when read-only") {
    InspectorWindow window(forty_rounds);
    const std::string before = window.sandbox.read("blackjack.db");
    window.keys("ctrl+n Return Return Escape Up", "round 39");
    CHECK((window.sandbox.read("blackjack.db") == before));
    window.keys("ctrl+n Return Down Return", "game 2, round 0");
    window.keys("Escape ctrl+n Return", "game 3, round 0");

    InspectorWindow reading(forty_rounds, "--read-only");
    reading.keys("ctrl+n Return Down Return Up", "game 1, round 39");
    CHECK(reading.display.quit_inspector().status == 0);
    CHECK((reading.sandbox.read("blackjack.db") == before));
}

TEST_CASE("letter keys work on a Russian layout") {
    InspectorWindow window(forty_rounds);
    window.sandbox.output(window.display.on_display("setxkbmap ru"));
    window.keys("Cyrillic_em", "player's view");  // where V is
    window.keys("Cyrillic_i", "in the list");     // B
    window.keys("ctrl+Cyrillic_ve", "demo");      // Ctrl+D
}

TEST_CASE("the window is still drawn after its fonts are made anew") {
    InspectorWindow window(forty_rounds);
    window.keys("ctrl+minus slash Cyrillic_zhe Escape Up", "round 39");
    const auto picture_size = [&] {
        return std::stoi(window.sandbox.output(window.display.on_display("xwd -root | gzip -1 | wc -c")));
    };
    const int drawn = picture_size();
    CHECK(window.display.quit_inspector().status == 0);
    CHECK(drawn > picture_size() + 30'000);
}

TEST_CASE("names are drawn in any script that a font has and a font that cannot be read is passed over") {
    const Sandbox sandbox;
    const Display display(sandbox);
    sandbox.output(std::string(forty_rounds) + "; cp blackjack.db 対局.db; cp blackjack.db 練習.db; mkdir fonts\n" +
                   python_with("fontTools") + R"( "$ROOT/tests/scripts/variable_font.py" fonts/Variable.otf)");
    sandbox.write("fonts.conf",
                  fmt::format("<fontconfig><dir>{0}/fonts</dir><cachedir>{0}/cache</cachedir></fontconfig>",
                              sandbox.path().string()));
    const auto picture = [&](const std::string& file) {
        sandbox.output(display.on_display(
            "FONTCONFIG_FILE=$PWD/fonts.conf blackjack-inspector --size 1280x720 --screenshot shot.png " + file));
        return Picture(sandbox / "shot.png");
    };
    const auto add_font = [&](const std::string& pattern) {
        sandbox.output(fmt::format(R"sh(ln -s "$(fc-match -f '%{{file}}' '{}')" fonts; rm -r cache)sh", pattern));
    };
    CHECK(picture("対局.db").pixels_unlike(picture("練習.db")) > 50);

    add_font("DejaVu Sans");
    const Picture spelt_out = picture("対局.db");
    CHECK(spelt_out.pixels_unlike(picture("練習.db")) > 50);
    add_font(":charset=5bfe");
    const Picture drawn = picture("対局.db");
    CHECK(drawn.pixels_unlike(spelt_out) > 50);
    CHECK(drawn.pixels_unlike(picture("練習.db")) > 50);
}

TEST_CASE("the window closes in good order on a signal") {
    const Sandbox sandbox;
    Display display(sandbox);
    Process& inspector = display.start_inspector("", "Blackjack Inspector");
    display.xdotool("key ctrl+n Return");
    REQUIRE_THAT(display.title_with("playing"), mentions("playing"));
    inspector.signal(SIGTERM);
    CHECK(inspector.wait().status == 0);
    CHECK(sandbox.output("ls blackjack.db*") == "blackjack.db\n");
}

TEST_CASE("the list of games grows with no key pressed") {
    const InspectorWindow window(std::string(forty_rounds) + "; " + forty_rounds);
    window.sandbox.output(forty_rounds);
    window.shows("game 3, in the list - VERIFIED: all 3 games");
}

TEST_CASE("the window follows a game live") {
    const InspectorWindow window("blackjack play --seed 42 --actions h", "--follow");
    window.sandbox.output("blackjack play --resume --rounds 2 --actions hs");
    window.shows("round 2, event 21 - VERIFIED: 1 game - all cards, live");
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
