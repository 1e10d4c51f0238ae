import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, from_the_button

SPANISH_CARD = re.compile(r"\w+ de (picas|corazones|diamantes|tréboles)")
GERMAN_CARD = re.compile(r"(Pik|Herz|Karo|Kreuz)-\w+")


def test_a_spanish_and_a_german_reader_share_a_table(visit):
    ana, ben = visit("Ana", locale="es-ES", viewport=PHONE), visit("Ben", locale="en-GB")
    ben.page.goto("/")
    ben.press("Deutsch")
    expect(ben.page.get_by_role("heading", name="Was spielen wir?")).to_be_visible()

    ana.page.goto("/play/poker/holdem/")
    ana.page.get_by_text("Opciones", exact=True).click()
    ana.page.locator("[name=seats]").fill("2")
    ana.press("Abrir una mesa para amigos")
    ana.arrive()
    ben.page.goto(ana.page.url)
    with ben.page.expect_navigation():
        ben.press("Platz nehmen")
    ben.arrive()

    expect(ana.page.locator(".own-cards svg").first).to_have_attribute("aria-label", SPANISH_CARD)
    expect(ben.page.locator(".own-cards svg").first).to_have_attribute("aria-label", GERMAN_CARD)
    first, second = from_the_button(ana, ben)
    hers, his = (first is ana), (first is ben)
    expect(first.page).to_have_title(re.compile("Tu turno" if hers else "Du bist dran"))
    expect(second.status).to_contain_text("Esperando a Ben" if his else "Warten auf Ana")

    first.page.locator("#amount").fill("1,000")
    first.page.locator("#amount").press("Enter")
    expect(first.notice).to_contain_text("más de un número" if hers else "mehr als eine Zahl")
    first.page.locator("#amount").fill("1.000")
    first.press("All-in 1.000")
    expect(second.status).to_contain_text("980 para igualar" if his else "980 zum Mitgehen")
    expect(ana.page.locator("#events")).to_contain_text(re.compile("[Ss]ubes? a 1.000, all-in"))
    expect(ben.page.locator("#events")).to_contain_text(re.compile("erhöhs?t auf 1.000, all-in"))
