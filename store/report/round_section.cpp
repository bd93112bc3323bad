#include <algorithm>

#include "engine/rules/evolve.hpp"
#include "engine/text/time.hpp"
#include <blackjack/narration.hpp>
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
    if (!round.is_sound()) return html(R"(<p class="note bad">Damaged, and shown as found: {}.</p>)", round.damage());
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
    const Html client_seed = round.after.is_fair()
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

}  // namespace blackjack
