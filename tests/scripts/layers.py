"""Fails if a source file includes one from above or beside its own folder."""
import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]

# From the bottom up. Folders on one floor do not use each other.
FLOORS = [
    ["engine/include"],
    ["engine/text"],
    ["engine/shoe"],
    ["engine/rules"],
    ["engine/wording"],
    ["engine/checking"],
    ["engine/analysis/odds"],
    ["engine/analysis/charts"],
    ["engine/analysis/grading", "engine/analysis/fairness",
     "engine/analysis/conformance"],
    ["engine/analysis/simulation", "engine/analysis/statistics"],
    ["store/include"],
    ["store/system"],
    ["store/format"],
    ["store/sqlite/access"],
    ["store/sqlite", "store/log", "store/exchange"],
    ["store/exchange/charts", "store/exchange/hands"],
    ["store/rounds"],
    ["store/rounds/search"],
    ["store/audit", "store/report"],
    ["tools/terminal", "inspector/model/record"],
    ["tools/json", "inspector/model/jobs"],
    ["tools/play", "tools/conform", "inspector/model/shown"],
    ["tools/commands", "inspector/model/file"],
    ["inspector/model/workspace"],
    ["inspector/model/questions"],
    ["tools", "inspector/draw"],
    ["inspector/panels/game", "inspector/panels/dialogs"],
    ["inspector/panels/file"],
    ["inspector/panels"],
    ["inspector/window"],
    ["inspector"],
]
FLOOR_OF = {name: floor for floor, row in enumerate(FLOORS) for name in row}
FRONT_ENDS = ("tools", "inspector")
# These hand out records that nobody has checked.
NOT_FOR_FRONT_ENDS = ("store/sqlite", "store/sqlite/access", "store/log")


def folder_of(file: pathlib.Path) -> str:
    return file.parent.relative_to(ROOT).as_posix().removesuffix("/blackjack")


def included_by(file: pathlib.Path) -> list[pathlib.Path]:
    names = re.findall(r'^#include ["<](.+)[">]', file.read_text(), re.M)
    places = [ROOT, ROOT / "engine/include", ROOT / "store/include"]
    paths = [place / name for name in names for place in places]
    return [path for path in paths if path.is_file()]


def objection(user: str, used: str) -> str:
    user_top, used_top = user.split("/")[0], used.split("/")[0]
    if user == used:
        return ""
    if FLOOR_OF[used] >= FLOOR_OF[user]:
        return f"{used} is not below {user}"
    if used_top in FRONT_ENDS and used_top != user_top:
        return "one front end may not use the other"
    if user_top in FRONT_ENDS and used in NOT_FOR_FRONT_ENDS:
        return "a front end reads records through store/rounds"
    return ""


def problems() -> list[str]:
    files = [file for top in ("engine", "store", *FRONT_ENDS)
             for file in sorted((ROOT / top).rglob("*.[ch]pp"))]
    if unplaced := {folder_of(file) for file in files} - FLOOR_OF.keys():
        return [f"{folder} has no floor" for folder in sorted(unplaced)]
    found = []
    for file in files:
        name = file.relative_to(ROOT).as_posix()
        for header in included_by(file):
            if why := objection(folder_of(file), folder_of(header)):
                found.append(f"{name} includes {header.name}: {why}")
        if "<openssl/" in file.read_text() and file.name != "crypto.cpp":
            found.append(f"{name} uses OpenSSL, which is crypto.cpp's job")
    return found


sys.exit("\n".join(problems()) or 0)
