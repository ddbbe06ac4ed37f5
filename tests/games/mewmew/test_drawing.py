"""What the board shows."""

import pytest

import petlab
from petlab.display.art import art_code
from petlab.display.scene import Scene
from petlab.games.mewmew.drawing import bubbles, ladder
from tests.games.mewmew.tables import play, table


def test_every_card_has_a_picture_and_every_animal_its_words():
    for card in petlab.load_deck("mewmew"):
        assert art_code(card.art)
        assert card.kind != "animal" or all((card.language, card.word, card.greeting))


@pytest.mark.parametrize(
    ("card", "words", "aside"),
    [("Fire Cat", "Hola! Gato!", "Spanish"), ("Tree Lion", "ROAR!", "Simba · Swahili")],
)
def test_a_played_animal_speaks(card, words, aside):
    game = play(table([card, "Trap", "Woof"]), f"play {card}")
    assert bubbles(game.view(1))[0][:2] == (words, aside)


def test_the_ladder_lights_what_beats_the_top():
    fits = {
        rung.rank: len(rung.fits) for rung in ladder(table(["Trap"], on="Fire Lion").view(0)) if rung.fits
    }
    assert fits == {8: 2, 9: 4, 10: 4}


@pytest.mark.parametrize(
    ("mine", "moves", "seat"),
    [
        (["Tree Lion", "Tree Cat"], ["play Tree Lion"], 0),
        (["Tree Lion", "Tree Cat"], ["play Tree Lion"], 2),
        (["Tree Lion"], ["play Tree Lion"], 0),
    ],
)
def test_no_button_pops_up_to_remind_anyone_of_a_call(mine, moves, seat):
    view = play(table(mine), *moves).view(seat)
    assert view.side_moves
    assert Scene(view, live=True).loose_moves == []


def test_a_card_of_ones_own_stays_text():
    deck = petlab.load_deck("mewmew").changed("Tree Cat", word="<i>Kat", language="<i>Dutch")
    html = Scene(play(table(["Tree Cat", "Trap"], deck=deck), "play Tree Cat").view(0), live=True).html
    assert "&lt;i&gt;Kat" in html
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("card", "power"),
    [
        ("Tree Mouse", "Beats an Elephant."),
        ("Fire Elephant", "Only a Mouse beats it."),
        ("Water Cat", "Two Cats and a Woof win."),
    ],
)
def test_an_animal_with_a_power_says_so_on_its_face(card, power):
    assert f">{power}<" in Scene(table([card, "Trap"]).view(0)).html
    assert f">{power}<" not in Scene(table(["Tree Fox", "Trap"]).view(0)).html
