import pytest

from tests.browser.axe import AXE, faults_of_access, with_axe
from tests.browser.tour import staged_site
from tests.browser.visitor import PHONE, Visitor
from tests.browser.wording import wording_faults
from tests.translation.pseudo import PSEUDO

CONTRASTS = """async () => {
  document.querySelector("h1").style.opacity = 0.2;
  const { passes, incomplete, violations } = await axe.run({ runOnly: ["color-contrast"] });
  return [passes, incomplete, violations].map(([rule]) => rule?.nodes.map((node) => node.any));
}"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with staged_site(tmp_path_factory.mktemp("site"), speaks_pseudo=True) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture
def player(visit, server):
    player = visit()
    player.context.add_cookies([server.cookie])
    return player


@pytest.fixture(scope="module")
def onlooker(browser, server):
    onlooker = Visitor(browser, server.url, reduced_motion="reduce", service_workers="block")
    onlooker.context.add_cookies([server.cookie])
    yield onlooker
    onlooker.context.close()


@pytest.fixture
def look_at(onlooker, server):
    """For tests that only measure a page. They share a browser, and so a page that is open."""

    def look_at(name, size):
        onlooker.page.set_viewport_size(size)
        if onlooker.page.url != server.url + server.pages[name]:
            onlooker.page.goto(server.pages[name])
        return onlooker

    yield look_at
    errors, onlooker.errors = onlooker.errors, []
    assert errors == []


def in_pseudo_language(visitor, server):
    """Its text is longer than any real language's, so a page that fits in it fits in them all."""
    visitor.context.add_cookies([{"name": "django_language", "value": PSEUDO, "url": server.url}])
    return visitor


def faults(visitor, name):
    """For a page in the pseudo-language, which also shows text that is unmarked or cut off."""
    return faults_of_access(visitor, name, on_a_phone=wording_faults)


@pytest.mark.service_worker
def test_every_page_passes_axe_is_marked_for_translation_and_fits_a_phone(visit, player, server):
    found = []
    for visitor, pages in ((player, server.pages), (visit(), server.visitors_pages)):
        with_axe(in_pseudo_language(visitor, server))
        for name, path in pages.items():
            status = visitor.page.goto(path.replace("/offline/en/", f"/offline/{PSEUDO}/")).status
            assert status == (404 if name == "not-found" else 200)
            visitor.page.wait_for_load_state("networkidle" if name == "api" else "load")
            found += faults(visitor, name)
    [complaint] = player.errors
    assert "404" in complaint
    player.errors.clear()
    assert not found, "\n".join(map(str, found))


def test_every_panel_of_a_table_passes_axe_and_fits_a_phone(player, server):
    found = []
    with_axe(in_pseudo_language(player, server))
    panels = ["open-chat", "open-sheet", "open-menu", "open-last-trick"]
    others = [("rps", "take-hint"), ("poker-result", "open-sheet"), ("holdem-ahead", "ahead-stay")]
    of_a_room = ["open-chat", "open-sheet", "open-ledger", "open-seat", "open-hosting"]
    others += [("room-crowd", each) for each in of_a_room]
    others += [("waiting", "open-qr-code"), ("room-open", "open-invitation-qr-code")]
    others += [("room-tournament", "open-menu"), ("room-asked", "all-requests")]
    for name, button in [*(("hearts", each) for each in panels), *others]:
        player.page.goto(server.pages[name])
        player.page.locator(f"#{button}").click()
        found += faults(player, button)
    assert found == []


def test_axe_measures_the_same_contrasts_with_our_shortcuts_and_finds_faint_text(player):
    page = player.page
    page.goto("/play/poker/holdem/")
    page.evaluate(AXE)
    passes, _, violations = without_shortcuts = page.evaluate(CONTRASTS)
    assert (len(passes) > 10, len(violations)) == (True, 1)
    with_axe(player).page.reload()
    assert page.evaluate(CONTRASTS) == without_shortcuts
    assert {fault[1:3] for fault in faults_of_access(player, "faint")} == {
        ("light", "color-contrast"),
        ("dark", "color-contrast"),
    }


