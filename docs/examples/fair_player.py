#!/usr/bin/env python3
"""A player who does not trust the house.

    python3 fair_player.py PUBLIC_KEY LOG COMMAND...

COMMAND speaks for the house, as `blackjack play --json --house-key FILE`
does. This plays ten rounds with a new seed for each answer, keeps all that
it is shown in LOG, and checks it.
"""
import json
import secrets
import subprocess
import sys
from typing import Any, TextIO

ROUNDS = 10

Line = dict[str, Any]


class House:
    def __init__(self, command: list[str], log: TextIO) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            encoding="utf-8")
        self.log = log

    def listen(self) -> list[Line]:
        """Gives its lines up to and with the next prompt or the receipt."""
        lines = []
        for text in self.process.stdout or ():
            self.log.write(text)
            lines.append(json.loads(text))
            if lines[-1]["kind"] in ("prompt", "receipt"):
                return lines
        sys.exit("the house stopped answering")

    def tell(self, answer: Line) -> list[Line]:
        print(json.dumps(answer), file=self.process.stdin, flush=True)
        return self.listen()


def choose(prompt: Line) -> str:
    if "decline" in prompt["legal"]:
        return "decline"
    wants_card = prompt["total"] < 17 and "hit" in prompt["legal"]
    return "hit" if wants_card else "stand"


def make_move(house: House) -> list[Line]:
    seed = secrets.token_hex(16)
    lines = house.tell({"client_seed": seed})
    prompt = lines[-1]
    mine: list[Line] = []
    if len(lines) == 1 and prompt.get("legal") == ["bet"]:
        chips = prompt.get("min_bet", 100) // 100
        stake = 100 * chips * prompt.get("boxes", 1)
        mine = [{"kind": "round_start", "stake": stake}]
        lines = house.tell({"bet": chips})
    elif len(lines) == 1 and prompt["kind"] == "prompt":
        mine = [{"kind": choose(prompt)}]
        lines = house.tell({"action": choose(prompt)})

    # The player signs nothing here, so only the player can check these.
    moves = [line for line in lines if "secret" in line]
    if any(move["client_seed"] != seed for move in moves):
        sys.exit("the house did not use my client seed")
    asked, unasked = moves[:len(mine)], moves[len(mine):]
    if len(asked) < len(mine) or \
            any(move | own != move for move, own in zip(asked, mine)) or \
            any(move["kind"] != "round_start" for move in unasked):
        sys.exit("the record has moves that are not mine")
    return lines


def play(house: House) -> None:
    lines = house.listen()
    # A house that knew a seed first could pick its secrets.
    if "commitment" not in lines[0] or len(lines) != 2:
        sys.exit("the house must commit, and then ask for a seed")
    rounds = 0
    while rounds < ROUNDS and lines[-1]["kind"] == "prompt":
        lines = make_move(house)
        rounds += sum(line["kind"] == "settle" and "seal" in line
                      for line in lines)
    if lines[-1]["kind"] == "prompt":
        house.tell({"action": "quit"})
    house.process.wait()


def main(public_key: str, log_file: str, *command: str) -> None:
    with open(log_file, "x", encoding="utf-8") as log:
        play(House(list(command), log))
    report = json.loads(subprocess.run(
        ["blackjack", "verify", log_file, "--house", public_key, "--json"],
        stdout=subprocess.PIPE).stdout)
    if not report["ok"]:
        sys.exit(f"not verified: {report['faults'][0]['message']}")
    game = report["games"][0]
    print(f"{game['rounds']} rounds proved; receipt {game['signed_receipt']}")
    if game["moves_with_old_seed"]:
        print("The house could foresee the deals that it did not ask me for.")


if __name__ == "__main__":
    main(*sys.argv[1:])
