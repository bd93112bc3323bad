#include <blackjack/json.hpp>
#include <blackjack/report.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace blackjack {

extern const std::string_view report_template;  // the build makes it from assets/

namespace {

/// JSON has `<` only in strings, where its escape means the same and cannot end the element.
std::string data_block(std::string_view id, const std::string& lines) {
    return fmt::format("<script type=\"application/jsonl\" id=\"{}\">\n{}</script>\n", id,
                       replace_all(lines, "<", "\\u003c"));
}

Json about(const ReportContents& contents) {
    std::vector<std::string> damage;
    damage.reserve(contents.faults.size());
    for (const Fault& fault : contents.faults) damage.push_back(fault_text(fault));
    if (damage.empty() && contents.other_damage) damage.push_back(damage_text(contents.other_damage));
    const auto& receipt = contents.options.receipt;
    return Json::object({{"game", number(contents.game)},
                         {"round", contents.options.round},
                         {"box", contents.options.box},
                         {"open_round", contents.open_round},
                         {"receipt", receipt ? Json(signed_receipt_text(*receipt)) : Json()},
                         {"leads_to_receipt", only_if(contents.leads_to_receipt)},
                         {"damage", Json::list(damage)}});
}

}  // namespace

std::string report_page(const ReportContents& contents) {
    std::string data = data_block("about", about(contents).text() + "\n") +
                       data_block("record", fmt::format("{}\n", fmt::join(contents.record, "\n")));
    if (!contents.excerpt.empty()) data += data_block("excerpt", contents.excerpt);
    std::string page(report_template);
    return page.insert(page.find("<script>"), data);
}

}  // namespace blackjack
