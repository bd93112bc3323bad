// One start costs the JSON library as much as ten rounds cost to read, and a file's thousands of games mostly differ
// only in seed and time. So the text around those two is remembered. A fair game's signatures cost more than its start,
// which is written out each time.
#include "store/format/setup_text.hpp"

#include <algorithm>
#include <deque>

#include "blackjack/error.hpp"
#include "engine/rules/decide.hpp"
#include "engine/text/time.hpp"
#include "store/record/event_json.hpp"
#include "store/format/event_parser.hpp"

namespace blackjack {
namespace {

struct AroundTheSeed {
    /// From the text for an empty seed.
    explicit AroundTheSeed(const std::string& text) {
        constexpr std::string_view key = R"("seed":)";
        const std::size_t value = text.find(key) + key.size();
        before = text.substr(0, value);
        after = text.substr(value + write_canonical(std::string()).size());
    }

    std::string with(const std::string& seed) const { return before + write_canonical(seed) + after; }

    /// Only a seed that needs no escapes.
    std::optional<std::string_view> seed_in(std::string_view text) const {
        if (text.size() < before.size() + after.size() + 2 || !text.starts_with(before) || !text.ends_with(after))
            return std::nullopt;
        const std::string_view quoted = text.substr(before.size(), text.size() - before.size() - after.size());
        const std::string_view seed = quoted.substr(1, quoted.size() - 2);
        const auto needs_escape = [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; };
        if (quoted.front() != '"' || quoted.back() != '"' || std::ranges::any_of(seed, needs_escape))
            return std::nullopt;
        return seed;
    }

    std::string before;
    std::string after;
};

struct KnownSetup {
    Setup without_seed;
    AroundTheSeed setup_text;
    AroundTheSeed game_start_text;  ///< As event 1, at the start of 1970.
    bool has_been_parsed = false;
};

std::deque<KnownSetup>& known_setups() {
    thread_local std::deque<KnownSetup> recent;
    return recent;
}

KnownSetup& known(Setup setup) {
    constexpr std::size_t most_kept = 16;
    setup.seed.clear();
    auto& recent = known_setups();
    if (const auto found = std::ranges::find(recent, setup, &KnownSetup::without_seed); found != recent.end())
        return *found;
    if (recent.size() == most_kept) recent.pop_back();
    const Event start{.seq = 1, .at = Timestamp{}, .setup = std::make_shared<const Setup>(setup)};
    recent.push_front({setup, AroundTheSeed(write_canonical(setup)), AroundTheSeed(write_canonical(start))});
    return recent.front();
}

}  // namespace

std::string canonical_setup(const Setup& setup) {
    return setup.house ? write_canonical(setup) : known(setup).setup_text.with(setup.seed);
}

std::string canonical_game_start(const Event& event) {
    if (event.setup->house || event != Event{.seq = 1, .at = event.at.value_or(Timestamp{}), .setup = event.setup})
        return write_canonical(event);
    static const std::string placeholder = time_text(Timestamp{});
    std::string text = known(*event.setup).game_start_text.with(event.setup->seed);
    return text.replace(text.find(placeholder), placeholder.size(), time_text(*event.at));
}

std::shared_ptr<const Setup> parse_canonical_setup(std::string_view text) {
    for (const KnownSetup& each : known_setups()) {
        const auto seed = each.has_been_parsed ? each.setup_text.seed_in(text) : std::nullopt;
        if (!seed || !is_valid_seed(*seed)) continue;
        auto setup = std::make_shared<Setup>(each.without_seed);
        setup->seed = *seed;
        return setup;
    }
    auto setup = parse_setup(text);
    if (canonical_setup(*setup) != text) throw Damage("'setup' is not in canonical form");
    if (!setup->house) known(*setup).has_been_parsed = true;
    return setup;
}

}  // namespace blackjack
