#include "window/window.hpp"

#include <csignal>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <png.h>

#include "panels/screen.hpp"

namespace blackjack::inspector {
namespace {

[[noreturn]] void give_up(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string message = fmt::format("{} ({}): `blackjack replay` tells a game in the terminal", what,
                                            reason == nullptr ? "no reason given" : reason);
    glfwTerminate();
    throw Error(message);
}

Size fitted_to_monitor(Size size) {
    GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return size;
    Size area;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.width, &area.height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const auto fit = [&](int length, int room) {
        return room > 0 ? std::min(length, static_cast<int>(static_cast<float>(room) / scale)) : length;
    };
    return {fit(size.width, area.width), fit(size.height, area.height)};
}

std::string png_of_frame(Size size) {
    constexpr int channels = 3;
    std::vector<unsigned char> pixels(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) *
                                      channels);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(size.width);
    image.height = static_cast<png_uint_32>(size.height);
    image.format = PNG_FORMAT_RGB;
    const int bottom_row_first = -size.width * channels;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string png(length, '\0');
    if (png_image_write_to_memory(&image, png.data(), &length, 0, pixels.data(), bottom_row_first, nullptr) == 0)
        throw Error(fmt::format("cannot make the picture: {}", static_cast<const char*>(image.message)));
    png.resize(length);
    return png;
}

}  // namespace

OutputFile screenshot_file(const std::filesystem::path& file) {
    const auto is_png = [](const std::filesystem::path& there) { return start_of_file(there, 4) == "\x89PNG"; };
    return {file, {"a PNG picture", is_png}};
}

Window::Window(Size size, bool fit_monitor) {
    if (glfwInit() == GLFW_FALSE) give_up("there is no display to open a window on");
    if (fit_monitor) size = fitted_to_monitor(size);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    // Docks find the desktop entry, and so the icon, by this name.
    constexpr const char* application = "blackjack-inspector";
    glfwWindowHintString(GLFW_X11_CLASS_NAME, application);
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, application);
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, application);
#endif
    handle_ = glfwCreateWindow(size.width, size.height, "", nullptr, nullptr);
    if (handle_ == nullptr) give_up("the display has no OpenGL 3");
    limit_size();
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // blinking would need frames while nothing happens
    ImGui_ImplGlfw_InitForOpenGL(handle_, false);
    ImGui_ImplOpenGL3_Init("#version 130");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

float Window::monitor_scale() const {
    // Where the framebuffer has more pixels than the window, the system does that part of the scaling.
    float content = 1;
    Size window;
    Size framebuffer;
    glfwGetWindowContentScale(handle_, &content, nullptr);
    glfwGetWindowSize(handle_, &window.width, &window.height);
    glfwGetFramebufferSize(handle_, &framebuffer.width, &framebuffer.height);
    return framebuffer.width > 0 ? content * static_cast<float>(window.width) / static_cast<float>(framebuffer.width)
                                 : content;
}

void Window::limit_size() {
    const float scale = monitor_scale();
    if (std::exchange(scale_of_limits_, scale) == scale) return;
    const Size least = fitted_to_monitor({Settings::least_width, Settings::least_height});
    const auto scaled = [&](int length) { return static_cast<int>(std::lround(static_cast<float>(length) * scale)); };
    glfwSetWindowSizeLimits(handle_, scaled(least.width), scaled(least.height), GLFW_DONT_CARE, GLFW_DONT_CARE);
}

Size Window::size() const {
    Size pixels;
    glfwGetWindowSize(handle_, &pixels.width, &pixels.height);
    const auto unscaled = [&](int length) {
        return static_cast<int>(std::lround(static_cast<float>(length) / monitor_scale()));
    };
    return {unscaled(pixels.width), unscaled(pixels.height)};
}

void Window::set_title(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle_, (title_ = title).c_str());
}

void Window::render(float zoom, const std::function<void()>& draw, OutputFile* screenshot) {
    limit_size();
    const Size room = size();
    const float fitting =
        std::min(static_cast<float>(room.width) / design_width, static_cast<float>(room.height) / design_height);
    // A large window spends most of its room on larger text and cards, and the rest on longer lists.
    const float wanted = zoom * std::max(1.F, 0.86F * fitting);
    constexpr float scale_steps = 20;  // so that a drag of the window's edge does not remake the fonts at every pixel
    set_scale(
        std::max(0.5F, std::floor(std::min(wanted, fitting) * monitor_scale() * scale_steps + 0.01F) / scale_steps));

    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    restore_mouse();
    ImGui::NewFrame();
    draw();
    ImGui::Render();

    Size framebuffer;
    glfwGetFramebufferSize(handle_, &framebuffer.width, &framebuffer.height);
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(colour::window);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    if (screenshot != nullptr) screenshot->write(png_of_frame(framebuffer));
    glfwSwapBuffers(handle_);
}

}  // namespace blackjack::inspector
