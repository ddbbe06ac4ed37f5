import html
import re
from random import Random

import pytest

import petlab
from petlab.games.petz import GAME, lab
from petlab.pages.need_lab.tabs import TABS
from petlab.pages.page import FAULT
from petlab.pages.window import Click


def click(page, act, value="", **more):
    page.handle(Click(act=act, value=str(value), **more))
    assert FAULT not in page.screen.html
    return page.notice


def panel(page, name):
    return page.html.split(f'data-panel="{name}"')[1].split("data-panel=")[0]


def hand(page, name):
    return f"hand:{page.shop.hand.index(name)}"


def test_it_opens_on_a_story_and_steps_through_it_with_the_rules():
    page = petlab.NeedLab()
    page.go_to("disease")
    assert "Snakitty is ill: 2 suffering." in panel(page, "side")
    assert GAME.rulebook["disease"].text in panel(page, "side")
    assert "2/6" in panel(page, "board")
    page.go_to("magic")
    assert "2/6" not in panel(page, "board")


@pytest.mark.slow
def test_every_tab_plays_a_sentence_and_the_odds_say_that_it_is_in_the_way():
    deck = GAME.stock.changed("Wormie", ability="When this pet suffers, remove 1 suffering from this pet.")
    plot = {"pet": "Wormie", "suffering": 2, "assigned": ["green hunger", "green poop"]}
    page = petlab.NeedLab(lab.shop(plot, deck=deck))
    page.go_to("hunger")
    assert "is rid of 1 suffering" in panel(page, "side") and not page.story.lost
    click(page, "choose", "0:1")
    assert page.story.lost == ["Wormie"]
    assert not any(click(page, "tab", tab) for tab in TABS)
    click(page, "tab", "odds")
    assert "Exact odds are out of reach" in panel(page, "side")
    click(page, "sample")
    assert "data-risk" in panel(page, "side")


def test_cards_are_swapped_given_and_taken_back_by_clicking():
    page = petlab.NeedLab("doomed")
    click(page, "card", hand(page, "green poop"))
    click(page, "card", "1:0")
    assert (page.shop.assigned[0][0], page.story.lost) == ("green poop", [])
    click(page, "card", "1:0")
    click(page, "card", "hand:open")
    assert page.story is None
    assert "open bar" in click(page, "step", 1)
    click(page, "card", hand(page, "green anger"))
    click(page, "card", "1:green")
    assert page.story.lost == ["Snakitty"]


@pytest.mark.parametrize(
    ("clicks", "rule"),
    [
        ([("card", "hand:0"), ("card", "1:1")], "assign"),
        ([("set", "2.suffering=4")], "lost-suffering"),
        ([("set", "1.mutations=2")], "lost-mutation"),
        ([("set", "1.size=8")], "grow"),
        ([("set", "potions=6")], "hospital"),
    ],
)
def test_a_refusal_gives_its_rule_and_changes_nothing(clicks, rule):
    page = petlab.NeedLab("doomed")
    page.go_to("anger")
    shop, story = page.shop, page.story
    notices = [click(page, *one) for one in clicks]
    assert GAME.rulebook[rule].text in notices[-1]
    assert (page.shop, page.story) == (shop, story)
    assert "4. Anger" in panel(page, "side")


def test_a_rescue_is_tried_and_undone():
    page = petlab.NeedLab("doomed")
    click(page, "tab", "rescue")
    assert "One more imp" in panel(page, "side")
    click(page, "rescue", 2)
    assert (page.shop.position.imps, page.story.lost) == (2, [])
    click(page, "undo")
    assert page.story.lost == ["Snakitty"]


def test_the_keepers_choice_can_be_overruled():
    page = petlab.NeedLab("one-imp")
    click(page, "choose", "1:0")
    assert page.story.lost == ["Direbunny"]
    click(page, "forget")
    assert page.story.lost == []


def test_rescue_names_the_choice_that_lost_the_pet():
    page = petlab.NeedLab("one-imp")
    click(page, "choose", "1:0")
    click(page, "tab", "rescue")
    assert "No pet needs saving" not in page.html
    assert "“play no more” in place of “play between plots 1 and 2”" in panel(page, "side")
    click(page, "rescue", 0)
    assert (page.story.lost, page.shop.position.imps) == ([], 1)


def test_the_heat_map_tries_a_cage():
    page = petlab.NeedLab(lab.shop({"pet": "Drago", "size": 3}))
    click(page, "cage", "3:0")
    assert page.shop.pets[0][0].home[:2] == (3, 0)
    assert page.screen.figures["side"]["layout"]["shapes"][0]["x0"] == 2.5


def test_a_game_is_opened_but_not_changed(tmp_path):
    shops = [{"plots": [{"pet": "Drago", "size": 4}]}, {"plots": [{"pet": "Uni"}]}]
    game = petlab.scenario("petz", shops=shops, names=["<b>Red</b>", "Blue"])
    page = petlab.NeedLab(game, seat=0)
    click(page, "fill")
    assert (page.story.fate().pet, game.steps) == ("Drago", [])
    assert "&lt;b&gt;Red" in page.screen.html
    assert "Uni" not in panel(page, "board")

    game.save(tmp_path / "game.json")
    assert petlab.NeedLab(tmp_path / "game.json", seat=1).shop.pets[0][1].name == "Uni"
    page = petlab.NeedLab()
    click(page, "open", file=(tmp_path / "game.json").read_bytes())
    click(page, "visit", "seat=1")
    assert page.shop.pets[0][1].name == "Uni"

    petlab.new_game("petopolis").save(tmp_path / "other.json")
    assert "not Petopolis" in click(page, "open", file=(tmp_path / "other.json").read_bytes())
    assert click(page, "open", file=b"no game")
    assert page.shop.pets[0][1].name == "Uni"


def test_a_home_made_name_stays_text():
    deck = GAME.stock.adding("pets", name="<i>Rex", diet="omnivore", bars="GGGGGGG")
    shop = lab.shop({"pet": "<i>Rex", "assigned": ["green anger"] * 2}, deck=deck)
    page = petlab.NeedLab(shop)
    for tab in TABS:
        click(page, "tab", tab)
        assert "<i>Rex" not in f"{page.html}{page.screen.figures}"
        assert "&lt;i&gt;Rex" in panel(page, "side")


@pytest.mark.slow
@pytest.mark.parametrize("example", lab.EXAMPLES)
def test_clicking_at_random_never_breaks_the_page(example):
    page, chance = petlab.NeedLab(example), Random(example)
    for _ in range(25):
        drawn = page.html
        offers = {}
        for act, value in re.findall(r'data-act="(\w+)" data-value="([^"]*)"', drawn):
            offers.setdefault(act, []).append(value)
        for act, options in re.findall(r'<select data-act="(\w+)"(.*?)</select>', drawn, re.DOTALL):
            offers.setdefault(act, []).extend(re.findall(r'value="([^"]*)"', options))
        act = chance.choice([*sorted(offers.keys() - {"sample"}), "tab", "card", "undo"])
        assert click(page, act, html.unescape(chance.choice(offers.get(act, [""])))) != FAULT
        page.shop.checked()
