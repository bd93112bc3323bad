#include "panels/screen.hpp"

#include "panels/menu.hpp"
#include "panels/table_panes.hpp"

namespace blackjack::inspector {
namespace {

// What is drawn over the panes, or in place of them.

void draw_welcome(Box box, bool opening, const Press& press) {
    Box column = box.centred(px(720), px(380));
    const float width = px(104);
    Box cards =
        column.cut_top(width * card_aspect, px(28)).centred(2 * width + px(12), std::round(width * card_aspect));
    for (const Card card : {Card(Rank::ace, Suit::spades), Card(Rank::king, Suit::hearts)})
        draw_card(cards.cut_left(width, px(12)), {card});
    text(column.cut_top(px(32)), "Blackjack Inspector", fonts().title, colour::text, Align::centre);
    text(column.cut_top(px(26), px(24)),
         opening ? "Opening…"
                 : "Play and practise. Replay a game, prove it was fair, and see what each decision was worth.",
         fonts().body, colour::muted, Align::centre);
    if (opening) return;

    Box row = column.cut_top(px(42), px(20));
    for (const KeyButton& each : {KeyButton{"New game (Ctrl+N)", "Ctrl+N", "", Look::primary},
                                  {"Drill (Y)", "Y"},
                                  {"Look at a demo (Ctrl+D)", "Ctrl+D"},
                                  {"Open (O)", "O"}})
        key_button(row.cut_left(px(174), px(8)), each, press);
    text(column.cut_top(px(20)), "Or drop a database, a log or a folder of tests on this window.", fonts().small,
         colour::faint, Align::centre);
}

// Neither a message nor a fault is ever given a capital, since either may begin with a file's name.
void draw_notice(Box area, const Notice& notice) {
    const std::string message = (notice.is_problem ? "✗  " : "") + notice.text;
    const float width = std::min(text_width(message, fonts().body) + px(2), std::min(area.width(), px(1100)) - px(60));
    const float height = paragraph({0, 0, width, px(100)}, message, fonts().body, 0);
    const Box box =
        area.inset(0, px(20)).cut_bottom(std::max(height + px(18), px(54))).centred(width + px(32), height + px(18));
    fill(box, colour::raised, px(8));
    outline(box, notice.is_problem ? colour::bad : colour::accent, px(8), px(1));
    paragraph({box.left + px(16), box.top + px(10), box.right - px(16), box.bottom}, message, fonts().body,
              colour::text);
}

/// An ImGui window over the whole screen, for as long as it lives.
class Layer {
public:
    Layer(const char* id, ImGuiWindowFlags flags) {
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin(id, nullptr,
                     flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav);
        push_font(fonts().body.face, fonts().body.size);
    }
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() {
        ImGui::PopFont();
        ImGui::End();
    }
};

}  // namespace

Screen::Screen(Workspace& workspace, Desktop desktop) : workspace_(workspace), desktop_(std::move(desktop)) {
    desktop_.show_dialog = [this](Dialog dialog) {
        search_.take_focus = dialog == Dialog::search_box;
        shows_menu_ = dialog == Dialog::menu;
        dialog_.begin(question_for(dialog, workspace_));
    };
    press_ = [this](std::string_view key) {
        afterwards_.emplace_back([this, name = std::string(key)] { press(workspace_, desktop_, name); });
    };
    act_ = [this](const std::function<void(Workspace&)>& act) {
        afterwards_.emplace_back([this, act] {
            workspace_.clear_notice();
            workspace_.attempt([&] { act(workspace_); });
        });
    };
    move_ = [this](const std::function<void(Cursor&)>& move) {
        act_([move](Workspace& each) { move(each.open_game()->cursor()); });
    };
}

bool Screen::frame(const std::vector<std::string>& keys) {
    const Box screen{0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
    const int dialog_before = dialog_.generation();
    if (std::exchange(workspace_generation_, workspace_.generation()) != workspace_.generation() && dialog_.is_open())
        dialog_.begin(nullptr);
    const bool typing = ImGui::GetIO().WantTextInput;
    {
        const Layer layer("panes", ImGuiWindowFlags_NoBringToFrontOnFocus);
        workspace_.attempt([&] { draw_view(screen.inset(px(6), px(6))); });  // the file can fail under us
        // A notice lies where it hides no button: over the chart of results, or above the table's controls.
        Box area = screen;
        if (workspace_.view() == View::table || workspace_.view() == View::drill) area.cut_bottom(px(150));
        if (workspace_.view() != View::welcome && workspace_.opening()) draw_notice(area, {"Opening…"});
        if (workspace_.comparing()) draw_notice(area, {"Comparing… Esc stops it."});
        if (workspace_.notice()) draw_notice(area, *workspace_.notice());
    }
    if (shows_menu_) {
        const Layer layer("menu", 0);
        if (const auto key = draw_menu(screen, workspace_.view())) {
            shows_menu_ = false;
            press_(*key);
        }
    }
    if (dialog_.is_open()) {
        const Layer layer("dialog", 0);
        dialog_.draw(screen);
    }

    if (std::exchange(search_.submitted, false)) {
        workspace_.clear_notice();
        search_.take_focus = !workspace_.attempt([&] { workspace_.start_search(search_.query); });
    }
    for (const std::string& key : keys) take_key(key, typing);
    for (const auto& action : std::exchange(afterwards_, {})) action();
    dialog_.finish_frame();
    const bool ends_typing = typing && !keys.empty() && (keys.back() == "Enter" || keys.back() == "Esc");
    return ends_typing || search_.take_focus || dialog_.generation() != dialog_before;
}

void Screen::take_key(const std::string& key, bool is_typing) {
    if (dialog_.is_open()) return dialog_.press(key);
    const bool closes_menu = std::exchange(shows_menu_, false) && is_among(key, "Esc ? F1");
    if (!is_typing && !closes_menu) press_(key);
}

void Screen::draw_view(Box screen) {
    const View view = workspace_.view();
    if (view == View::list || view == View::game || view == View::comparison)
        draw_header(screen, workspace_, search_, press_);
    search_.take_focus = false;
    switch (view) {
    case View::welcome: return draw_welcome(screen, workspace_.opening(), press_);
    case View::list: return draw_list(screen);
    case View::game: return draw_open_game(screen);
    case View::comparison: return draw_side_by_side(screen, *workspace_.comparison(), press_, act_);
    case View::tests: return draw_tests(screen, workspace_, tests_, press_, act_);
    case View::table:
    case View::summary: return draw_playing(screen, workspace_, press_, act_);
    case View::drill: return draw_drill(screen, *workspace_.practice(), press_);
    }
}

void Screen::draw_list(Box screen) {
    OpenFile& open_file = *workspace_.open_file();
    const float gap = px(6);
    const float spare_width = screen.width() - px(design_width);
    draw_tabbed_pane(screen.cut_right(px(400) + std::round(spare_width * 0.4F), gap), workspace_, tabs_, press_, act_,
                     "Statistics", [&](Box room) { draw_findings(room, open_file, findings_, act_); });
    draw_file_results(screen.cut_bottom(px(110), gap), open_file.games(), act_);
    draw_game_table(screen, open_file.games(), workspace_.zone, games_, act_);
}

void Screen::draw_open_game(Box screen) {
    OpenGame& open_game = *workspace_.open_game();
    const ShownRecord record = show_record(open_game);
    const float gap = px(6);
    const float spare_width = std::min(screen.width() - px(design_width), px(500));

    draw_timeline(screen.cut_bottom(px(82), gap), open_game, press_, move_);
    draw_shoe(screen.cut_bottom(px(76), gap), show_shoe(open_game, *workspace_.settings.count_system), press_, move_);
    Box right = screen.cut_right(px(336) + std::round(spare_width * 0.2F), gap);
    draw_details(right, workspace_, record, press_);
    draw_events(right, open_game, workspace_.zone, press_, move_);

    // Many boxes take the room over the list of rounds, but leave the matches and the damage theirs.
    const bool has_many_boxes = open_game.game().start().is_sound() && open_game.game().setup().rules.boxes > 3;
    const float list_width = px(330) + std::round(spare_width * 0.12F);
    const bool felt_is_wide = has_many_boxes && workspace_.open_file()->tab == Tab::usual;
    const Box tall_list = felt_is_wide ? Box{} : screen.cut_left(list_width, gap);
    Box controls = screen.cut_bottom(px(158), gap);
    const ShownDecision decision = show_decision(open_game);
    draw_note(screen, decision.hint);
    draw_tabbed_pane(felt_is_wide ? controls.cut_left(list_width, gap) : tall_list, workspace_, tabs_, press_, act_,
                     "Rounds", [&](Box room) { draw_rounds(room, open_game, rounds_, workspace_.zone, move_); });
    draw_felt(screen, workspace_, [this](const std::function<void(Cursor&)>& to_card) {
        move_(to_card);
        act_([](Workspace& each) {
            each.shows_proof = each.shows_proof || each.open_game()->game().is_dealt(Dealt::by_move);
        });
    });
    draw_controls(pane(controls), record, decision);
}

void Screen::draw_controls(Box controls, const ShownRecord& record, const ShownDecision& decision) {
    OpenGame& open_game = *workspace_.open_game();
    draw_story(controls.cut_top(px(50), px(6)), show_heading(open_game), decision, record.damage);
    draw_transport(controls.cut_bottom(px(30), px(6)), workspace_, press_, move_);
    const Occasion occasion(open_game.cursor().state().seq);
    if (open_game.cursor().branch() && decision.legal.empty()) {
        draw_what_if_end(controls, press_);
    } else {
        draw_decision(controls, decision, "What if", press_);
    }
}

}  // namespace blackjack::inspector
