#include "store/games/resume.hpp"

#include <blackjack/games.hpp>
#include <fmt/format.h>

#include "engine/dealing/fair_shoes.hpp"
#include "engine/dealing/move_dealing.hpp"
#include "engine/game/replay.hpp"

namespace blackjack {
namespace {

/// The rounds of the last shoe, each of them sound.
std::vector<Round> last_shoe(const Game& game) {
    std::vector<Round> rounds;
    for (RoundReader reader = game.rounds_from_shoe_of(game.events()); const CheckedRound* round = reader.next();)
        rounds.push_back(round->sound());
    return rounds;
}

Position position_after(const Game& game, const Round& last) {
    if (const auto& tally = last.records.back().tally)
        return {last.after, Sealer({*last.receipt(), *tally}, last.after)};
    Position position{last.after, Sealer(game.standing(), last.before)};
    for (const Record& record : last.records) position.sealer.record(record.event);
    return position;
}

SecretChain secrets_of(const House& house, const HouseKey& key) {
    SecretChain secrets(key.signer(), house.salt, house.dealt);
    if (secrets.commitment() != house.commitment) throw Damage("its commitment is not the one that the key gives");
    return secrets;
}

/// Replays a shoe of format 2 with its secret. The reader could hold one that is not disclosed only to itself.
State with_true_cards(std::span<const Round> shoe, const SecretChain& secrets) {
    const ShoeNumber number = shoe.back().after.shoe.number;
    Replay replay(shoe.front().before);
    replay.deal_by(
        std::make_shared<const LastShoe>(ProvedSecret{number, secrets.secret(number).value_or(HouseSecret{})}));
    for (const Round& round : shoe) {
        for (const Event& event : round.events()) {
            if (const auto difference = replay.step(event))
                throw Damage(
                    fmt::format("round {} is not what the key deals, which only the key can show: at event {}, {}",
                                round.number, event.seq, message(*difference)));
        }
    }
    return replay.state();
}

void require_its_key(const Game& game, const std::optional<HouseKey>& key) {
    const auto& house = game.setup().house;
    const std::int64_t id = number(game.id());
    if (game.setup().player && !key)
        throw Error(fmt::format("game {} was played at a server, and goes on only there, by its player", id));
    if (house && !key)
        throw Error(Cause::needs_house_key,
                    fmt::format("game {} is a fair game, which only its house's key can continue", id));
    if (key && !house) throw Error(fmt::format("game {} is a seeded game, which takes no key", id));
    if (key && house->key != key->public_key())
        throw Error(Cause::other_house_key,
                    fmt::format("game {} was made with another key: its house is {}", id, hex_text(house->key)));
}

}  // namespace

Position resumed_position(const Database& database, GameId id, const std::optional<HouseKey>& key) try {
    const Game game(database, id, Sealing::required);
    require_its_key(game, key);
    // Making the secrets takes as long as reading the shoe.
    auto secrets =
        key ? std::async(std::launch::async, secrets_of, *game.setup().house, *key) : std::future<SecretChain>();
    const std::vector<Round> shoe = last_shoe(game);
    Position position = position_after(game, shoe.back());
    if (game.is_dealt(Dealt::by_shoe)) position.state = with_true_cards(shoe, secrets.get());
    if (game.is_dealt(Dealt::by_move)) position.state.dealing = std::make_shared<const HouseDealing>(secrets.get());
    return position;
} catch (const Damage& damage) {
    throw Damage(fmt::format("cannot resume: {}", damage.what()));
}

}  // namespace blackjack
