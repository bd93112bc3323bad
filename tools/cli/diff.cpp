#include "cli/commands.hpp"
#include "cli/views.hpp"

namespace blackjack {
namespace {

Json divergence_json(const Divergence& parting, Sight sight) {
    const PlaceInRound& telling = parting.telling_side();
    const auto line = [&](const PlaceInRound& side) { return side.line(parting.secrets_of(side, sight)); };
    return Json::object({{"ok", false},
                         {"round", telling.round.number},
                         {"seq", telling.record()->event.seq},
                         {"left", line(parting.left)},
                         {"right", line(parting.right)}});
}

struct Side {
    RoundReader rounds;
    bool is_log;
};

Side open_operand(const std::string& operand, const Flags& flags) {
    const RecordName record = parse_record_name(operand, flags.db);
    const auto game = record.stored_game(watch());
    return {game ? game->rounds(watch()) : read_log_for_its_play(record.file, watch()), !game};
}

void print_side(const std::string& operand, const PlaceInRound& place, Secrets secrets, std::string_view other_line) {
    const Record* const first = place.record();
    say("{}", paint(Ink::bold,
                    printable(operand) + (first != nullptr && first->line > 0 ? fmt::format(":{}", first->line) : "")));
    say("        {}", paint(Ink::note, line_in_words(place.line(secrets), other_line)));

    // If the other side is still playing this round, its end would give the hole card away.
    const Round& round = place.round;
    const std::size_t end = round.is_closed && secrets.hides_hole_card(round) ? place.index + 1 : round.records.size();
    const std::vector<std::string> lines = event_lines(round, secrets);
    for (std::size_t index = place.index; index < std::min(end, lines.size()); ++index) say("{}", lines[index]);
}

void print_parting(const Divergence& parting, const Flags& flags) {
    const auto secrets_of = [&](const PlaceInRound& side) { return parting.secrets_of(side, flags.sight()); };
    const PlaceInRound& telling = parting.telling_side();
    say("They part at event {}, in round {}.", telling.record()->event.seq, telling.round.number);
    say_lines(round_so_far(telling, secrets_of(telling)));
    const auto line_of = [&](const PlaceInRound& side) { return side.line(secrets_of(side)); };
    print_side(flags.operands[0], parting.left, secrets_of(parting.left), line_of(parting.right));
    print_side(flags.operands[1], parting.right, secrets_of(parting.right), line_of(parting.left));
    if (secrets_of(parting.left).hides_seed() || secrets_of(parting.right).hides_seed())
        say("{}",
            paint(Ink::faint, "A round is open, so the seed and its hole card are hidden; --all-cards shows them."));
}

}  // namespace

Status run_diff(const Flags& flags) {
    finish_even_if_output_closes();
    std::array sides{open_operand(flags.operands[0], flags), open_operand(flags.operands[1], flags)};
    const Comparison comparison = compare(std::move(sides[0].rounds), std::move(sides[1].rounds));

    DamageNotes damage;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        if (!sides[side].is_log && comparison.damage[side])
            damage.note(
                fmt::format("in {}, {}", printable(flags.operands[side]), damage_text(comparison.damage[side])));
    }
    if (damage.any() && !comparison.parting) return Status::fault;

    if (flags.json) {
        say(comparison.parting ? divergence_json(*comparison.parting, flags.sight()) : Json::object({{"ok", true}}));
    } else if (comparison.parting) {
        print_parting(*comparison.parting, flags);
    } else {
        say("The same, event for event (times and seals aside).");
    }
    return comparison.parting ? Status::fault : Status::fine;
}

}  // namespace blackjack
