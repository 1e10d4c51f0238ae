"""Hands at a real table, and what its page says."""

import re

from django.utils.html import strip_tags

from games.poker.facts import Action, Bet
from games.rendering.drawing import draw_table
from games.tables.table import Table
from tests.helpers import create, move
from tests.poker.positions import opening


def played(people, stacks, actions, *cards, **terms):
    match = create("poker", people[: len(stacks)], position=opening(stacks, *cards, **terms))
    for word in actions.split():
        bet = Bet(Action.RAISE, int(word)) if word.isdigit() else Bet(Action(word))
        move(match, Table(match).waiting[0].player, bet)
    return match


def words(shown, region):
    html = re.search(f'id="{region}"[^>]*>(.*?)<!--end-->', draw_table(shown), re.DOTALL)[1]
    return " ".join(strip_tags(html.replace("</li>", " ")).split())
