#include "inspector/model/file/shown_findings.hpp"

#include <fmt/format.h>

#include "engine/analysis/statistics/wording.hpp"
#include <blackjack/text.hpp>

namespace blackjack::inspector {

std::string ShownFinding::title() const {
    std::string test_name = replace_all(std::string(name(test)), "_", " ");
    if (answer != Answer::finding) return test_name;
    return fmt::format("{}: {}", subject_of(game ? std::optional(number(*game)) : std::nullopt), test_name);
}

std::string ShownFinding::explanation() const {
    switch (answer) {
    case Answer::finding: return fmt::format("{} {}", what->sentence, rarity_sentence(p));
    case Answer::nothing_found: return what->sentence + " That is the oddest thing seen, and it is within chance.";
    case Answer::too_little: break;
    }
    return "Too little of the play bears on this: even a blatant cheat could pass.";
}

std::vector<ShownFinding> show_findings(const OpenFile& open_file) {
    std::vector<ShownFinding> shown;
    if (open_file.statistics() == nullptr || !open_file.statistics()->report().conclusion) return shown;
    const Conclusion& conclusion = *open_file.statistics()->report().conclusion;
    for (const Finding& finding : conclusion.findings) {
        const auto game = finding.game ? std::optional(GameId{*finding.game}) : std::nullopt;
        shown.push_back({finding.test, Answer::finding, game, finding.p, &finding.what});
    }
    for (const TestResult& result : conclusion.tests) {
        if (result.answer != Answer::finding)
            shown.push_back({result.test, result.answer, std::nullopt, result.p, &result.oddest});
    }
    return shown;
}

}  // namespace blackjack::inspector
