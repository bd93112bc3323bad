"""The manual's examples run, and the package installs as it says."""
import doctest
import re
import shutil
import subprocess
import sys

import pytest

pytest.importorskip("gymnasium")


def test_the_examples_give_what_is_shown(root, monkeypatch):
    page = "python.md"
    monkeypatch.syspath_prepend(root / "docs/examples/conform")
    text = (root / "docs" / page).read_text()
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(re.findall("```pycon\n(.*?)```", text, re.S)), {}, page,
        page, 0)
    result = doctest.DocTestRunner(
        optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE,
    ).run(examples)
    assert result.failed == 0 and result.attempted > 10


def test_the_core_needs_nothing_but_python():
    # With -S there are no installed packages.
    script = "import blackjack; print(blackjack.odds('T T', '5').best)"
    assert subprocess.check_output([sys.executable, "-S", "-c", script]) == \
        b"stand\n"


@pytest.mark.slow
def test_a_wheel_from_git_trains_the_example_in_a_fresh_environment(
        root, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    shutil.copytree(root, "repository", ignore=shutil.ignore_patterns(
        ".git", "build*", "tests"))
    subprocess.run(f"""set -e
        git -C repository init --quiet
        git -C repository add .
        git -C repository -c user.name=test -c user.email=test@localhost \\
            -c commit.gpgsign=false commit --quiet -m sources
        '{sys.executable}' -m pip wheel --no-index --no-build-isolation \\
            'git+file://{tmp_path}/repository'
        cp repository/docs/examples/python/train.py .
        rm -rf repository
        '{sys.executable}' -m venv --system-site-packages fresh
        fresh/bin/pip install --no-index "$(echo blackjack-*.whl)[all]"
        """, shell=True, check=True)
    [package] = tmp_path.glob("fresh/lib/python3.??/site-packages/blackjack")
    assert {"py.typed", "_native.pyi"} <= {
        file.name for file in package.iterdir()}
    told = subprocess.check_output(["fresh/bin/python", "train.py"], text=True)
    assert float(re.search(r"it is ([\d.]+)% short", told)[1]) < 0.5
    assert (tmp_path / "training.png").read_bytes().startswith(b"\x89PNG")
