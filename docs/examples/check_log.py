#!/usr/bin/env python3
"""Checks a log's seals, signatures and cards from docs/format.md alone.

    python3 check_log.py game.jsonl

It shares no code with the engine, and needs `openssl` for ChaCha20 and
Ed25519. It does not check the play or the payouts.
"""
import hashlib
import json
import pathlib
import re
import struct
import subprocess
import sys
import tempfile
from typing import Any

Event = dict[str, Any]

WEAK_KEY = (
    "0[01]0{60}[08]0|e[cde]f{60}[7f]f"
    "|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5"
    "|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a")


def require(holds: object, event: Event, fault: str) -> None:
    if not holds:
        sys.exit(f"event {event['seq']}: {fault}")


def shuffled(game: Event, seed: str, nonce: int,
             taken: list[str]) -> list[str]:
    deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
    cards: list[str] = deck * game["rules"]["decks"]
    for card in taken:
        cards.remove(card)
    key = hashlib.sha256(seed.encode()).hexdigest()
    counter_and_nonce = (bytes(4) + nonce.to_bytes(12, "little")).hex()
    stream = subprocess.check_output(
        ["openssl", "enc", "-chacha20", "-K", key, "-iv", counter_and_nonce],
        input=bytes(2048))
    words = iter(struct.unpack("<1024H", stream))
    for i in range(len(cards) - 1):
        n = len(cards) - i
        m = next(words) * n
        while m % 65536 < 65536 % n:
            m = next(words) * n
        j = i + m // 65536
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


def check_cards(game: Event, events: list[Event]) -> str:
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


def is_signed(house: str, receipt: str, signature: str) -> bool:
    files = {"key": bytes.fromhex("302a300506032b6570032100" + house),  # DER
             "text": f"blackjack receipt {receipt}".encode(),
             "signature": bytes.fromhex(signature)}
    command = ("openssl pkeyutl -verify -pubin -keyform DER -inkey key"
               " -rawin -in text -sigfile signature")
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            pathlib.Path(folder, name).write_bytes(content)
        run = subprocess.run(command.split(), cwd=folder, capture_output=True)
    return run.returncode == 0 and not re.fullmatch(WEAK_KEY, house)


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
            require(is_signed(game["house"], receipt, signature), event,
                    "wrong or missing signature")
    return receipt or sys.exit("the log has no seals")


def main(path: str) -> None:
    with open(path, encoding="utf-8") as log:
        lines = [json.loads(line) for line in log]
    said_to_a_bot = ("prompt", "grade", "error", "receipt")
    events = [line for line in lines if line["kind"] not in said_to_a_bot]
    game = events[0]
    require("seed" in game or "house" in game, game,
            "the seed is missing: check the game's export instead")
    caveat = check_cards(game, events[1:])
    print(f"cards and seals hold up to {check_seals(game, events)}{caveat}")
    if "house" in game:
        print("every seal is signed by", game["house"])


if __name__ == "__main__":
    main(sys.argv[1])
