#include <numeric>

#include <blackjack/conform.hpp>
#include <fmt/format.h>

namespace blackjack {

ConformCases::ConformCases(const std::vector<std::filesystem::path>& files, const Watch& watch) {
    for (const std::filesystem::path& file : files) files_.push_back(GameFile::open(file, watch));
}

void ConformCases::for_each(const std::function<void(std::int64_t, const TestCase&)>& use, const Watch& watch) const {
    std::int64_t id = 0;
    for (const TestCase& test : suite_) {
        use(++id, test);
        watch.report("testing", id, std::ssize(suite_));
    }
    for (std::size_t done = 0; const GameFile& file : files_) {
        file.for_each_round(file.games(), watch.part(done++, files_.size()), [&](GameId, const CheckedRound& checked) {
            if (!checked.is_sound())
                throw Damage(fmt::format("in {}, {}", display_name(file.path()), damage_text(checked.damage())));
            const Round& round = checked.sound();
            if (!round.finished()) return;
            for (const TestCase& test : cases_of_round(round.after.rules(), round.events())) use(++id, test);
        });
    }
    if (id == 0) throw Error("there is no finished round in those files, so nothing was tested");
}

std::int64_t ConformFindings::skipped() const {
    return std::accumulate(skips.begin(), skips.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& skip) { return sum + skip.second; });
}

KnownFile::KnownFile(const std::optional<std::filesystem::path>& file, bool updates, const std::stop_token& stop) {
    if (!file) return;
    name_ = file->string();
    std::error_code unreachable;
    const bool is_there = std::filesystem::exists(*file, unreachable);
    if (!is_there && !updates) throw Error(Cause::no_known_file, display_name(*file) + " is not there");
    known_ = is_there ? KnownDifferences(*file) : KnownDifferences();
    if (updates) update_.emplace(*file, OutputKind{"known differences", OutputKind::any_file}, stop);
}

void KnownFile::update(ConformFindings& findings) {
    if (!update_ || findings.is_all_skipped()) return;
    update_->write(known_->updated(findings.groups));
    findings.updated = name_;
}

ConformFindings conform(const ConformCases& cases, const std::function<std::string(const std::string&)>& ask,
                        const ConformOptions& options, const Watch& watch) {
    ConformFindings findings{.payouts = options.payouts};
    Diagnosis diagnosis;
    const auto run_case = [&](std::int64_t id, const TestCase& test) {
        JudgedAnswer answer;
        try {
            answer = judge_answer(ask(case_line(id, test, Expected::left_out)), id, test, options.payouts);
        } catch (const Error& error) {
            throw Error(fmt::format("at case {}, {}", id, error.what()));
        }
        Failure result{id, test, std::move(answer.mismatches)};
        if (answer.skip) {
            ++findings.skips[*answer.skip];
        } else if (options.known != nullptr && options.known->take(result)) {
            ++findings.known;
        } else {
            ++(result.mismatches.empty() ? findings.passed : findings.failed);
            findings.rounded += answer.is_rounded ? 1 : 0;
            diagnosis.add(std::move(result));
        }
    };
    cases.for_each(run_case, watch);
    findings.groups = diagnosis.groups();
    findings.gone = options.known != nullptr ? options.known->gone() : 0;
    return findings;
}

std::vector<std::string> story_of(const TestCase& test, const Voice& voice) {
    State state{.setup = std::make_shared<const Setup>(Setup{"", test.rules})};
    std::vector<std::string> sentences;
    for (const Event& event : test.events) {
        if (event.kind != Kind::round_start) sentences.push_back(tell(state, event, voice).sentence());
        apply(state.table, event);
    }
    return sentences;
}

std::vector<std::string> failure_lines(const Failure& failure, const Voice& voice) {
    const auto& [id, test, mismatches] = failure;
    std::vector<std::string> lines;
    lines.reserve(mismatches.size() + test.events.size());
    for (const Mismatch& mismatch : mismatches) lines.push_back(fmt::format("case {}: {}", id, mismatch.words));
    lines.push_back(
        fmt::format("  Ours, under {}, with a stake of {}:", rules_text(test.rules), money_text(test.box().stake)));
    for (const std::string& sentence : story_of(test, voice)) lines.push_back("    " + sentence);
    return lines;
}

}  // namespace blackjack
