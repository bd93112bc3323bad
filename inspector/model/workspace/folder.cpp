#include "inspector/model/workspace/folder.hpp"

#include <algorithm>
#include <filesystem>

namespace blackjack::inspector {

std::vector<std::string> complete_path(const std::string& typed) {
    namespace fs = std::filesystem;
    const fs::path folder = fs::path(typed).has_parent_path() ? fs::path(typed).parent_path() : ".";
    const std::string start = fs::path(typed).filename().string();
    std::vector<std::string> paths;
    std::error_code unreadable;
    for (fs::directory_iterator entry(folder, unreadable); entry != fs::directory_iterator();
         entry.increment(unreadable)) {
        const std::string file = entry->path().filename().string();
        if (!file.starts_with(start) || (file.starts_with('.') && start.empty())) continue;
        if (entry->is_directory(unreadable)) {
            paths.push_back(entry->path().string() + "/");
        } else if (file.ends_with(".db") || file.ends_with(".jsonl") || file.ends_with(".sqlite") || file == start) {
            paths.push_back(entry->path().string());
        }
    }
    std::ranges::sort(paths, {}, [](const std::string& path) { return std::pair(!path.ends_with('/'), path); });
    if (start.empty() && folder != folder.root_path()) paths.insert(paths.begin(), (folder / "..").string() + "/");
    return paths;
}

}  // namespace blackjack::inspector
