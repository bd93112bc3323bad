#include <tuple>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "panels/screen.hpp"
#include "window/arguments.hpp"
#include "window/input_queue.hpp"

namespace blackjack::inspector {
namespace {

// The event loop. It sleeps until there is input, a timer or news from a worker.

void warn(std::string_view message) {
    static_cast<void>(std::fputs(fmt::format("blackjack-inspector: {}\n", message).c_str(), stderr));
}

Watch with_warnings(Watch watch) {
    watch.on_wait = warn;
    return watch;
}

class Application {
public:
    explicit Application(const Arguments& arguments);

    void run();
    /// Throws Error, after saving the picture, if the window shows a problem.
    void take_screenshot(OutputFile& file);

private:
    void wait_for_news();
    void draw_frame(OutputFile* screenshot = nullptr);

    Settings saved_settings_;
    bool size_was_given_;
    Window window_;
    std::atomic<bool> news_ = true;
    int frames_to_settle_ = 0;
    int frames_without_input_ = 0;
    InputQueue input_;
    StopOnSignals signals_;  // these two come after the window, so that their threads have ended before GLFW does
    Workspace workspace_;
    Screen screen_;
};

// ImGui takes a few frames to move the focus or a scrollbar after the frame that asked for it.
constexpr int frames_after_change = 3;

Desktop desktop_of(GLFWwindow* window) {
    return {.show_dialog = {},
            .copy = [window](const std::string& text) { glfwSetClipboardString(window, text.c_str()); },
            .paste =
                [window] {
                    const char* const text = glfwGetClipboardString(window);
                    return std::string(text == nullptr ? "" : text);
                },
            .quit = [window] { glfwSetWindowShouldClose(window, GLFW_TRUE); }};
}

Application::Application(const Arguments& arguments)
    : saved_settings_(load_settings()),
      size_was_given_(arguments.size.has_value()),
      window_(arguments.size.value_or(Size{saved_settings_.width, saved_settings_.height}), !size_was_given_),
      input_(window_.handle(), [this] { news_ = true; }),
      workspace_(
          [this] {
              news_ = true;
              glfwPostEmptyEvent();
          },
          with_warnings(signals_.watch())),
      screen_(workspace_, desktop_of(window_.handle())) {
    workspace_.settings = saved_settings_;
    workspace_.read_only = arguments.read_only;
    workspace_.yardstick = arguments.yardstick;
    workspace_.zone = arguments.zone;
    OpenRequest request = arguments.request;
    if (std::error_code unreachable; request.file.empty() && (request.is_about_one_game() ||
                                                              std::filesystem::exists(default_database, unreachable))) {
        request.file = default_database;
    }
    if (!request.file.empty()) workspace_.open(request);
}

void Application::run() {
    signals_.begin(glfwPostEmptyEvent);
    while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE && !signals_.any_came()) {
        wait_for_news();
        const auto now = Clock::now();
        const bool told = news_.exchange(false);  // before the update, so that news which comes during it is kept
        if (workspace_.update(now) || told)
            frames_to_settle_ = std::max(frames_to_settle_, input_.empty() ? 1 : frames_after_change);
        for (const std::string& file : input_.take_dropped_files()) workspace_.open({file});
        if (frames_to_settle_ > 0 || !input_.empty()) draw_frame();
        input_.finish_work(now);
    }
    Settings settings = workspace_.settings;
    if (!size_was_given_)
        std::tie(settings.width, settings.height) = std::pair(window_.size().width, window_.size().height);
    if (settings != saved_settings_) save_settings(settings);
}

void Application::wait_for_news() {
    const auto due = workspace_.next_update();
    if (frames_to_settle_ > 0 || !input_.empty() || news_) {
        glfwPollEvents();
    } else if (due) {
        glfwWaitEventsTimeout(std::max(std::chrono::duration<double>(*due - Clock::now()).count(), 0.001));
    } else {
        glfwWaitEvents();
    }
}

void Application::draw_frame(OutputFile* screenshot) {
    // After a key that opens or closes a text field, typing must wait until the focus has moved.
    const bool takes_input = frames_without_input_ == 0 && !input_.empty();
    const std::vector<std::string> keys = takes_input ? input_.release() : std::vector<std::string>();
    frames_without_input_ = std::max(frames_without_input_ - 1, 0);
    frames_to_settle_ = takes_input ? frames_after_change : std::max(frames_to_settle_ - 1, 0);
    window_.render(
        static_cast<float>(workspace_.settings.zoom_percent) / 100,
        [&] {
            if (screen_.frame(keys)) frames_without_input_ = frames_to_settle_ = frames_after_change;
        },
        screenshot);
    if (fonts_lack_characters()) frames_to_settle_ = std::max(frames_to_settle_, 1);
    window_.set_title(window_title(workspace_));
}

void Application::take_screenshot(OutputFile& file) {
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouse;  // wherever the pointer happens to be
    // Drawing is what asks for grades, so the picture is ready only when some frames in a row have asked for none.
    for (int quiet_frames = 0; quiet_frames < frames_after_change;) {
        glfwPollEvents();
        workspace_.update(Clock::now());
        draw_frame();
        quiet_frames = workspace_.busy() ? 0 : quiet_frames + 1;
        if (workspace_.busy()) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    draw_frame(&file);
    if (workspace_.notice() && workspace_.notice()->is_problem) throw Error(workspace_.notice()->text);
}

}  // namespace

}  // namespace blackjack::inspector

int main(int count, char** arguments) {
    using namespace blackjack::inspector;
    constexpr int unusable = 2;

    try {
        const Arguments parsed = parse_arguments(count, arguments);
        if (!parsed.only_print.empty()) {
            blackjack::OutputFile("-", {}).write(parsed.only_print);
        } else if (!parsed.screenshot) {
            Application(parsed).run();
        } else {
            blackjack::OutputFile screenshot = screenshot_file(*parsed.screenshot);
            Application(parsed).take_screenshot(screenshot);
        }
        return 0;
    } catch (const std::exception& error) {
        warn(blackjack::printable(error.what()));
        return unusable;
    }
}
