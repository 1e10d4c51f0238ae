"""A page that is sent patches ends up with the same regions as one that is sent them whole."""

import asyncio
from random import Random

import pytest

from benchmarks.drivers import Page
from games.records.scene import scene
from games.registry import GAMES
from games.rendering.patches import patch
from games.rendering.screen import Screen
from games.tables import chat
from tests.helpers import play_on, start


def patched(old, new):
    page = Page("", "", "")
    page.regions = dict(old)
    asyncio.run(page.hear(patch(list(new), old, new)))
    return page.regions


def test_a_card_that_moves_to_another_region_is_not_sent_again():
    card = '<svg aria-label="queen of spades"><use href="#Qs"/></svg>'
    old, new = {"hand": f"<p>{card}</p>", "trick": ""}, {"hand": "<p></p>", "trick": card}
    assert "spades" not in patch(list(new), old, new)
    assert patched(old, new) == new


def test_any_mixture_of_old_and_new_pieces_comes_back_exactly():
    rng = Random(0)
    pieces = ["", "\n", "=1,2&gt;", "🂭 &lt;|&gt;", "<i>", "</i>", '<b class="one">', "<p hidden>a"]

    def regions():
        return {name: "".join(rng.choices(pieces, k=rng.randrange(8))) for name in "abc"}

    for _ in range(300):
        old, new = regions(), regions()
        assert patched(old, new) == new


@pytest.mark.parametrize("key", GAMES)
def test_patches_keep_a_page_up_to_date_with_less_than_the_regions(ann, bob, key):
    match, page, sizes = start(key, ann, bob), Page("", "", ""), []
    plain, patching = Screen(), Screen(takes_patches=True)

    def look(table):
        seen = scene(match, ann)
        whole, message = plain.update(seen), patching.update(seen)
        asyncio.run(page.hear(message))
        assert page.regions == plain.regions
        sizes.append((len(message), len(whole)))
        if len(sizes) == 2:
            chat.say(match, bob, "<=0,9> <|> =0,9>")
        return len(sizes) > 20

    play_on(match, look)
    assert sum(sent for sent, _ in sizes[1:]) < sum(whole for _, whole in sizes[1:])
