"""The kept site's single matches, with their reviews and rulings."""

from games.coaching import reviews
from games.engine.durations import DAY
from games.engine.rules import Level
from games.models import Match
from games.moderation import rulings
from games.registry import GAMES
from games.social import challenges, pairing
from games.tables import chat, lobby, rematches
from games.tables.table import Table
from tests.helpers import move, open_table, play_on, start, win_rps
from tests.release.site.people import members
from tests.release.site.stage import player


def finish_every_variant(stage):
    one, *_ = members()
    for game in GAMES.values():
        matches = [_start(game, variant) for variant in game.rules.variants]
        for match in matches:
            stage.play_out(match)
        review(matches[-1], one)


def review(match, coached):
    reviews.ask(reviews.coached_seat(match, coached))
    list(reviews.work())


def begin_every_variant(stage):
    for game in GAMES.values():
        for variant in game.rules.variants:
            make_moves(stage, _start(game, variant), 2)


def make_moves(stage, match, count):
    """Play until the people have made so many moves, and it is a person's turn."""
    for made in range(count + 1):
        play_on(match, lambda table: all(seat.player for seat in table.waiting))
        if made < count and (table := Table(match)).match.is_playing:
            seat = table.waiting[0]
            move(match, seat.player, table.rules.bots[Level.MEDIUM](table.view(seat), stage.rng))


def rule_on_some():
    admin, (one, two, three, *_) = player("Demo Admin"), members()
    voided = win_rps(one, two)
    rulings.file_report(voided, two, "A report")
    rulings.void(admin, Match.objects.get(pk=voided), "A ruling")
    rulings.end(admin, Match.objects.get(pk=start("rps", one)), "Another ruling")
    rulings.file_report(win_rps(three, two), two, "An open report")


def play_a_rematch(stage):
    _, two, three, *_ = members()
    first = win_rps(two, three)
    rematches.rematch(first, two)
    stage.play_out(rematches.rematch(first, three).pk)
    win_rps(player("Demo Bot"), three, allows_bot_accounts=True)


def open_tables():
    """A private table, a challenge to a slow game, and someone who waits to be paired."""
    one, two, three, four, _ = members()
    private = open_table("hearts", one, private=True)
    lobby.join(private, four)
    lobby.remove(private, one, four.name)
    rps = GAMES["rps"]
    challenges.challenge(two, one, rps, rps.rules.variants[0], clock=DAY)
    pairing.pair(three, rps, rps.rules.options.read(None))


def _start(game, variant):
    one, two, *_ = members()
    options, seats = {**variant.brief, **variant.fixed}, min(4, variant.seats[-1])
    match = open_table(game.key, one, options, seats=seats, checkable=True)
    if game.deals_cards:
        lobby.add_value(match, one, "value", Table(match).match.seed_hash)
    lobby.join(match, two)
    lobby.fill_with_bots(match, one)
    chat.say(match, two, "Lycka till!")
    return match
