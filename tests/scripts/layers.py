"""Fails if a source file includes one from above or beside its own folder."""
import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]

# From the bottom up, each folder with the public headers that it is behind.
# Folders on one floor do not use each other.
FLOORS = [
    {"engine/support": "error text work"},
    {"engine/rules": "card rules event table refusal play_rules notation"},
    {"engine/dealing": "fault state codes"},
    {"engine/game": "game player_view"},
    {"engine/odds": "odds"},
    {"engine/strategy": "strategy"},
    {"engine/grading": "grading", "engine/simulation": "simulation",
     "engine/conformance": "conformance foreign_hands traits"},
    {"engine/statistics": "statistics", "engine/planning": "planning",
     "engine/learning": "learning"},
    {"engine/drill": "drill"},
    {"engine/wording": "narration"},
    {"store/system": "system json"},
    {"store/files": "files conform_lines", "store/record": "record"},
    {"store/sqlite": "database drill_history"},
    {"store/games": "games recorder search"},
    {"store/audit": "verify regression review conform",
     "store/remote": "table_api served_games remote_game"},
    {"store/transfer": "transfer test_suite"},
    {"store/report": "report", "store/results": "results"},
    {"tools/cli": "", "tools/server/http": "", "tools/python/native": "",
     "inspector/model": ""},
    {"tools/server": "", "inspector/draw": ""},
    {"inspector/panels": ""},
    {"inspector/window": ""},
]
FLOOR_OF = {name: floor for floor, row in enumerate(FLOORS) for name in row}
BEHIND = {header: name for row in FLOORS for name, headers in row.items()
          for header in headers.split()}
# Each of these libraries is known in one place alone.
KEPT_TO = {"<openssl/": "engine/dealing/crypto.cpp",
           "<sqlite3": "store/sqlite", "<SQLiteCpp/": "store/sqlite",
           "<imgui": "inspector/draw", "<curl/": "tools/cli/curl_line.cpp",
           "<boost/": "tools/server/http", "<pybind11/": "tools/python"}


def folder_of(file: pathlib.Path) -> str:
    if file.parent.name == "blackjack":
        return BEHIND.get(file.stem, file.name)
    return file.parent.relative_to(ROOT).as_posix()


def included_by(file: pathlib.Path) -> list[pathlib.Path]:
    names = re.findall(r'^#include ["<](.+)[">]', file.read_text(), re.M)
    places = ["", "engine/include", "store/include", "tools", "inspector"]
    paths = [ROOT / place / name for name in names for place in places]
    return [path for path in paths if path.is_file()]


def problems_of(file: pathlib.Path) -> list[str]:
    name = file.relative_to(ROOT).as_posix()
    own = folder_of(file)
    found = [f"{name} uses {library}>, which is for {place}"
             for library, place in KEPT_TO.items()
             if library in file.read_text() and not name.startswith(place)]
    if '#include "..' in file.read_text():
        found.append(f"{name} includes a file by a path with '..'")
    for header in included_by(file):
        used = folder_of(header)
        if used != own and FLOOR_OF[used] >= FLOOR_OF[own]:
            found.append(f"{name} includes {header.name}, which is not below")
    return found


def problems() -> list[str]:
    files = [file for top in ("engine", "store", "tools", "inspector")
             for file in sorted((ROOT / top).rglob("*.[ch]pp"))]
    if unplaced := {folder_of(file) for file in files} - FLOOR_OF.keys():
        return [f"{folder} has no floor" for folder in sorted(unplaced)]
    return [problem for file in files for problem in problems_of(file)]


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or 0)
