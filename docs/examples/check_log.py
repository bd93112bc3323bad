#!/usr/bin/env python3
"""Checks a log's seals, signatures and cards from docs/format.md alone.

    python3 check_log.py game.jsonl

It shares no code with the engine, and needs `openssl` for ChaCha20 and
Ed25519. It does not check the play, the limits or the payouts.
"""
import hashlib
import json
import pathlib
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

Event = dict[str, Any]

WEAK_KEY = (
    "0[01]0{60}[08]0|e[cde]f{60}[7f]f"
    "|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5"
    "|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a")
DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
CHOICES = ("hit", "stand", "double", "split", "surrender", "insure", "decline")


def require(holds: object, event: Event, fault: str) -> None:
    if not holds:
        sys.exit(f"event {event['seq']}: {fault}")


def words_of(seed: str, nonce: int) -> Iterator[int]:
    key = hashlib.sha256(seed.encode()).hexdigest()
    counter_and_nonce = (bytes(4) + nonce.to_bytes(12, "little")).hex()
    stream = subprocess.check_output(
        ["openssl", "enc", "-chacha20", "-K", key, "-iv", counter_and_nonce],
        input=bytes(2048))
    return iter(struct.unpack("<1024H", stream))


def pick(words: Iterator[int], n: int) -> int:
    m = next(words) * n
    while m % 65536 < 65536 % n:
        m = next(words) * n
    return m // 65536


def without(cards: list[str], taken: list[str]) -> list[str]:
    rest = list(cards)
    for card in taken:
        rest.remove(card)
    return rest


def shuffled(game: Event, seed: str, nonce: int,
             taken: list[str]) -> list[str]:
    cards = without(DECK * game["rules"]["decks"], taken)
    words = words_of(seed, nonce)
    for i in range(len(cards) - 1):
        j = i + pick(words, len(cards) - i)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def check_shoe(game: Event, events: list[Event], seed: str) -> None:
    number = events[0]["shoe"]
    top = game.get("stacked", []) if number == 1 else []
    shoe = top + shuffled(game, seed, number, top)
    on_table: list[str] = []
    hole = ""
    for event in events:
        if event["kind"] == "round_start":
            on_table = []
        elif event.get("refill"):
            shoe = shuffled(game, seed, number + 2**64, on_table)
        elif event["kind"] == "reveal":
            require(event["card"] == hole, event, "wrong card")
        elif event["kind"] in ("deal", "hit", "double"):
            card = shoe.pop(0)
            on_table.append(card)
            hole = card if event.get("face_down") else hole
            require(event.get("card", hole) == card, event, "wrong card")


def check_shoes(game: Event, events: list[Event]) -> str:
    """Gives a caveat if the last shoe is not disclosed."""
    shoes: list[list[Event]] = []
    for event in events:
        if event["kind"].endswith("shuffle") and not event.get("refill"):
            require(event["shoe"] == len(shoes) + 1, event, "wrong shoe")
            shoes.append([])
        require(shoes, event, "no shoe")
        shoes[-1].append(event)

    earlier = game.get("commitment")
    for shoe in shoes:
        if "house" not in game:
            check_shoe(game, shoe, game["seed"])
            continue
        secret = shoe[-1].get("secret", "")
        if not secret and shoe is shoes[-1]:
            return f", but the cards of shoe {len(shoes)} are not yet proved"
        hashed = hashlib.sha256(bytes.fromhex(secret)).hexdigest()
        require(hashed == earlier, shoe[-1], "wrong or missing secret")
        check_shoe(game, shoe, f"{secret}:{shoe[0]['client_seed']}")
        earlier = secret
    return ""


def starts_move(event: Event) -> bool:
    kind: str = event["kind"]
    is_choice = kind in CHOICES and event["seat"] == "player"
    return is_choice or kind == "round_start"


def moves_in(events: list[Event]) -> Iterator[tuple[Event, list[Event]]]:
    """Gives the event that starts each move, and all of the move's events."""
    move: list[Event] = []
    for event in events:
        move.append(event)
        if "seal" in event or event is events[-1]:
            starts = [each for each in move if starts_move(each)]
            require("seal" in event and len(starts) == 1, event,
                    "a move and its seal do not go together")
            yield starts[0], move
            move = []


def barred_by_a_look(game: Event, up: str, choice: str) -> str:
    """The ranks that the hole card is known not to have."""
    peek = game["rules"]["peek"]
    if choice in ("insure", "decline") or peek == "none":
        return ""
    if up[0] == "A":
        return "TJQK"
    return "A" if up[0] in "TJQK" and peek == "all" else ""


