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
    texts = [f"{','.join(match['values'])}:{number}:{draw}".encode() for draw in range(53)]
    *lots, button_lot = [hmac.digest(seed, text, "sha256") for text in texts]
    deck = [card for _, card in sorted(zip(lots, cards, strict=True))]
    order, dealt = sorted(deal["seats"]), 52 - len(deal["stock"])
    first = 0 if match["game"] == "hearts" else order.index(deal["seats"][0])
    seats = order[first:] + order[:first]
    hands = {seat: {*deck[turn : dealt : len(seats)]} for turn, seat in enumerate(seats)}
    stored = dict(zip(deal["seats"], map(set, deal["hands"]), strict=True))
    if hands != stored or deck[dealt:] != deal["stock"]:
        sys.exit(f"Round {number} was not dealt from this seed.")
    if deal.get("is_button_drawn"):
        if seats[-1] != int.from_bytes(button_lot, "big") % len(match["players"]):
            sys.exit(f"The button of round {number} was not drawn from this seed.")
        print(f"The seed gives the first button to seat {seats[-1]}.")
    elif number == 1 and match["game"] == "poker":
        if seats[-1] != len(match["players"]) - 1:
            sys.exit("The first button was neither drawn from the seed nor on the last seat.")
        print("The first button was not drawn. Only release 0.1.0 gives it to the last seat.")
    print(*(f"Round {number}, seat {s}: {' '.join(sorted(hands[s]))}" for s in seats), sep="\n")
print(f"The values, and who should know each as their own: {added}")
print("Every deal follows from the seed.")
