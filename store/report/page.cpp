#include <blackjack/game.hpp>
#include <blackjack/narration.hpp>
#include <fmt/ranges.h>

#include "engine/dealing/crypto.hpp"
#include "report_assets.hpp"
#include "store/report/sections.hpp"

namespace blackjack {
namespace {

// A story spells out the control codes in users' text, so these can only be ours.
constexpr std::string_view card_begins = "\x02";
constexpr std::string_view card_ends = "\x03";

std::string marked(Card card) { return fmt::format("{}{}{}", card_begins, with_symbol(card), card_ends); }

Html with_cards(const std::string& text) {
    return {replace_all(replace_all(markup_of(text), card_begins, R"(<b data-fact="card">)"), card_ends, "</b>")};
}

Html event_item(const State& before, const Record& record, bool is_faulty) {
    const Story story = record.unreadable.empty() ? tell(before, record.event, {marked})
                                                  : Story{"This event cannot be read", record.unreadable};
    return html(R"(<li data-seq="{}"{}>{}. <span>{}</span></li>)"
                "\n",
                record.event.seq, Html{is_faulty ? R"( class="faulty")" : ""}, with_cards(story.headline),
                with_cards(story.detail.empty() ? "" : story.detail + "."));
}

Html notes_on(const CheckedRound& round) {
    if (!round.is_sound())
        return html(R"(<p class="note bad">Damaged, and shown as found: {}.</p>)", damage_text(round.damage()));
    if (round.awaits_disclosure())
        return html(
            R"(<p class="note unknown">These cards are not yet proved: that takes the secret of their shoe.</p>)");
    return {};
}

Html ending_of(const Round& round) {
    if (!round.finished()) return html("<dt>Payout</dt><dd>The round is open.</dd>");
    Money net;
    for (const Event& event : round.events()) net += event.net.value_or(Money{});
    Html facts = html(R"(<dt>Payout</dt><dd><b data-fact="net">{}</b>, in chips</dd>)", signed_money_text(net));
    if (const auto receipt = round.settled_receipt())
        facts += html(R"(<dt>Receipt</dt><dd><code data-fact="receipt">{}</code></dd>)", signed_receipt_text(*receipt));
    return facts;
}

}  // namespace

Html round_section(const CheckedRound& checked) {
    const Round& round = checked.as_found();
    Html events;
    State state = round.before;
    for (const Record& record : round.records) {
        const bool is_faulty =
            std::ranges::find(checked.faults(), record.event.seq, &Fault::seq) != checked.faults().end();
        events += event_item(state, record, is_faulty);
        if (record.unreadable.empty()) apply(state, record.event);
    }
    const Html client_seed = round.after.is_dealt(Dealt::by_shoe)
                                 ? html(R"(<dt>Client seed</dt><dd><code data-fact="client_seed">{}</code></dd>)",
                                        printable(round.after.shoe.client_seed))
                                 : Html{};
    return html(R"(<section class="round" data-round="{}">
<h3>Round {} <small><time data-fact="time">{}</time> UTC</small></h3>{}
<div class="play"><div class="felt"></div><ol class="events">
{}</ol></div>
<dl>{}{}</dl>
</section>
)",
                round.number, round.number, plain_time_text(round.started()), notes_on(checked), events,
                ending_of(round), client_seed);
}

