#!/usr/bin/env python3
"""A player who does not trust the house.

    python3 fair_player.py PUBLIC_KEY LOG COMMAND...

COMMAND speaks for the house, as `blackjack play --json --house-key FILE`
does. This plays ten rounds, keeps all that it is shown in LOG, and checks it.
"""
import json
import secrets
import subprocess
import sys
from typing import Any

ROUNDS = 10
CHOICES = ("hit", "stand", "double", "split", "surrender", "insure", "decline")


def choose(prompt: dict[str, Any]) -> str:
    if "decline" in prompt["legal"]:
        return "decline"
    wants_card = prompt["total"] < 17 and "hit" in prompt["legal"]
    return "hit" if wants_card else "stand"


def play(command: list[str], log_file: str, seed: str) -> None:
    shown: list[dict[str, Any]] = []
    chosen: list[str] = []
    has_left = False
    with subprocess.Popen(command, stdin=subprocess.PIPE, encoding="utf-8",
                          stdout=subprocess.PIPE) as house, \
            open(log_file, "x", encoding="utf-8") as log:
        assert house.stdin and house.stdout
        for line in house.stdout:
            log.write(line)
            message = json.loads(line)
            if message["kind"] != "prompt":
                shown.append(message)
                continue
            if message["legal"] == ["client_seed"]:
                # A house that knew the seed first could pick its secrets.
                if not shown or "commitment" not in shown[0]:
                    sys.exit("the house asked for a seed before it committed")
                answer = json.dumps({"client_seed": seed})
            elif shown[-1].get("round", 0) >= ROUNDS and not has_left:
                answer, has_left = "leave", True  # the shoe is then disclosed
            elif message["legal"] == ["bet"]:
                answer = "1"
            else:
                chosen.append(answer := choose(message))
            print(answer, file=house.stdin, flush=True)

    # No signature shows whose the choices were.
    if chosen != [event["kind"] for event in shown if event["kind"] in CHOICES
                  and event["seat"] == "player"]:
        sys.exit("the record has choices that are not mine")


def main(public_key: str, log_file: str, *command: str) -> None:
    seed = secrets.token_hex(16)
    play(list(command), log_file, seed)
    report = json.loads(subprocess.run(
        ["blackjack", "verify", log_file, "--house", public_key, "--json"],
        stdout=subprocess.PIPE).stdout)
    if not report["ok"]:
        sys.exit(f"not verified: {report['faults'][0]['message']}")
    game = report["games"][0]
    if game["client_seeds"] != [seed]:
        sys.exit("the house did not use my client seed")
    if "undisclosed_shoe" in game:
        sys.exit("the house has not disclosed its last shoe")
    print(f"{game['rounds']} rounds proved; receipt {game['signed_receipt']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
