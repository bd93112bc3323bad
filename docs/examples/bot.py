#!/usr/bin/env python3
"""A small bot. Its arguments go to `blackjack play --json`.

    python3 bot.py --rounds 100 --rules casino
"""
import json
import subprocess
import sys
from typing import Any


def choose(prompt: dict[str, Any]) -> str:
    legal = prompt["legal"]
    if "bet" in legal:
        return "1"
    if "decline" in legal:
        return "decline"
    dealer_is_weak = prompt["dealer_total"] <= 6
    stand_on = 18 if prompt["soft"] else 13 if dealer_is_weak else 17
    return "hit" if prompt["total"] < stand_on and "hit" in legal else "stand"


def main() -> int:
    rounds = [] if "--rounds" in sys.argv else ["--rounds", "10"]
    command = ["blackjack", "play", "--json", *rounds, *sys.argv[1:]]
    with subprocess.Popen(command, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True) as game:
        assert game.stdin and game.stdout
        net = 0
        for line in game.stdout:
            message = json.loads(line)
            if message["kind"] == "prompt":
                print(choose(message), file=game.stdin, flush=True)
            elif message["kind"] == "settle":
                net += message["net"]
            elif message["kind"] == "receipt":
                print(f"net {net / 100:+.2f}, receipt {message['receipt']}")
    return game.returncode


if __name__ == "__main__":
    sys.exit(main())
