// The one rule for files that we are asked to write. Pipes and devices here are the tests' own.
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/json.hpp"

namespace blackjack::test {
namespace {

/// One case, which fails.
const std::string conform = R"(blackjack conform "$ROOT/tests/logs/casino-surrender.jsonl" )";
const std::string wrong_program = R"( -- sed -u 's/.*/{"net":1}/')";

struct Output {
    std::string command;  ///< With @ for the file.
    std::string start;    ///< Of what it writes.
    bool replaces_its_kind = true;
};

/// Every command that writes a file by name, in a folder that has a game.
class Writers {
public:
    Writers() {
        sandbox.output("blackjack play --seed 1 --strategy dealer --rounds 3");
        if (sandbox.run("command -v blackjack-inspector").status != 0) return;
        display_.emplace(sandbox);
        all.push_back({display_->on_display("blackjack-inspector --size 1024x576 --screenshot @"), "\x89PNG"});
    }

    Result write(const Output& output, const std::string& file) const {
        std::string command = output.command;
        return sandbox.run(command.replace(command.find('@'), 1, file));
    }

    Sandbox sandbox;
    std::vector<Output> all{{conform + "--junit @" + wrong_program + " > said", "<?xml"},
                            {"blackjack backup @", "SQLite format 3"},
                            {"blackjack keygen @", "-----BEGIN PRIVATE KEY", false}};

private:
    std::optional<Display> display_;
};

}  // namespace

TEST_CASE("no output replaces a file of another kind") {
    const Writers writers;
    writers.sandbox.output(
        "blackjack keygen house.pem; chmod 400 house.pem; blackjack play --strategy dealer --db other.db\n"
        "blackjack export > game.jsonl; echo '<?xml version=\"1.0\"?><project><testsuite/></project>' > pom.xml\n"
        "ln -s house.pem link; ln -s loop loop; mkdir folder; touch said");
    const std::string survey = "ls -lAi --full-time -I said; cat *.db house.pem game.jsonl pom.xml | sha256sum";
    const std::string before = writers.sandbox.output(survey);
    for (const Output& output : writers.all) {
        for (const char* file : {"blackjack.db", "other.db", "house.pem", "game.jsonl", "pom.xml", "link", "loop",
                                 "folder", "blackjack.db-wal", "missing/file", "''"}) {
            INFO(output.command << " on " << file);
            const Result result = writers.write(output, file);
            CHECK(result.status == 2);
            CHECK_THAT(result.err, mentions(file) || mentions("is empty"));
        }
    }
    CHECK(writers.sandbox.run("blackjack conform --junit house.pem -- nosuchprog").status == 2);
    CHECK(writers.sandbox.output(survey) == before);
}

TEST_CASE("an output replaces a file of its own kind and keeps its mode and any link to it") {
    const Writers writers;
    for (const Output& output : writers.all) {
        INFO(output.command);
        writers.sandbox.output("rm -f out link; ln -s out link");
        CHECK(writers.write(output, output.replaces_its_kind ? "link" : "out").err.empty());
        const std::string inode = writers.sandbox.output("chmod 640 out; stat -c %i out");
        CHECK(writers.write(output, "link").err.empty() == output.replaces_its_kind);
        CHECK((writers.sandbox.output("stat -c %i out") != inode) == output.replaces_its_kind);
        CHECK(writers.sandbox.read("out").starts_with(output.start));
        CHECK(writers.sandbox.output("stat -c '%a %F' out link") == "640 regular file\n777 symbolic link\n");
    }
    CHECK_THAT(writers.sandbox.output("ls -A"), !mentions(".blackjack-"));
    writers.sandbox.write("theirs.xml", "<?xml version='1.0'?>\n<!-- a > b -->\n<testsuite/>");
    CHECK(writers.write(writers.all.front(), "theirs.xml").status == 1);
}

TEST_CASE("an output is written into a pipe or a device") {
    const Writers writers;
    writers.sandbox.output("mkfifo pipe");
    for (const Output& output : writers.all) {
        INFO(output.command);
        Process reader("exec cat pipe", writers.sandbox.path());
        Process writer(std::string(output.command).replace(output.command.find('@'), 1, "pipe"),
                       writers.sandbox.path());
        CHECK(reader.read_to_end().starts_with(output.start));
        CHECK(writer.wait().status < 2);
        CHECK(std::filesystem::is_fifo(writers.sandbox / "pipe"));
    }

    // A terminal is a device that anybody can make.
    Process terminal("tty; read -r", writers.sandbox.path(), Wiring::terminal);
    const std::string device = terminal.read_until("\r");
    CHECK(writers.write(writers.all.front(), device.substr(0, device.size() - 1)).status == 1);
    terminal.read_until("</testsuites>");
}

TEST_CASE("an output that names standard output is added to it") {
    const Sandbox sandbox;
    sandbox.run("ln -s /proc/self/fd/1 stdout; echo before > all; " + conform + "--junit stdout" + wrong_program +
                " >> all");
    CHECK(sandbox.read("all").starts_with("before\n"));
    CHECK_THAT(sandbox.read("all"), mentions("1 failed\n<?xml"));
    CHECK_THAT(sandbox.run(conform + "--junit -" + wrong_program).out, mentions("</testsuites>"));
    for (const std::string name : {"-", "stdout"}) {
        const Result key = sandbox.run("blackjack keygen " + name);
        CHECK(key.status == 2);
        CHECK(key.out.empty());
    }
}

TEST_CASE("an output that cannot be written whole leaves the earlier one") {
    const Sandbox sandbox;
    sandbox.output(
        "blackjack play --strategy dealer; blackjack backup copy.db; cp copy.db kept.db\n"
        "blackjack play --strategy dealer --rounds 500; blackjack export > game.jsonl\n"
        R"(sed -i 's/"stand_on":17/"stand_on":16/' game.jsonl; cp game.jsonl kept.jsonl)");
    for (const std::string command : {"backup copy.db", "regress --update game.jsonl"}) {
        const Result result = sandbox.run("ulimit -f 50; blackjack " + command);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, mentions("cannot write"));
    }
    CHECK_THAT(sandbox.output("cmp copy.db kept.db; cmp game.jsonl kept.jsonl; ls -A"), !mentions(".blackjack-"));
}

