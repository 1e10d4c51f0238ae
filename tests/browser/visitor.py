"""One person's browser, and the things that they do in it."""

from itertools import combinations

from playwright.sync_api import expect

PASSWORD = "three of clubs"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
CORNER = {"x": 12, "y": 20}
"""The part of a held card that no other covers."""
NEW_TABLE = {
    "Rock Paper Scissors": "/play/rps/classic/",
    "Simple Hearts": "/play/hearts/simple/",
    "Standard Hearts": "/play/hearts/standard/",
    "Texas Hold'em": "/play/poker/holdem/",
}

PLAY_HEARTS_OUT = """async () => {
  const find = (selector) => [...document.querySelectorAll(selector)];
  const { style } = document.body;
  style.display = "none";  // Laying out each card's move would take most of the time.
  await new Promise((done) => {
    let made, stuck;
    function play() {
      if (find("#outcome").length) return done();
      const turn = find("[name=turn]")[0].value;
      if (!turn || turn === made) return;
      made = turn;
      clearTimeout(stuck);
      stuck = setTimeout(done, 120_000);
      for (const card of find(".hand input").slice(0, 3)) card.click();
      find("#pass, .held.legal").at(-1).click();
    }
    addEventListener("htmx:wsAfterMessage", () => setTimeout(play));
    play();
  });
  style.display = "";
}"""


def from_the_button(*visitors):
    """Reorder the visitors at a new poker table, so that they run clockwise from the button."""
    markers = visitors[0].page.locator("[id^=tag-]:has(.marker.dealer)")
    button = int(markers.get_attribute("id").removeprefix("tag-"))
    return visitors[button:] + visitors[:button]


class Visitor:
    def __init__(self, browser, url, viewport=DESKTOP, **context):
        self.context = browser.new_context(base_url=url, viewport=viewport, **context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.page.set_default_navigation_timeout(60_000)  # A new server draws its first slowly.
        self.has_scripts = context.get("java_script_enabled", True)
        self.errors, self.may_lose_connection = [], False
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.context.on("console", self._note_error)
        self.status = self.page.locator("#status")
        self.notice = self.page.locator("#notice")
        self.result = self.page.get_by_role("region", name="Result")

    def _note_error(self, message):
        """The browser and htmx each report a lost connection, which some tests bring about."""
        is_lost = "net::ERR_CONNECTION" in message.text or message.text == "[object Event]"
        if message.type == "error" and not (is_lost and self.may_lose_connection):
            self.errors.append(message.text)

    def press(self, name, **options):
        self.page.get_by_role("button", name=name, exact=True).click(**options)

    def sign_up(self, name):
        if "/signup/" not in self.page.url:
            self.page.goto("/accounts/signup/")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password again").fill(PASSWORD)
        self.press("Create my account")
        self.page.wait_for_url(lambda url: "/signup/" not in url)

    def post(self, address, **form):
        """Send a form without loading its page, and return where it leads."""
        [token] = [each["value"] for each in self.context.cookies() if each["name"] == "csrftoken"]
        form["csrfmiddlewaretoken"] = token
        answer = self.context.request.post(address, form=form, max_redirects=0)
        assert answer.status == 302, answer.text()
        return answer.headers["location"]

    def get_account(self, name):
        self.name = name
        self.context.request.get("/accounts/signup/")
        self.post("/accounts/signup/", name=name, password1=PASSWORD, password2=PASSWORD)

    def open_table(self, variant, **options):
        self.page.goto(self.post(NEW_TABLE[variant], **options))
        self.arrive()
        return self.page.url

    def play_bots(self, variant, **options):
        return self.open_table(variant, against_bots="on", **options)

    def take_seat(self, url):
        self.post(f"{url}join/")

    def join(self, url):
        self.take_seat(url)
        self.page.goto(url)
        self.arrive()

    def play_bots_by_clicks(self, variant):
        self.page.goto("/")
        self.page.get_by_role("form", name=variant, exact=True).get_by_text("Play the bots").click()
        self.arrive()

    def open_table_by_clicks(self, variant, button="Open a table for friends", **options):
        self.page.goto("/")
        tile = self.page.get_by_role("form", name=variant, exact=True).get_by_text("Play friends")
        tile.or_(self.page.locator(".more").get_by_text(variant)).click()
        self.page.get_by_text("Options", exact=True).click()
        for name, value in options.items():
            field = self.page.locator(f"[name={name}]")
            if value is True:
                field.check()
            elif self.page.locator(f"select[name={name}]").count():
                field.select_option(str(value))
            else:
                field.fill(str(value))
        self.press(button)
        self.arrive()
        return self.page.url

    def join_by_clicks(self, url):
        self.page.goto(url)
        with self.page.expect_navigation():
            self.press("Take a seat")
        self.arrive()

    def arrive(self):
        self.page.wait_for_url("**/matches/*/")
        if self.has_scripts:
            expect(self.page.locator(".room")).to_have_attribute("data-connection", "open")

    def wait_for_turn(self):
        """Wait until it is my turn or the match is over, and return which."""
        self.page.locator("#status .mine, #rematch").wait_for(state="attached")
        return not self.page.locator("#rematch").count()

    def move(self, control, **where):
        """Click it, and wait until the page shows that the move was made."""
        turn = self.page.locator("[name=turn]").input_value()
        control.click(**where)
        self.page.locator(f"[name=turn]:not([value='{turn}'])").wait_for(state="attached")

    def throw(self, sign):
        self.wait_for_turn()
        self.move(self.page.get_by_role("button", name=sign, exact=True))

    def pick(self, *indexes):
        for index in indexes:
            self.page.locator(".hand input").nth(index).check(position=CORNER)

    def hearts_move(self):
        self.wait_for_turn()
        if self.page.locator("#pass").count():
            self.pick(0, 1, 2)
            self.move(self.page.locator("#pass"))
        else:
            self.move(self.page.locator(".held.legal").last, position=CORNER)

    def play_hearts_out(self):
        """The page presses its own buttons, which is far quicker than aiming at each."""
        self.wait_for_turn()
        self.page.evaluate(PLAY_HEARTS_OUT)

    def cards(self, where):
        return self.page.locator(f"{where} svg.card").evaluate_all(
            "all => all.map(c => c.ariaLabel)"
        )

    def overlaps(self, selector):
        boxes = self.page.locator(selector).evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) > 1
        return [
            (a, b)
            for a, b in combinations(boxes, 2)
            if min(a["right"], b["right"]) > max(a["left"], b["left"])
            and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])
        ]

    def size(self):
        """The size of the whole page, however much of it is on the screen."""
        page = "document.documentElement"
        return self.page.evaluate(f"({{width: {page}.scrollWidth, height: {page}.scrollHeight}})")
