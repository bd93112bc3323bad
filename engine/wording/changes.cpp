// What was recorded and what the engine now does, in one sentence.
#include <blackjack/narration.hpp>
#include <fmt/format.h>

namespace blackjack {
namespace {

/// A cause leaves out the box, the cards and the amounts, so that like changes have one.
enum class Detail : std::uint8_t { cause, all };

struct Verb {
    std::string_view past;
    std::string_view present;
};

/// In the order of `Kind`.
constexpr auto verbs = std::to_array<Verb>({
    {"started", "starts"},
    {"was shuffled", "is shuffled"},
    {"was shuffled", "is shuffled"},
    {"began", "begins"},
    {"got", "gets"},
    {"hit", "hits"},
    {"doubled", "doubles"},
    {"showed the hole card", "shows the hole card"},
    {"stood", "stands"},
    {"split", "splits"},
    {"surrendered", "surrenders"},
    {"insured", "insures"},
    {"declined insurance", "declines insurance"},
    {"had the bet settled", "has the bet settled"},
    {"was disclosed", "is disclosed"},
});
static_assert(verbs.size() == Names<Kind>::all.size());

/// An edited log may have an outcome that its reason rules out. That is told without the reason.
std::string_view result_text(const Event& settle) {
    const auto by_outcome = [&](std::string_view win, std::string_view lose, std::string_view push) {
        return std::array{win, lose, push}[static_cast<std::size_t>(settle.outcome.value_or(Outcome::push))];
    };
    switch (settle.reason.value_or(Reason::totals)) {
    case Reason::natural:
        return by_outcome("a winning blackjack", "a loss to a blackjack", "a push against a blackjack");
    case Reason::insurance: return by_outcome("insurance that wins", "insurance that loses", "insurance that pushes");
    case Reason::player_bust: return by_outcome("a win", "a bust", "a push");
    case Reason::dealer_bust: return by_outcome("a win against a bust", "a loss", "a push");
    case Reason::both_bust: return by_outcome("a win", "a loss", "a push when both bust");
    case Reason::surrender: return by_outcome("a win", "a surrender", "a push");
    case Reason::charlie: return by_outcome("a Charlie", "a loss", "a push");
    case Reason::totals: break;
    }
    return by_outcome("a win on totals", "a loss on totals", "a tie");
}

std::string boxes_at(const Event& start) { return boxes_text(std::max<std::ptrdiff_t>(std::ssize(start.stakes), 1)); }

class Teller {
public:
    Teller(const State& before, Detail detail) : before_(before), detail_(detail) {}

    /// Empty if words cannot tell the two apart.
    std::string change(const Event* recorded, const Fault& fault) const {
        using enum Fault::Code;
        const Event* const expected = fault.expected.event.get();
        if (recorded == nullptr) return expected == nullptr ? "" : "the record ends, but " + now(*expected);
        if (recorded->face_down && before_.setup && !before_.rules().hole_card)
            return "the dealer took a hole card, and now takes none";
        if (fault.code == choice_due)
            return fmt::format("{}, and now the player is to {}", then(*recorded), choice(fault.choices));
        if (fault.code == refused)
            return fmt::format("{}, and now {}{}", then(*recorded),
                               fault.refusal->action ? "" : "cannot: ", message(*fault.refusal));
        if (expected == nullptr) return "";
        if (fault.code != other_card && fault.code != other_hole_card) return other_event_text(*recorded, *expected);
        return detail_ == Detail::cause ? message(fault) : other_card_text(*recorded, *expected);
    }

private:
    std::string other_event_text(const Event& recorded, const Event& expected) const {
        if (expected.face_down && !recorded.face_down) return "the dealer took no hole card, and now takes one";
        if (subject(recorded, Detail::all) != subject(expected, Detail::all))
            return fmt::format("{}, and {}", then(recorded), now(expected));
        if (recorded.kind == Kind::settle && expected.kind == Kind::settle) return other_result(recorded, expected);
        if (recorded.kind == Kind::round_start && boxes_at(recorded) != boxes_at(expected))
            return fmt::format("the table had {}, and now has {}", boxes_at(recorded), boxes_at(expected));
        if (verb(recorded, Tense::present) == verb(expected, Tense::present)) return "";
        // The dealer's total is the rule that has changed.
        const bool tells_total = detail_ == Detail::all || recorded.seat == Seat::dealer;
        return fmt::format("{} {}{}, and now {}", subject(recorded, detail_), verb(recorded, Tense::past),
                           tells_total ? total(recorded) : "", verb(expected, Tense::present));
    }

