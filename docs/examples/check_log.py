#!/usr/bin/env python3
"""Checks a log's seals and cards from docs/format.md alone.

    python3 check_log.py game.jsonl

It shares no code with the engine, and needs `openssl` for ChaCha20.
"""
import hashlib
import json
import struct
import subprocess
import sys
from typing import Any


def shuffled(game: dict[str, Any], nonce: int, taken: list[str]) -> list[str]:
    deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
    cards: list[str] = deck * game["rules"]["decks"]
    for card in taken:
        cards.remove(card)
    key = hashlib.sha256(game["seed"].encode()).hexdigest()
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


def check(path: str) -> str:
    game: dict[str, Any] = {}
    shoe: list[str] = []
    on_table: list[str] = []
    hashed = receipt = ""
    for line in open(path, encoding="utf-8"):
        event = json.loads(line)
        kind, seal = event["kind"], event.pop("seal", None)
        if kind == "game_start":
            game = event
        elif kind == "round_start":
            on_table = []
        elif event.get("refill"):
            shoe = shuffled(game, event["shoe"] + 2**64, on_table)
        elif kind in ("shuffle", "reshuffle"):
            top = game.get("stacked", []) if event["shoe"] == 1 else []
            shoe = top + shuffled(game, event["shoe"], top)
        elif kind in ("deal", "hit", "double"):
            on_table.append(shoe.pop(0))
            if on_table[-1] != event["card"]:
                sys.exit(f"event {event['seq']}: wrong card")

        hashed += json.dumps(event, sort_keys=True, separators=(",", ":"),
                             ensure_ascii=False) + "\n"
        if seal:
            hashed = hashlib.sha256(hashed.encode()).hexdigest()
            if hashed != seal:
                sys.exit(f"event {event['seq']}: wrong seal")
            receipt = f"{event['seq']}:{seal}"
    return receipt or sys.exit("the log has no seals")


if __name__ == "__main__":
    print("cards and seals hold up to", check(sys.argv[1]))
