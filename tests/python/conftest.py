import json
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def programs():
    build = pathlib.Path(os.environ.get("BLACKJACK_BUILD", ROOT / "build"))
    return build / "bin"


@pytest.fixture(scope="session")
def command(programs):
    """Runs `blackjack`, and gives its output; parsed, if that is JSON."""
    def run(words, *more):
        result = subprocess.run(
            [programs / "blackjack", *words.split(), *more],
            capture_output=True, text=True)
        assert result.returncode < 2, result.stderr
        return json.loads(result.stdout) if "--json" in words \
            else result.stdout
    return run