TEST_CASE("a saved case that was edited stays and the new one is saved beside it") {
    const Sandbox sandbox;
    const auto saved = [&] {
        return Json::parse(sandbox.run(conform + "--json --save cases" + wrong_program).out)["groups"][0]["saved"];
    };
    CHECK(saved() == "cases/case-1.jsonl");
    CHECK(saved() == "cases/case-1.jsonl");
    const std::string original = sandbox.read("cases/case-1.jsonl");
    sandbox.write("cases/case-1.jsonl", original + "# mine\n");
    CHECK(saved() == "cases/case-1-2.jsonl");
    CHECK(saved() == "cases/case-1-2.jsonl");
    CHECK(sandbox.read("cases/case-1.jsonl") == original + "# mine\n");
    CHECK(sandbox.read("cases/case-1-2.jsonl") == original);
}

TEST_CASE("the version and the help do not pass over a full disk") {
    const Sandbox sandbox;
    const bool has_inspector = sandbox.run("command -v blackjack-inspector").status == 0;
    for (const std::string call : {"blackjack --version", "blackjack --help", "blackjack play --help",
                                   "blackjack-inspector --version", "blackjack-inspector --help"}) {
        if (call.starts_with("blackjack-") && !has_inspector) continue;
        CHECK_THAT(sandbox.output("(trap '' XFSZ; ulimit -f 0; " + call + " 2>&1 > out || echo status $?) | cat"),
                   mentions("cannot write") && mentions("status 2"));
    }
}

TEST_CASE("a fixed sentence is printed as it is written") {
    const Sandbox sandbox;
    sandbox.output("blackjack play --seed 42 --rounds 2 --actions hhs");
    CHECK(sandbox.output("blackjack diff 1 1") == "The same, event for event (times and seals aside).\n");
    CHECK_THAT(sandbox.output("blackjack chart"), mentions("\n\nH hit, S stand"));
    CHECK_THAT(sandbox.output("echo help | blackjack play --rules casino --bet ask"), mentions("1 or 11.\n    h  hit"));
    CHECK_THAT(sandbox.output("blackjack stats --game 1"), !mentions("\""));
}

}  // namespace blackjack::test
