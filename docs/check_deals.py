"""Usage: python3 check_deals.py FILE [HASH [VALUE]], with what you noted before the first deal."""

import hashlib
import hmac
import json
import pathlib
import sys

file, *noted = sys.argv[1:] or sys.exit(__doc__)
match = json.loads(pathlib.Path(file).read_bytes())
seed, cards = match["seed"].encode(), [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
if {match["hash"], *noted[:1]} != {hashlib.sha256(seed).hexdigest()}:
    sys.exit("The seed doesn't fit the hash.")
if not {*noted[1:]} <= {*match["values"]}:
    sys.exit("Your value wasn't used.")
for number, deal in enumerate(match["rounds"] or sys.exit("Nothing was dealt."), 1):
    texts = [f"{','.join(match['values'])}:{number}:{draw}".encode() for draw in range(52)]
    lots = [hmac.digest(seed, text, "sha256") for text in texts]
    deck = [card for _, card in sorted(zip(lots, cards, strict=True))]
    turns, dealt = len(deal["hands"]), 52 - len(deal["stock"])
    hands = [sorted(deck[first:dealt:turns]) for first in range(turns)]
    if hands != [sorted(hand) for hand in deal["hands"]] or deck[dealt:] != deal["stock"]:
        sys.exit(f"Round {number} was not dealt from this seed.")
    for seat, hand in zip(deal["seats"], hands, strict=True):
        print(f"Round {number}, seat {seat}:", *hand)
print("Every deal follows from the seed.")
