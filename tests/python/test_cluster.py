"""On a real cluster of processes."""
import os
import shutil
import signal
import time

import pytest
from distributed import Client

import blackjack
from blackjack import Error, Rules


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, set_as_default=False,
                dashboard_address=None) as client:
        yield client


@pytest.mark.parametrize("rules, strategy, options", [
    ("casino", "basic", {"rounds": 1}),
    ("casino", "basic", {"rounds": 30_000_001, "bet": 10**6}),
    ("duel", "dealer", {"rounds": 3_000_000}),
    ("casino", "perfect", {"rounds": 9_000}),
    (Rules("casino", surrender=True, boxes=3), "hi-lo",
     {"rounds": 5_000_000, "box": 2, "bankroll": 1000}),
])
def test_totals_are_those_of_one_machine(rules, strategy, options, client):
    assert blackjack.simulate(rules, strategy, seed=1, client=client,
                              **options) == \
        blackjack.simulate(rules, strategy, seed=1, **options)


def test_a_sweep_needs_no_file_on_the_workers(client, root):
    shutil.copy(root / "docs/examples/hi-lo.toml", "mine.toml")
    assert not any(client.run(os.path.exists, "mine.toml").values())
    arguments = ([Rules("casino", decks=decks) for decks in (2, 6)],
                 ["basic", "mine.toml"])
    found = blackjack.sweep(*arguments, rounds=5e6, seed=2, client=client)
    assert found == blackjack.sweep(*arguments, rounds=5e6, seed=2)
    assert len({each.net for each in found}) == 4


def test_a_killed_worker_changes_nothing(client):
    workers = set(client.run(os.getpid).values())
    victims = [min(workers)]

    def kill(doing, share):
        if doing == "simulating" and share > 0.2 and victims:
            os.kill(victims.pop(), signal.SIGKILL)
    found = blackjack.simulate("casino", rounds=2e8, seed=3, client=client,
                               progress=kill)
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != workers
    assert found == blackjack.simulate("casino", rounds=2e8, seed=3)


def test_ctrl_c_leaves_no_task_behind(client):
    def interrupt(doing, share):
        if doing == "simulating":
            signal.raise_signal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        blackjack.simulate(rounds=1e13, client=client, progress=interrupt)
    deadline = time.monotonic() + 60
    while any(client.processing().values()):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_bad_input_never_reaches_the_cluster(client):
    with pytest.raises(Error, match="unknown strategy"):
        blackjack.sweep("casino", ["basic", "best"], client=client)
    assert blackjack.sweep([], client=client) == []
