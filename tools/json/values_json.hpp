#pragma once

#include "blackjack/money.hpp"
#include "engine/analysis/grading/remarks.hpp"
#include <blackjack/notation.hpp>
#include <blackjack/json.hpp>

namespace blackjack {

/// Like every other amount in our JSON.
inline double in_hundredths(double chips) { return chips * static_cast<double>(one_chip.hundredths); }

inline Json values_json(const ActionValues& values) {
    Json actions = Json::object();
    for (const Action action : to_list(values.actions())) actions[std::string(name(action))] = values[action];
    return {{"actions", actions}, {"best", name(values.best())}};
}

inline Json grade_json(const Grade& grade) {
    Json object{{"round", grade.round}, {"seq", grade.seq}, {"chosen", name(grade.chosen)}};
    if (grade.box) object["box"] = *grade.box;
    object.update(values_json(grade.values));
    object.update({{"advised", name(grade.advised)},
                   {"cost", in_hundredths(grade.cost())},
                   {"severity", name(grade.severity())},
                   {"message", grade_text(grade)}});
    if (const std::string note = note_text(grade); !note.empty()) object["note"] = note;
    return object;
}

}  // namespace blackjack
