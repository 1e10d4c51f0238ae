"""Usage: python3 check_deals.py FILE [HASH [VALUE]], with what you noted before the first deal."""

import hashlib
import hmac
import json
import pathlib
import sys

file, *noted = sys.argv[1:] or sys.exit(__doc__)
match = json.loads(pathlib.Path(file).read_bytes())
seed, cards = match["seed"].encode(), [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
added = {v: name for name, v in zip(match["players"], match["values"], strict=True) if v}
if {match["hash"], *noted[:1]} != {hashlib.sha256(seed).hexdigest()}:
    sys.exit("The seed doesn't fit the hash.")
if not {*noted[1:]} <= {*added} or None in added.values() or "," in "".join(added):
    sys.exit("Your value wasn't used, or one was that no player added.")
for number, deal in enumerate(match["rounds"] or sys.exit("Nothing was dealt."), 1):
    texts = [f"{','.join(match['values'])}:{number}:{draw}".encode() for draw in range(52)]
    lots = [hmac.digest(seed, text, "sha256") for text in texts]
    deck = [card for _, card in sorted(zip(lots, cards, strict=True))]
    order, dealt = sorted(deal["seats"]), 52 - len(deal["stock"])
    first = 0 if match["game"] == "hearts" else order.index(deal["seats"][0])
    seats = order[first:] + order[:first]
    hands = {seat: {*deck[turn : dealt : len(seats)]} for turn, seat in enumerate(seats)}
    stored = dict(zip(deal["seats"], map(set, deal["hands"]), strict=True))
    if hands != stored or deck[dealt:] != deal["stock"]:
        sys.exit(f"Round {number} was not dealt from this seed.")
    print(*(f"Round {number}, seat {s}: {' '.join(sorted(hands[s]))}" for s in seats), sep="\n")
print(f"The values, and who should know each as their own: {added}")
print("Every deal follows from the seed.")