def check_shuffles(game: Event, events: list[Event]) -> None:
    cards = 52 * game["rules"]["decks"]
    cut = max(cards * game["rules"]["penetration"] // 100, 1)
    dealt = cards  # so that a shuffle is due
    for before, event in zip([game, *events], events):
        if event.get("refill"):
            require(dealt == cards, event, "the shoe is not empty")
        elif event["kind"].endswith("shuffle"):
            is_between_rounds = before["kind"] in ("game_start", "settle")
            require(dealt >= cut and is_between_rounds, event, "early shuffle")
            dealt = 0
        elif event["kind"] == "round_start":
            require(dealt < cut, event, "missing shuffle")
        dealt += event["kind"] in ("deal", "hit", "double")


def check_moves(game: Event, events: list[Event]) -> None:
    every_card = [card for card in DECK for _ in range(game["rules"]["decks"])]
    earlier = game["commitment"]
    shoe: list[str] = []
    on_table: list[str] = []
    up = hole = ""
    hole_stays = False
    for start, move in moves_in(events):
        secret = start.get("secret", "")
        require(re.fullmatch("[0-9a-f]{64}", secret) and earlier
                == hashlib.sha256(bytes.fromhex(secret)).hexdigest(),
                start, "wrong or missing secret")
        earlier = secret
        words = words_of(f"{secret}:{start['client_seed']}", 0)
        if start["kind"] == "round_start":
            on_table, up, hole, hole_stays = [], "", "", False
        elif hole and not hole_stays:
            shoe = sorted(shoe + [on_table.pop(on_table.index(hole))],
                          key=DECK.index)
            barred = barred_by_a_look(game, up, start["kind"])
            allowed = [card for card in shoe if card[0] not in barred]
            hole = allowed[pick(words, len(allowed))]
            shoe.remove(hole)
            on_table.append(hole)
        for event in move:
            if event["kind"].endswith("shuffle"):
                shoe, hole_stays = without(every_card, on_table), bool(hole)
            elif event["kind"] == "reveal":
                require(event["card"] == hole, event, "wrong card")
            elif event["kind"] in ("deal", "hit", "double"):
                on_table.append(card := shoe.pop(pick(words, len(shoe))))
                if event.get("face_down"):
                    hole = card
                    continue
                require(event["card"] == card, event, "wrong card")
                up = up or (card if event["seat"] == "dealer" else "")


def check_player(game: Event, events: list[Event]) -> None:
    latest = game
    for start, move in moves_in(events):
        text = start["kind"]
        if text == "round_start":
            stakes = start.get("stakes", [start["stake"]])
            text = " ".join(["bet", *map(str, stakes)])
        text = f"blackjack move {latest['seq']}:{latest['seal']} {text}"
        require(is_signed(game["player"], text, start["client_seed"]), start,
                "the player did not sign this move")
        latest = move[-1]


def is_signed(key: str, text: str, signature: str) -> bool:
    if not re.fullmatch("[0-9a-f]{64} [0-9a-f]{128}", f"{key} {signature}"):
        return False
    files = {"key": bytes.fromhex("302a300506032b6570032100" + key),  # DER
             "text": text.encode(),
             "signature": bytes.fromhex(signature)}
    command = ("openssl pkeyutl -verify -pubin -keyform DER -inkey key"
               " -rawin -in text -sigfile signature")
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            pathlib.Path(folder, name).write_bytes(content)
        run = subprocess.run(command.split(), cwd=folder, capture_output=True)
    return run.returncode == 0 and not re.fullmatch(WEAK_KEY, key)


def check_seals(game: Event, events: list[Event]) -> str:
    """Gives the last receipt."""
    hashed = receipt = ""
    for event in events:
        seal, signature = event.pop("seal", None), event.pop("signature", "")
        hashed += json.dumps(event, sort_keys=True, separators=(",", ":"),
                             ensure_ascii=False) + "\n"
        if seal:
            hashed = hashlib.sha256(hashed.encode()).hexdigest()
            require(hashed == seal, event, "wrong seal")
            receipt = f"{event['seq']}:{seal}"
        if seal and "house" in game:
            require(is_signed(game["house"], f"blackjack receipt {receipt}",
                              signature), event, "wrong or missing signature")
    return receipt or sys.exit("the log has no seals")


def main(path: str) -> None:
    with open(path, encoding="utf-8") as log:
        lines = [json.loads(line) for line in log]
    said_to_a_bot = ("prompt", "grade", "bet_grade", "error", "receipt")
    events = [line for line in lines if line["kind"] not in said_to_a_bot]
    game = events[0]
    require("seed" in game or "house" in game, game,
            "the seed is missing: check the game's export instead")
    caveat = ""
    if "house" in game and game["format"] == 3:
        check_shuffles(game, events[1:])
        check_moves(game, events[1:])
    else:
        caveat = check_shoes(game, events[1:])
    if "player" in game:
        check_player(game, events[1:])
    print(f"cards and seals hold up to {check_seals(game, events)}{caveat}")
    if "house" in game:
        print("every seal is signed by", game["house"])
    if "player" in game:
        print("every move is signed by", game["player"])


if __name__ == "__main__":
    main(sys.argv[1])
