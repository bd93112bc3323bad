#include "inspector/window/interrupt_watch.hpp"

#include <GLFW/glfw3.h>
#include <semaphore.h>

#include "store/system/interrupts.hpp"

namespace blackjack::inspector {
namespace {

// A signal handler may post to a semaphore, but may not call GLFW.
sem_t wake_up;  // NOLINT(*-non-const-global-variables): a handler can reach no other

}  // namespace

InterruptWatch::InterruptWatch() {
    sem_init(&wake_up, 0, 0);
    catch_interrupts([] { sem_post(&wake_up); });
    thread_ = std::jthread([] {
        while (sem_wait(&wake_up) != 0) {
        }
        glfwPostEmptyEvent();
    });
}

InterruptWatch::~InterruptWatch() { sem_post(&wake_up); }

}  // namespace blackjack::inspector