@pytest.mark.parametrize("height", [740, 640])
@pytest.mark.parametrize(
    "name", ["holdem-crowd", "holdem-crowd-showdown", "trips-showdown", "room-crowd"]
)
def test_a_full_table_of_the_longest_names_fits_a_phone(look_at, name, height):
    size = {"width": 360, "height": height}
    player = look_at(name, size)
    names = player.page.locator(".place:not(.spot-0) .name").all_text_contents()
    assert ({len(each) for each in names}, len(names)) == ({24}, 8 if "crowd" in name else 7)
    assert player.overlaps(".seat, .board, .pot") == []
    assert player.size() == size


def test_side_pots_keep_clear_of_nine_hands_that_are_face_up_on_a_phone(look_at):
    player = look_at("holdem-face-up", PHONE)
    assert player.page.locator(".tag.chance").count() == 9
    assert player.overlaps(".side-pots span, .seat, .board") == []
    assert player.overlaps(".side-pots span, .hole") == []
    assert player.size() == PHONE


@pytest.mark.parametrize("height", [740, 640])
@pytest.mark.parametrize("name", ["holdem-face-up", "holdem-side-pots", "trips-showdown"])
def test_no_tag_covers_cards_that_are_shown_on_a_phone(look_at, name, height):
    player = look_at(name, {"width": 360, "height": height})
    assert player.overlaps(".tag, .hole:has(svg)") == []


@pytest.mark.parametrize("size", [(360, 740), (360, 640), (740, 360), (768, 1024)])
@pytest.mark.parametrize("name", ["hearts", "lesson-hearts", "holdem-crowd"])
def test_seats_keep_clear_of_each_other_on_a_short_or_a_narrow_felt(look_at, name, size):
    player = look_at(name, {"width": size[0], "height": size[1]})
    assert player.overlaps(".seat") == []


def test_the_longest_next_level_is_whole_on_a_phone(player, server):
    player.page.set_viewport_size(PHONE)
    player.page.goto(server.pages["room-crowd"])
    level = player.page.locator("#level")
    longest = "Level 19 in 59:59: 150,000/300,000, ante 37,500"
    level.evaluate("(level, text) => level.textContent = text", longest)
    assert level.evaluate("level => level.scrollWidth <= level.clientWidth")
    assert level.evaluate("level => level.scrollHeight <= level.clientHeight + 1")
    assert player.size() == PHONE


@pytest.mark.parametrize("has_scripts", [True, False])
def test_choosing_a_pot_marks_only_its_own_cards(visit, server, has_scripts):
    player = visit(viewport=PHONE, java_script_enabled=has_scripts)
    player.context.add_cookies([server.cookie])
    page = player.page
    page.goto(server.pages["holdem-side-pots"] + "?still")

    def marked_on_the_board():
        return page.locator(".board .counts").evaluate_all(
            "all => all.filter(each => getComputedStyle(each).filter === 'none')"
            ".map(each => each.querySelector('svg').ariaLabel)"
        )

    assert len(marked_on_the_board()) == 4
    page.get_by_role("list", name="Who won what").get_by_text("Main pot:").click()
    assert marked_on_the_board() == ["nine of clubs", "ace of clubs", "nine of diamonds"]
    page.keyboard.press("ArrowDown")
    assert marked_on_the_board() == ["nine of clubs", "two of spades", "nine of diamonds"]
    assert (player.size(), player.overlaps(".seat, .board, .pot, .pots")) == (PHONE, [])


@pytest.mark.service_worker
@pytest.mark.parametrize("name", ["hearts", "holdem", "rps", "room-crowd"])
def test_a_first_visit_to_a_table_loads_at_most_150_kb(player, server, name):
    responses = []
    player.page.on("response", lambda response: responses.append(response))
    player.page.goto(server.pages[name], wait_until="networkidle")
    sizes = [response.request.sizes() for response in responses]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{name}: {total:,} bytes in {len(sizes)} responses")
    assert 20_000 < total <= 150_000