namespace {

/// JSON has `<` only in strings, where its escape means the same and cannot end the element.
Html data_block(std::string_view id, const std::string& lines) {
    return html("<script type=\"application/jsonl\" id=\"{}\">\n{}</script>\n", id,
                Html{replace_all(lines, "<", "\\u003c")});
}

Html game_facts(const ReportContents& contents) {
    const Setup& setup = *contents.setup;
    Html facts = html("<dt>Game started</dt><dd>{} UTC</dd>", plain_time_text(contents.started));
    if (setup.house)
        facts += html(R"(<dt>House's key</dt><dd><code data-fact="house">{}</code></dd>)", hex_text(setup.house->key));
    if (setup.player) facts += html("<dt>Player's key</dt><dd><code>{}</code></dd>", hex_text(*setup.player));
    if (!setup.label.empty()) facts += html("<dt>Label</dt><dd>{}</dd>", printable(setup.label));
    if (setup.own_box) facts += html("<dt>Player's box</dt><dd>{}</dd>", *setup.own_box);
    if (setup.limits != Limits{}) facts += html("<dt>Limits</dt><dd>{}</dd>", capitalised(limits_text(setup.limits)));
    if (contents.holds_seed)
        facts += html(R"(<dt>Seed</dt><dd><code data-fact="seed">{}</code></dd>)", printable(setup.seed));
    if (!contents.left_out.empty())
        facts += html("<dt>Left out</dt><dd>Round {}: an open or unreadable round may give away cards.</dd>",
                      fmt::format("{}", fmt::join(contents.left_out, ", ")));
    if (!setup.stacked.empty())
        facts += html("<dt>Stacked</dt><dd>The first {} set by hand, and not shuffled.</dd>",
                      setup.stacked.size() == 1 ? "card was" : count_of(std::ssize(setup.stacked), "card") + " were");
    if (setup.origin)
        facts += html("<dt>Excerpt</dt><dd>It claims to be round {} of a game with the receipt <code>{}</code></dd>",
                      setup.origin->round, setup.origin->receipt);
    return facts;
}

Html total_of(const ReportContents& contents) {
    if (contents.is_one_round || !contents.faults.empty()) return {};
    Tally tally;
    for (const CheckedRound& round : contents.rounds) {
        if (round.as_found().finished()) tally.add(round.as_found().after.table.net());
    }
    return html(R"(<dt>Result</dt><dd><b data-fact="total">{}</b> in chips, after {}</dd>)",
                signed_money_text(tally.net), count_of(tally.rounds(), "round"));
}

/// Of all that can be read on the page, without its tags and spaces, as a browser gives that to the script.
std::string digest_of_text(std::string_view body) {
    std::string text;
    bool is_in_tag = false;
    for (const char letter : body) {
        if (!is_in_tag && letter != '<' && letter != ' ' && letter != '\n') text += letter;
        is_in_tag = letter == '<' || (is_in_tag && letter != '>');
    }
    return hex_text(sha256(replace_all(replace_all(replace_all(text, "&lt;", "<"), "&quot;", "\""), "&amp;", "&")));
}

}  // namespace

std::string report_page(const ReportContents& contents) {
    const Setup& setup = *contents.setup;
    Html rules;
    for (const std::string& sentence : rules_in_words(setup.rules)) rules += html("<li>{}</li>", sentence);
    Html rounds;
    for (const CheckedRound& round : contents.rounds) rounds += round_section(round);
    Html data = data_block("record", fmt::format("{}\n", fmt::join(contents.record, "\n")));
    if (!contents.excerpt.empty()) data += data_block("excerpt", contents.excerpt);
    const std::string title =
        fmt::format("Game {}{}", number(contents.game),
                    contents.is_one_round ? fmt::format(", round {}", contents.rounds.front().number()) : "");

    const std::string body = fmt::format(
        fmt::runtime(report_body), fmt::arg("title", title),
        fmt::arg("kind", markup_of(fmt::format("A {} game of blackjack: {}", setup.house ? "fair" : "seeded",
                                               rules_text(setup.rules)))),
        fmt::arg("facts", game_facts(contents).markup + total_of(contents).markup),
        fmt::arg("verdict", verdict_section(contents).markup), fmt::arg("rounds", rounds.markup),
        fmt::arg("opponent", opponent_title(setup.rules)), fmt::arg("rules", rules.markup),
        fmt::arg("proof", proof_section(contents).markup), fmt::arg("download", download_section(contents).markup));
    return fmt::format(fmt::runtime(report_html), fmt::arg("title", title), fmt::arg("style", report_style),
                       fmt::arg("body", body), fmt::arg("digest", digest_of_text(body)), fmt::arg("data", data.markup),
                       fmt::arg("script", report_script));
}

}  // namespace blackjack
