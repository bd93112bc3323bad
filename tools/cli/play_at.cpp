#include "cli/curl_line.hpp"
#include "cli/play.hpp"

namespace blackjack {
namespace {

std::shared_ptr<HouseLine> line_for(const PlayFlags& flags, const std::string& url) {
    return line_to(url, flags.patience.value_or(default_patience), watch());
}

std::string evidence_beside(const std::string& database) { return database + ".evidence-"; }

void tell_of_tables(const HouseOffer& offer) {
    std::vector<std::string> names;
    names.reserve(offer.tables.size());
    for (const TableOffer& table : offer.tables) names.push_back(printable(table.name));
    warn(fmt::format("this house has the tables {}: you sit at the first, unless --table names another",
                     list_of(names)));
}

}  // namespace

Status start_at_server(const PlayFlags& flags) {
    const std::string label = flags.label.value_or("");
    validate_table(TableOffer{}.setup(label));
    const auto line = line_for(flags, *flags.at);
    const HouseOffer offer = ask_for_tables(*line, flags.chosen_house());
    const TableOffer& table = flags.table ? offer.table(*flags.table) : offer.tables.front();
    PlayOrders orders = make_orders(flags, table.setup(label));
    if (!flags.table && offer.tables.size() > 1 && !flags.json) tell_of_tables(offer);
    return play_in_database(flags, std::move(orders), [&](const Database& database) {
        return std::make_unique<RemoteGame>(
            RemoteGame::start({line, database, evidence_beside(flags.db)}, offer.house, table, label));
    });
}

Status resume_at_server(const PlayFlags& flags, GameId game, const Setup& setup) {
    const auto url = url_of_game(setup);
    if (!url || flags.house_key)
        throw Error(fmt::format(
            "every move of game {} is signed by its player, so it cannot be played from the house's side, nor without "
            "the state folder of the user who started it",
            number(game)));
    if (flags.chosen_house().value_or(setup.house->key) != setup.house->key)
        throw FalseHouse(
            fmt::format("game {} is another house's: its key is {}", number(game), hex_text(setup.house->key)));
    const auto line = line_for(flags, flags.at.value_or(*url));
    return play_in_database(flags, make_orders(flags, setup), [&](const Database& database) {
        return std::make_unique<RemoteGame>(RemoteGame::resume({line, database, evidence_beside(flags.db)}, game));
    });
}

}  // namespace blackjack
