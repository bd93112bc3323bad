#include "tests/support/games.hpp"

#include <cstdlib>

#include <blackjack/files.hpp>
#include <blackjack/notation.hpp>

#include "engine/game/replay.hpp"
#include "store/record/sources.hpp"

namespace blackjack::test {
namespace {

Recorder with_random_play(Recorder recorder, int rounds) {
    std::mt19937_64 random(test_seed());
    for (int round = 0; round < rounds; ++round) {
        StartRound bets =
            recorder.state().rules().boxes > 1 ? random_bets(recorder.state().rules(), random) : StartRound{};
        if (recorder.state().is_fair()) bets.client_seed = "Seed " + std::to_string(round / 10);
        recorder.stage(bets);
        while (recorder.state().table.open) recorder.stage(random_action(recorder.state(), random));
    }
    recorder.commit();
    return recorder;
}

}  // namespace
namespace {

std::int64_t setting(const char* variable) {
    const char* const text = std::getenv(variable);
    return text == nullptr ? 1 : parse_integer(text).value();
}

}  // namespace

std::uint64_t test_seed() { return static_cast<std::uint64_t>(setting("BLACKJACK_TEST_SEED")); }
int effort() { return static_cast<int>(setting("BLACKJACK_TEST_EFFORT")); }

Rules rules_of(std::string_view text) {
    const auto words = split(text, " ");
    const std::vector<std::string> changes(words.begin() + 1, words.end());
    return choose_rules(std::string(words.front()), changes);
}

Played::Played(const Setup& setup) { play(StartGame{setup}); }

Played::Played(std::string_view rules, std::string_view cards, std::string_view actions)
    : Played(Setup{"test", rules_of(rules), pick_cards(parse_cards(cards), rules_of(rules).decks)}) {
    play(StartRound{});
    for (const Action action : parse_actions(actions)) play(action);
}

Played& Played::play(const Command& command) {
    const Decision decision = decide(state, command);
    if (const auto* refusal = std::get_if<Refusal>(&decision)) throw Refused(*refusal);
    for (const Event& event : std::get<std::vector<Event>>(decision)) {
        state = evolve(state, event);
        events.push_back(event);
    }
    return *this;
}

Played& Played::play_randomly(int rounds, std::mt19937_64& random) {
    for (int round = 0; round < rounds && !ending_of(state); ++round) {
        play(random_move(state, random));
        while (state.table.open) play(random_action(state, random));
    }
    return *this;
}

std::string Played::kinds() const {
    std::string text;
    for (const Event& event : events) text.append(text.empty() ? "" : " ").append(name(event.kind));
    return text;
}

StartRound random_bets(const Rules& rules, std::mt19937_64& random) {
    if (!rules.betting) return {};
    StartRound command{.stakes = std::vector<Money>(static_cast<std::size_t>(rules.boxes))};
    for (int bets = 0; bets < rules.boxes; ++bets)
        command.stakes[random() % command.stakes.size()] = one_chip * (1 + static_cast<std::int64_t>(random() % 50));
    return command;
}

Action random_action(const State& state, std::mt19937_64& random) {
    const auto legal = to_list(player_view(state).legal);
    return legal.at(random() % legal.size());
}

std::string ranks(const Hand& hand) {
    return cards_text(hand, [](Card card) { return std::string(name(card).substr(0, 1)); });
}

Recorder record_game(const Database& database, std::string_view rules, int rounds, const std::string& seed) {
    return with_random_play(Recorder::start(database, {{seed, rules_of(rules)}}), rounds);
}

Recorder record_fair_game(const Database& database, const HouseKey& key, std::string_view rules, int rounds) {
    return with_random_play(Recorder::start(database, {{"", rules_of(rules)}}, key), rounds);
}

HouseKey example_key(const Sandbox& sandbox) {
    sandbox.output(write_example_key);
    return HouseKey::read(sandbox / "house.pem");
}

const SigningKey& example_player() {
    static const SigningKey key =
        SigningKey::from_pem(Sandbox().output(replace_all(write_example_key, "{0..31}", "{32..63}") + "cat house.pem"));
    return key;
}

Command random_move(const State& state, std::mt19937_64& random) {
    if (state.table.open) return random_action(state, random);
    return StartRound{cut_to_limits(state, random_bets(state.rules(), random).stakes)};
}

Command with_client_seed(Command move, const std::string& client_seed) {
    if (const auto* action = std::get_if<Action>(&move)) return Choose{*action, client_seed};
    std::get<StartRound>(move).client_seed = client_seed;
    return move;
}

Command signed_move(const State& state, const Receipt& latest, const Command& move) {
    return with_client_seed(move,
                            hex_text(example_player().sign(text_for_player(latest, move_text(state, move).value()))));
}

Command command_of(const Event& event) {
    if (event.setup) return StartGame{*event.setup, *event.at};
    const auto action = action_of(event);
    return action ? Command(Choose{*action, event.client_seed}) : command_behind_round(event);
}

std::vector<Record> records_of_case(const std::string& file) {
    LogReader log(project_root / "tests/cases" / file);
    return all_records(log);
}

std::string log_of(std::span<const Record> records) {
    std::string log;
    for (const Record& record : records) log += log_line(record) + "\n";
    return log;
}

std::vector<Record> all_records(RecordSource& source) {
    std::vector<Record> records;
    while (const Record* record = source.next()) records.push_back(*record);
    return records;
}

}  // namespace blackjack::test
