"""The drawn board and its preview."""

from random import Random

import pytest

import petlab
from petlab.bots.seating import Seating
from petlab.display.scene import Scene
from petlab.display.templating import environment
from petlab.games.petz import GAME
from petlab.games.petz.drawing import part_in_play, queue
from petlab.games.petz.preview import preview
from petlab.games.petz.score_table import score_table
from tests.games.petz.tables import events, form, keeper, pet, play, shop, table, to_the_end


def test_every_component_has_a_face_and_a_back():
    cards = environment(GAME).get_template("cards.html.j2").module
    for card in GAME.stock:
        for size in ("", "small", "tiny"):
            assert card.name.replace("'", "&#39;") in cards.face(card, size)
            assert card.back in cards.back(card.back, size)
        assert ("<abbr" in cards.face(card)) == (card.source == "invented")


def test_the_preview_warns_before_the_cards_are_confirmed():
    game = play(petlab.scenario("petz", "dirty-cage"), "give Direbunny green poop")
    assert "Will be fine" in Scene(game.view(0)).html
    html = Scene(play(game, "give Direbunny yellow disease").view(0)).html
    assert "Will be lost" in html and "Direbunny is ill: 2 suffering." in html
    assert "Will be" not in Scene(game.view(1)).html


@pytest.mark.parametrize("seed", range(6))
def test_the_preview_is_what_a_careful_keeper_gets(seed):
    game, rng = petlab.scenario("petz", "full-house", seed=seed), Random(seed)
    while game.decision.kind != "confirm":
        game.play(rng.choice(game.decision.moves))
    foreseen, before = preview(game.view(0), 0, game.decision.about["plan"]), shop(game)
    bots = Seating(game.variant, "heuristic", seed)
    while not events(game, "award"):
        bots.step(game)
    assert events(game, "award", 0)[0].data["score"] == foreseen.exhibition
    for index, result in foreseen.pets.items():
        was, now = before.plots[index], shop(game).plots[index]
        assert result.lost == (now.pet is None)
        assert result.lost or now.pet.suffering == was.pet.suffering + result.suffering
    assert sum(result.hospital for result in foreseen.pets.values()) == shop(game).hospital


def test_the_queue_shows_the_real_order():
    game = form(table(phase="shopping", players=4), [3, 3], [3, 3, 1], [2], [3, 2])
    shown = []
    while game.decision.kind == "send":
        shown.append([seat for seat, _ in queue(game.view(None))])
        game.play("stay home")
    order = [event.seat for event in events(game, "forfeit")]
    assert shown == [order[start:] for start in range(len(order))]


def test_shopping_is_done_on_the_board():
    game = form(table(phase="shopping", players=4), [(2, 1)])
    assert [str(move) for move in Scene(game.view(0), live=True).loose_moves] == ["stay home"]


def test_a_name_with_markup_or_braces_stays_text():
    name = "<i>{seat}"
    deck = GAME.stock.changed("Uni", name=name)
    game = table({"plots": [{"pet": name}]}, phase="needs", deck=deck)
    assert name in str(game.decision.moves[0]) and name not in Scene(game.view(0), live=True).html


def test_staying_home_is_not_drawn_as_the_recommended_move():
    scene = Scene(form(table(phase="shopping")).view(0), live=True)
    buttons = environment(GAME).get_template("prompt.html.j2").module.buttons(scene)
    assert "Stay home" in buttons and "pl-primary" not in buttons


def test_a_plot_says_what_a_click_would_cost():
    game = table({"plots": [{"pet": "Uni"}], "bought": ["Iron Cage", "Bubl"]}, phase="housing")
    html = Scene(game.view(0), live=True).html
    assert "on plot 1, discarding Old Cage<" in html and "on plot 2<" in html
    game.play("put Iron Cage on plot 1")
    assert "too few cages" in game.decision.prompt
    assert "put Bubl in plot 1, turning out Uni<" in Scene(game.view(0), live=True).html
    game.undo()
    assert "too few cages" not in play(game, "put Iron Cage on plot 2").decision.prompt
    assert "keep Uni in plot 1<" in Scene(play(game, "put Bubl in plot 2").view(0), live=True).html


def test_the_queue_shows_the_chosen_group_and_moves_on_once_it_is_sent():
    game = play(form(table(phase="shopping", players=4), [2, (1, 1)], [2]), "send 1 imp and 1 gold")
    assert queue(game.view(0))[0] == (0, (1, 1, False))
    game.play("visit the Fortune Teller")
    assert game.decision.kind == "peek"
    assert [seat for seat, _ in queue(game.view(0))] == [1, 0, 2, 3]


def test_the_part_that_shows_is_the_one_that_the_question_is_about():
    game = form(table({"plots": [{"pet": "Uni"}]}, phase="shopping"), [2])
    assert part_in_play(game.view(0)) == "market"
    assert part_in_play(play(game, "visit the Fortune Teller").view(0)) == "show"
    assert part_in_play(table({}, {"plots": [{"pet": "Uni"}]}, phase="assign").view(1)) == "shop-1"


def test_giving_up_a_pet_or_a_tile_asks_first_and_is_no_button():
    game = table({"plots": [{"pet": "Uni"}], "bought": ["Iron Cage", "Bubl"]}, phase="housing")

    def asking():
        scene = Scene(game.view(0), live=True)
        assert not scene.loose_moves
        return [str(move) for move in game.decision.moves if scene.warning(move)]

    assert asking() == ["put Iron Cage on plot 1", "throw Iron Cage away"]
    game.play("put Iron Cage on plot 2")
    assert asking() == ["let Bubl go"]
    game.undo()
    game.play("put Iron Cage on plot 1")
    assert asking() == ["put Bubl in plot 1", "let Bubl go"]


def test_the_score_table_adds_up_by_round_and_final():
    runaway = pet("Direbunny", "red anger", "red anger", "green poop")
    shops = keeper(runaway, imps=0, reputation=30), keeper(pet("Drago", "red anger", "purple magic"))
    game = to_the_end(table(*shops, round=7, exhibition="Arena"))
    scores = score_table(game.view(None))
    assert [row.label for row in scores.rows] == [
        "At the start",
        "Round 7",
        "Business final",
        "Display final",
    ]
    assert [[gains.total() for gains in row.gains] for row in scores.rows[:2]] == [[30, 0], [-3, 6]]
    for seat in (0, 1):
        assert tuple(row.gains[seat].total() for row in scores.rows[2:]) == shop(game, seat).finals
        assert scores.running[seat][-1] == shop(game, seat).reputation
