#include <fmt/format.h>

#include "store/files/hands.hpp"

namespace blackjack {
namespace {

/// For each role, the likeliest first. Only names that can mean nothing else are here.
constexpr auto usual_titles = std::to_array<std::pair<Role, std::string_view>>({
    {Role::player, "player playercards playerhand playerhands playerfinal playerfinalhand playercard card"},
    {Role::dealer, "dealer dealercards dealerhand dealerfinal dealerfinalhand dealercard dealcard"},
    {Role::actions, "actions actionstaken playeractions action actiontaken playeraction"},
    {Role::outcome, "outcome result winloss winner playerwon playerwins playerwin"},
    {Role::reason, "reason"},
    {Role::stake, "stake bet wager"},
    {Role::net, "net profit"},
    {Role::box, "box"},
    {Role::round, "round"},
});

/// "Player's Hand", "players_hand" and "PlayerHand" are one title.
std::string squeezed(std::string_view title) {
    std::string text = as_identifier(title);
    for (const std::string_view mark : {"_", "'", "’"}) text = replace_all(text, mark, "");
    std::string_view owned = text;
    if (!take_prefix(owned, "players") && !take_prefix(owned, "dealers")) return text;
    const auto names_it = [&](std::string_view thing) { return owned.starts_with(thing); };
    const bool is_possessive = std::ranges::any_of(split("hand card final action", " "), names_it);
    return is_possessive ? text.erase(text.size() - owned.size() - 1, 1) : text;
}

bool holds_cards(Role role) { return role == Role::player || role == Role::dealer; }

}  // namespace

ColumnNames parse_column_names(std::string_view text) {
    ColumnNames names;
    for (const std::string_view item : split(text, ",")) {
        const std::size_t equals = item.find('=');
        const auto role = from_name<Role>(lower_case(trim(item.substr(0, equals))));
        const auto titles =
            equals == std::string_view::npos ? std::vector<std::string_view>() : split(item.substr(equals + 1), "+");
        if (!role || titles.empty() || (titles.size() > 1 && !holds_cards(*role)) ||
            !names.try_emplace(*role, titles.begin(), titles.end()).second)
            throw Error(fmt::format("cannot map columns by {}: write ROLE=TITLE once for each role, which is {}",
                                    quote(item), one_of(Names<Role>::all)));
    }
    return names;
}

HandColumns::HandColumns(Cells header, const ColumnNames& given, bool table_has_boxes) : header_(std::move(header)) {
    for (std::size_t place = 0; place < header_.size(); ++place)
        places_by_title_[squeezed(header_[place])].push_back(place);
    std::vector<std::size_t> taken;
    for (const auto& [role, titles] : given) {
        for (const std::string& title : titles) {
            const auto found = find(title, holds_cards(role));
            if (found.empty()) titles_not_found_.push_back(quote(title));
            std::ranges::copy(found, std::back_inserter(places_[role]));
            std::ranges::copy(found, std::back_inserter(taken));
        }
    }
    const auto try_title = [&](Role role, std::string_view title, bool may_be_numbered) {
        const auto found = find(title, may_be_numbered);
        if (!found.empty() && std::ranges::count(taken, found.front()) == 0) places_.try_emplace(role, found);
    };
    for (const auto& [role, titles] : usual_titles) {
        for (const std::string_view title : split(titles, " ")) try_title(role, title, title.ends_with("card"));
    }
    // Elsewhere, `win` is as likely to be 1 or 0.
    if (!find("playerfinal", false).empty() && !has(Role::net)) try_title(Role::units, "win", false);
    if (!table_has_boxes) places_.erase(Role::box);
    has_one_action_ = title_ends_with(Role::actions, "action actiontaken");
    tells_only_of_wins_ = title_ends_with(Role::outcome, "won win wins");
}

std::vector<std::size_t> HandColumns::find(std::string_view title, bool may_be_numbered) const {
    const std::string wanted = squeezed(title);
    if (const auto found = places_by_title_.find(wanted); found != places_by_title_.end())
        return {found->second.front()};
    std::vector<std::size_t> places;
    while (may_be_numbered) {
        const auto found = places_by_title_.find(wanted + std::to_string(places.size() + 1));
        if (found == places_by_title_.end()) break;
        places.push_back(found->second.front());
    }
    return places;
}

const std::vector<std::size_t>& HandColumns::places(Role role) const {
    static const std::vector<std::size_t> none;
    return has(role) ? places_.at(role) : none;
}

bool HandColumns::title_ends_with(Role role, std::string_view endings) const {
    const std::string title = places(role).empty() ? "" : squeezed(header_[places(role).front()]);
    return std::ranges::any_of(split(endings, " "), [&](std::string_view ending) { return title.ends_with(ending); });
}

std::vector<std::string> HandColumns::missing() const {
    std::vector<std::string> lacking = titles_not_found_;
    for (const Role role : {Role::player, Role::dealer}) {
        if (!has(role)) lacking.emplace_back(name(role));
    }
    if (!has(Role::outcome) && !has(Role::net) && !has(Role::units)) lacking.emplace_back(name(Role::outcome));
    return lacking;
}

std::string HandColumns::complaint() const {
    constexpr std::size_t most_named = 20;
    std::vector<std::string> titles;
    for (const std::string& title : header_) {
        if (!title.empty() && titles.size() < most_named) titles.push_back(quote(title));
    }
    const bool has_totals = std::ranges::any_of(header_, [](const std::string& title) {
        return std::ranges::any_of(split("total sum score value", " "), [&](std::string_view word) {
            return squeezed(title).find(word) != std::string::npos;
        });
    });
    return fmt::format("it has the columns {}, but none for {}{}", list_of(titles), list_of(missing()),
                       has_totals && !has(Role::player) ? "; totals cannot be audited without their cards" : "");
}

std::size_t HandColumns::likeness() const {
    const auto titles = static_cast<std::size_t>(std::ssize(header_) - std::ranges::count(header_, ""));
    return titles < 2 ? 0 : titles + 100 * places_.size();
}

void HandColumns::require_no_twins() const {
    for (const auto& [role, places] : places_) {
        for (const std::size_t place : places) {
            if (role != Role::round && places_by_title_.at(squeezed(header_[place])).size() > 1)
                throw Error(
                    fmt::format("two columns are called {}: rename one", printable(as_identifier(header_[place]))));
        }
    }
}

std::vector<std::string> HandColumns::unused() const {
    Cells titles = header_;
    for (const auto& [role, places] : places_) {
        if (role == Role::round || (role == Role::stake && has(Role::units))) continue;
        for (const std::size_t place : places) titles[place].clear();
    }
    std::erase(titles, "");
    return titles;
}

}  // namespace blackjack
