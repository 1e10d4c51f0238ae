from dataclasses import replace


def disguise(hand, viewer, rng):
    """Shuffle the stock together with every hand that the viewer hasn't seen."""
    hidden = [seat for seat, each in enumerate(hand.players) if seat != viewer and not each.showed]
    pool = [*hand.opened.stock, *(card for seat in hidden for card in hand.players[seat].cards)]
    rng.shuffle(pool)
    players = list(hand.players)
    for seat in hidden:
        players[seat] = replace(players[seat], cards=tuple(pool.pop() for _ in players[seat].cards))
    return replace(hand, players=tuple(players), opened=replace(hand.opened, stock=tuple(pool)))
