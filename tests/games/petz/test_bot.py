"""The heuristic bot, and whole games."""

from collections import Counter
from random import Random

import pytest

import petlab
from petlab.bots.seating import Seating, play_out
from petlab.games.petz import GAME
from tests.games.petz.tables import events, shop
from tests.variety import random_game


def test_the_bot_keeps_a_pet_that_the_wrong_cards_would_lose():
    game = petlab.scenario("petz", "dirty-cage")
    bots = Seating(game.variant, "heuristic", 0)
    while game.turn == 4:
        bots.step(game)
    assert not events(game, "lost")


def test_evaluate_prefers_a_pet_kept_to_a_pet_lost():
    kept, lost = (petlab.scenario("petz", "dirty-cage", played=played) for played in (False, True))
    assert GAME.evaluate(kept.state)[0] > GAME.evaluate(lost.state)[0]


@pytest.mark.slow
def test_the_bot_buys_feeds_shows_sells_and_beats_three_random_bots():
    wins, deeds = 0, Counter()
    for seed in range(40):
        seat = seed % 4
        lineup = ["heuristic" if other == seat else "random" for other in range(4)]
        game = play_out(petlab.new_game("petz", 4, seed), lineup)
        wins += game.outcome.winners == (seat,)
        own = [event for event in game.events if event.seat == seat]
        deeds.update(event.kind if event.kind != "met" else event.rule for event in own)
        deeds["prize"] += sum(event.rule == "exhibition" and event.data["points"] > 0 for event in own)
    assert wins >= 36
    assert min(deeds["sell"], deeds["hunger"], deeds["prize"]) > 2 * 40 > 4 * deeds["lost"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_menus_stay_short_and_nothing_is_made_or_mislaid(seed):
    rng = Random(seed)
    game = random_game(GAME, rng)
    careful, careless = (Seating(game.variant, bots, seed) for bots in ("heuristic", "random"))
    while game.decision:
        assert len(game.decision.moves) <= 40
        for own in game.state.shops:
            imps = [
                own.imps,
                own.busy,
                own.hospital,
                own.platform,
                own.waiting,
                *[group.imps for group in own.groups],
            ]
            assert sum(imps) == (12 if game.options.dark_alleys else 10)
            assert min(*imps, own.gold, own.boxed, *[plot.manure for plot in own.plots]) >= 0
        (careful if rng.random() < 0.8 else careless).step(game)
    for seat in range(game.players):
        books = sum(name.startswith("Book") for name in shop(game, seat).artifacts)
        assert len(shop(game, seat).hand) == 4 + books
