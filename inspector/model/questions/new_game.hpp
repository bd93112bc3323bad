#pragma once

#include "inspector/model/questions.hpp"

namespace blackjack::inspector {

/// The rules and the seed; then, unless the file is yet to be made, whether to write to it.
Question new_game_question(Workspace& workspace);
Question resume_question(Workspace& workspace, GameId id);

}  // namespace blackjack::inspector
