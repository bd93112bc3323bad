"""The GIL, progress and Ctrl-C."""
import os
import pty
import signal
import sqlite3
import subprocess
import sys
import threading

import pytest

import blackjack

ENDLESS = 10**14


class Enough(Exception):
    pass


def test_progress_rises_and_its_function_can_end_the_call():
    shares = []

    def note(doing, share):
        if doing == "simulating":
            shares.append(share)
        if len(shares) == 3:
            raise Enough
    with pytest.raises(Enough):
        blackjack.simulate(rounds=ENDLESS, progress=note)
    assert shares == sorted(shares) and 0 < shares[-1] < 1


@pytest.mark.parametrize("call", [
    f"simulate(rounds={ENDLESS})", f"plan(rounds={ENDLESS})",
    f"simulate('casino', 'perfect', rounds={ENDLESS})",
    "conform(lambda case: time.sleep(0.1) or 0)"])
def test_a_terminal_gets_a_bar_and_ctrl_c_stops_the_call(call):
    ours, theirs = pty.openpty()
    script = ("import time; from blackjack import *\n"
              f"try: {call}\n"
              "except KeyboardInterrupt: print(odds('T T', '5').best)")
    with subprocess.Popen([sys.executable, "-c", script], stderr=theirs,
                          stdout=subprocess.PIPE) as python:
        os.close(theirs)
        assert b"%" in os.read(ours, 1000)
        python.send_signal(signal.SIGINT)
        assert python.stdout.read() == b"stand\n"
    os.close(ours)


def test_a_pipe_gets_no_bar(capfd):
    blackjack.simulate("casino", "perfect", rounds=30_000, threads=1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("call", [blackjack.verify, blackjack.read])
def test_reading_can_be_stopped(call, command):
    command("play --strategy basic --rounds 100000 --no-sync")

    def stop(doing, share):
        raise Enough
    with pytest.raises(Enough):
        call("blackjack.db", progress=stop)


def test_ctrl_c_ends_a_wait_for_another_writer():
    game = blackjack.Game(db="a.db")
    other = sqlite3.connect("a.db")
    other.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        game.deal()
    other.close()
    assert game.view.round == 0
    game.close()
    with blackjack.Game.resume("a.db") as game:
        assert game.deal().round == 1
