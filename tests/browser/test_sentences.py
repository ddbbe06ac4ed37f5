from playwright.sync_api import expect

from tests.browser.pages import visit

TABLE = """
import petlab
deck = petlab.load_deck("petopolis").changed("Unicorn", ability="Rivals cannot steal this pet.")
sentence = "Choose one: steal a rival's pet; or look at the top 3 cards of the deck and keep one."
deck = deck.adding(name="Magpie", art="🐦", kind="event", ability=sentence)
rules = ["At the start of your turn, if you have the fewest mythicals, gain a stone."]
table = {"hands": [["Magpie", "Hen"], []], "pets": [["Snake"], ["Unicorn", "Owl"]]}
table["top"] = ["Dog", "Goat", "Gust"]
petlab.Table(petlab.scenario("petopolis", deck=deck, house_rules=rules, **table), people=[0])
"""


def test_a_card_with_a_sentence_is_played_by_clicking(page, scratchpad):
    visit(page, scratchpad.add(TABLE))
    expect(page.locator(".pp-hand")).to_contain_text("Choose one: steal a rival's pet; or look")
    page.locator("[data-move='play Magpie']").click()
    page.locator("[data-move^='look at the top']").click()
    page.locator("[data-move='keep Goat']").click()
    expect(page.locator(".pp-hand")).to_contain_text("Goat")
