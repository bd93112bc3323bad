// The parts that say what can be believed.
#include <blackjack/narration.hpp>

#include "store/report/sections.hpp"

namespace blackjack {
namespace {

constexpr std::size_t most_faults_shown = 20;

Html fault_item(const Fault& fault) {
    Html sides;
    if (!fault.recorded.empty())
        sides += html("<div><h4>Recorded</h4><code>{}</code></div>", exhibit_text(fault.recorded));
    if (!fault.expected.empty())
        sides += html("<div><h4>Expected</h4><code>{}</code></div>", exhibit_text(fault.expected));
    return html(R"(<li><b>Round {}, event {} ({}):</b> {}.<div class="sides">{}</div></li>)", fault.round, fault.seq,
                name(fault.check()), message(fault), sides);
}

Html faults_html(const std::vector<Fault>& faults) {
    Html items;
    for (const Fault& fault : std::span(faults).first(std::min(faults.size(), most_faults_shown)))
        items += fault_item(fault);
    if (faults.size() > most_faults_shown)
        items += html("<li>And {} more.</li>", std::ssize(faults) - std::int64_t{most_faults_shown});
    return html(R"(<p class="headline bad">Not verified: {}</p><ul class="faults">{}</ul>)",
                count_of(std::ssize(faults), "fault"), items);
}

std::optional<ShoeNumber> unproved_shoe(const ReportContents& contents) {
    const auto round = std::ranges::find_if(contents.rounds, &CheckedRound::awaits_disclosure);
    return round == contents.rounds.end() ? std::nullopt : std::optional(round->as_found().after.shoe.number);
}

bool has_open_round(const ReportContents& contents) {
    return !contents.left_out.empty() || (!contents.rounds.empty() && !contents.rounds.back().as_found().is_closed);
}

Html bullets(const std::vector<std::string_view>& sentences) {
    Html items;
    for (const std::string_view sentence : sentences) items += html("<li>{}</li>", sentence);
    return html("<ul>{}</ul>", items);
}

Html proved_and_not(const std::vector<std::string_view>& proved, const std::vector<std::string_view>& not_proved) {
    return html(
        R"(<div class="sides"><div><h3>If every check holds</h3>{}</div><div><h3>What no check shows</h3>{}</div></div>)",
        bullets(proved), bullets(not_proved));
}

constexpr std::string_view signed_by_the_house =
    "The holder of the house's key signed this history. Your receipt will show any later change.";
constexpr std::string_view whose_key = "That the key is the house's. Compare it with one that you knew beforehand.";

Html proof_by_move(bool player_signs) {
    auto [proved, not_proved] = assurance_by_move(player_signs);
    proved.insert(proved.begin(), signed_by_the_house);
    not_proved.insert(not_proved.begin(), whose_key);
    return proved_and_not(proved, not_proved);
}

Html proof_by_shoe() {
    return proved_and_not(
        {signed_by_the_house,
         "Each disclosed shoe was shuffled from a secret that was fixed before the client seed was given.",
         "The play and the payouts follow the rules."},
        {whose_key,
         "That the client seed is the player's own, new and unguessable. If not, the house could choose the cards.",
         "That the choices were the player's, or who ended a shoe early. The house knows the cards as it deals.",
         "The cards of a shoe that is not disclosed, or anything in a round that is open.",
         "That nobody who knew the cards steered them by playing another box."});
}

Html seeded_proof(const ReportContents& contents) {
    std::vector<std::string_view> proved{"The play and the payouts follow the rules."};
    std::vector<std::string_view> not_proved{
        "That the dealing was fair. This is a seeded game: whoever ran it chose the seed, and knew every card.",
        "Who made the record. Nothing in it is signed."};
    if (contents.is_sealed)
        proved.emplace_back(
            "The record is unchanged since a receipt that you kept from the time, if that receipt holds.");
    if (!contents.holds_seed) {
        not_proved.emplace_back(
            "That these cards came from the seed. The program that made this page checked that, but the seed is left "
            "out, as it gives away every card to come.");
    } else {
        proved.emplace_back("Every card is the one that the seed gives, after any that are stacked.");
    }
    return proved_and_not(proved, not_proved);
}

}  // namespace

Html verdict_section(const ReportContents& contents) {
    if (!contents.faults.empty()) return faults_html(contents.faults);
    if (contents.other_damage)
        return html(R"(<p class="headline bad">Not verified</p><p>The record is damaged: {}.</p>)",
                    damage_text(contents.other_damage));
    if (contents.rounds.empty())
        return html(R"(<p class="headline unknown">No round has been {}</p>)",
                    has_open_round(contents) ? "finished" : "dealt");

    const auto unproved = unproved_shoe(contents);
    std::string headline = "Verified";
    if (has_open_round(contents)) headline += ", but a round is open";
    if (unproved) headline = fmt::format("The play is right; the cards of shoe {} are not yet proved", *unproved);
    if (!contents.is_sealed) headline = "The play is right, but the log has no seals";
    std::string_view checked = contents.is_sealed ? "seals, cards" : "cards";
    if (contents.setup->is_dealt(Dealt::by_move)) checked = "seals, signatures, cards";
    if (contents.setup->is_dealt(Dealt::by_shoe)) checked = "seals, signatures, disclosed cards";
    return html(R"(<p class="headline {}">{}</p><p>That covers the {}, play and payouts of {}.</p>)",
                unproved || !contents.is_sealed || has_open_round(contents) ? "unknown" : "good", headline, checked,
                contents.is_one_round ? "this round" : "the whole game");
}

Html proof_section(const ReportContents& contents) {
    if (contents.setup->is_dealt(Dealt::by_move)) return proof_by_move(contents.setup->player.has_value());
    return contents.setup->house ? proof_by_shoe() : seeded_proof(contents);
}

Html download_section(const ReportContents& contents) {
    if (!contents.record_is_a_log && !contents.is_one_round)
        return html(
            "<p>The game's log is not on offer here, because it holds the seed, which gives away every card to come. "
            "Once the game is over, ask for the log, and run <code>blackjack verify</code> on that.</p>");
    if (!contents.record_is_a_log && contents.excerpt.empty())
        return html(
            "<p>An open or damaged round has no log of its own. Ask for the whole game's, and run <code>blackjack "
            "verify</code> on that.</p>");
    const auto& house = contents.setup->house;
    const std::string file = contents.is_one_round ? fmt::format("game-{}-round-{}.jsonl", number(contents.game),
                                                                 contents.rounds.front().number())
                                                   : fmt::format("game-{}.jsonl", number(contents.game));
    std::string_view what = "It is the whole game.";
    if (contents.is_one_round)
        what = contents.setup->is_dealt(Dealt::by_move) ? "It is the game up to the end of this round."
                                                        : "It is the game up to the end of this round's shoe.";
    if (!contents.record_is_a_log)
        what =
            "It is an excerpt: this round alone, with its cards stacked and sealed afresh. It proves the play and the "
            "payouts. To prove the cards, ask for the whole game's log.";
    return html(R"(<p><a id="download" class="button" download="{}" hidden>Download the log</a></p><p>{}</p>
<p>Whoever made this page could have changed its script too. Checking the log with your own copy of the program needs no trust in the page:</p>
<p><code>blackjack verify {}{}</code></p>)",
                file, what, file, house && contents.record_is_a_log ? " --house THE-KEY-YOU-KNEW" : "");
}

}  // namespace blackjack