    std::string choice(ActionSet legal) const {
        return detail_ == Detail::all || legal.contains(Action::insure) ? choices_text(legal) : "choose";
    }

    std::string subject(const Event& event, Detail detail) const {
        if (event.kind == Kind::game_start) return "the game";
        if (event.kind == Kind::round_start) return "a round";
        if (!event.seat) return "the shoe";
        if (event.seat == Seat::dealer)
            return fmt::format("the {}", name(before_.setup ? before_.rules().opponent : Opponent::dealer));
        return detail == Detail::all && (event.box || event.hand) ? lower_case(hand_title(event.box, event.hand))
                                                                  : "the player";
    }

    std::string verb(const Event& event, Tense tense) const {
        if (event.kind == Kind::settle && event.net && detail_ == Detail::all) return net_text(*event.net, tense);
        const Verb& forms = verbs[static_cast<std::size_t>(event.kind)];
        const std::string_view card = event.face_down ? " a card face down" : " a card";
        return fmt::format("{}{}", tense == Tense::past ? forms.past : forms.present,
                           event.kind == Kind::deal ? card : "");
    }

    /// " on soft 17"
    std::string total(const Event& event) const {
        const bool is_on = event.kind == Kind::stand || event.kind == Kind::double_down;
        if (!is_on && event.kind != Kind::hit && event.kind != Kind::surrender) return "";
        const Table& table = before_.table;
        const Hand hand = event.seat == Seat::dealer ? table.dealer_showing() : hand_of(table, event).cards;
        return (is_on ? " on " : " ") + total_text(hand.total());
    }

    std::string clause(const Event& event, Tense tense) const {
        return fmt::format("{} {}{}", subject(event, detail_), verb(event, tense),
                           detail_ == Detail::all ? total(event) : "");
    }
    std::string then(const Event& event) const { return clause(event, Tense::past); }
    std::string now(const Event& event) const { return "now " + clause(event, Tense::present); }

    std::string other_card_text(const Event& recorded, const Event& expected) const {
        const auto card = [](const Event& event, const char* hidden) {
            return event.card ? with_letters(*event.card) : hidden;
        };
        return fmt::format("{} got {}, and now gets {}", subject(recorded, detail_), card(recorded, "a card"),
                           card(expected, "another card"));
    }

    std::string other_result(const Event& recorded, const Event& expected) const {
        const Money was = recorded.net.value_or(Money{});
        const Money is = expected.net.value_or(Money{});
        const bool is_same_result = result_text(recorded) == result_text(expected);
        if (is_same_result && was == is) return "";
        if (detail_ == Detail::cause && is_same_result)
            return fmt::format("the amount for {} has changed", result_text(recorded));
        const std::string whose =
            detail_ == Detail::all && (recorded.box || recorded.hand) ? subject(recorded, detail_) + ": " : "";
        if (detail_ == Detail::cause || was == is)
            return fmt::format("{}{} is now {}", whose, result_text(recorded), result_text(expected));
        const std::string then = was > Money{} ? "paid " + money_text(was) : net_text(was, Tense::past);
        const bool has_same_sign = outcome_of(was) == outcome_of(is);
        return fmt::format("{}{}, now {}", whose, then,
                           has_same_sign ? money_text(std::max(is, -is)) : net_text(is, Tense::present));
    }

    const State& before_;
    Detail detail_;
};

}  // namespace

std::string net_text(Money net, Tense tense) {
    const bool is_past = tense == Tense::past;
    if (net == Money{}) return is_past ? "pushed" : "pushes";
    if (net > Money{}) return (is_past ? "was paid " : "is paid ") + money_text(net);
    return (is_past ? "lost " : "loses ") + money_text(-net);
}

Change tell_change(const State& before, const Event* recorded, const Fault& fault) {
    if (fault.code == Fault::Code::out_of_order) return {"the events are not numbered in order", ""};
    if (fault.check() == Check::file) return {"an event cannot be read", ""};
    std::string words = Teller(before, Detail::all).change(recorded, fault);
    if (words.empty()) return {message(fault), ""};
    return {Teller(before, Detail::cause).change(recorded, fault), std::move(words)};
}

}  // namespace blackjack
