#include "tools/json/long_list.hpp"

#include <utility>

#include "tools/cli/output.hpp"

namespace blackjack {

void LongList::add(std::string_view json) {
    if (!std::exchange(is_empty_, false)) items_.write(",");
    items_.write(json);
}

void LongList::print_in(std::string_view report) {
    const std::size_t end_of_list = report.rfind(']');
    write_output(report.substr(0, end_of_list));
    items_.pour_into(write_output);
    say("{}", report.substr(end_of_list));
}

}  // namespace blackjack
