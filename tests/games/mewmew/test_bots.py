"""The bots' manners, the heuristic, and whole games."""

import json
from random import Random

import pytest

import petlab
from petlab.bots.seating import Seating
from petlab.engine.record import to_json
from petlab.games.mewmew import GAME
from petlab.playtest.store.records import variant_digest
from tests.games.mewmew.tables import hand, play, sizes, slap, table

SWITCHES = (
    "special_edition",
    "untimed",
    "interrupts",
    "elephant_on_elephant",
    "woof_must_beat",
    "combo_exact_hand",
)


def kinds(game):
    return [event.kind for event in game.events]


@pytest.mark.parametrize("bot", ["random", "heuristic", lambda view: str(view.moves[0])])
def test_every_bot_slaps_in_the_time_that_is_set(bot):
    game = petlab.play_out(petlab.scenario("mewmew", "trap", bot_reaction_ms=5000), [None, bot, bot])
    notes = [move.note for _, move in game.steps[1:]]
    assert len(notes) == 2
    assert all(3000 <= note <= 7000 for note in notes)
    game.play("slap", note=2999)
    assert sizes(game)[0] == 3


@pytest.mark.parametrize("mine", [["Tree Tiger", "Tree Cat"], ["Tree Tiger"]], ids=["MewMew", "Woof"])
@pytest.mark.parametrize(("rate", "least", "most"), [(0, 0, 0), (0.3, 42, 78), (1, 200, 200)])
def test_a_bot_forgets_at_its_rate_however_often_it_is_asked(mine, rate, least, most):
    forgotten = 0
    for seed in range(200):
        game = play(table(mine, seed=seed, bot_forgets=rate, decks=1), "play Tree Tiger")
        seating = Seating(game.variant, ["random", None, None], seed)
        for _ in range(2):
            seating.step(game)
            if "B counts A's cards" in map(str, game.side_moves):
                game.play("B counts A's cards")
        seating.step(game)
        forgotten += "call" not in kinds(game)
    assert least <= forgotten <= most


@pytest.mark.rule("fair-moment")
@pytest.mark.parametrize("mine", [["Tree Tiger", "Tree Cat"], ["Tree Tiger"]], ids=["MewMew", "Woof"])
@pytest.mark.parametrize("patience", [0, 2])
def test_bots_give_a_person_time_before_busted(mine, patience):
    game = play(table(mine, bot_patience=patience), "play Tree Tiger")
    seating = Seating(game.variant, [None, "random", "heuristic"], 1)
    for _ in range(patience + 1):
        assert "busted" not in kinds(game)
        seating.step(game)
    assert sizes(game)[0] == len(mine) + 1


def test_untimed_bots_never_call_busted():
    game = petlab.play_out(petlab.new_game("mewmew", seed=1, untimed=True, bot_forgets=1))
    assert game.outcome.reason == "empty hand"
    assert not {"busted", "call"} & set(kinds(game))


def test_a_bot_that_remembers_is_never_busted():
    for seed in range(20):
        game = petlab.new_game("mewmew", seed=seed, bot_forgets=0, bot_patience=0, special_edition=True)
        assert "busted" not in kinds(petlab.play_out(game))


@pytest.mark.parametrize("pick", [0, -1])
def test_a_program_that_makes_no_side_moves_finishes(pick):
    for seed in range(10):
        game = petlab.new_game("mewmew", seed=seed, special_edition=True)
        while game.decision:
            game.play(game.decision.moves[pick])
        assert game.outcome.winners


def test_the_heuristic_chains_traps_to_go_out():
    game = table(
        ["Tree Lion", "Fire Lion"], ["Trap", "Tree Mouse"], on="Fire Fox", calls="auto", bot_reaction_ms=50
    )
    petlab.play_out(game, [None, "heuristic", None])
    game.play("slap", note=900)
    game.play("slap", note=800)
    assert petlab.play_out(game, [None, "heuristic", None]).outcome.winners == (1,)


def test_evaluate_prefers_the_shorter_and_stronger_hand():
    scores = GAME.evaluate(
        table(["Tree Rabbit", "Fire Rabbit"], ["Tree Tiger"], ["Tree Cat"], on="Fire Fox").state
    )
    assert scores[1] > scores[2] > scores[0]


@pytest.mark.slow
def test_the_heuristic_beats_random_bots():
    wins = 0
    for seed in range(200):
        bots = ["heuristic" if seat == seed % 4 else "random" for seat in range(4)]
        wins += petlab.play_out(petlab.new_game("mewmew", 4, seed), bots).outcome.winners == (seed % 4,)
    assert wins >= 70  # an even share is 50


@pytest.mark.slow
def test_any_table_ends_with_every_card_in_place():
    rng = Random(1)
    for seed in range(200):
        players = rng.randint(2, 9)
        options = {switch: rng.random() < 0.5 for switch in SWITCHES}
        game = petlab.new_game(
            "mewmew", players, seed, decks=1 + (players > 7), bot_forgets=rng.random(), **options
        )
        petlab.play_out(game, rng.choices(["random", "heuristic"], k=players))
        assert game.outcome
        assert sorted(card for zone in game.state.zones() for card in zone) == list(
            range(len(game.state.cards))
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", [{}, {"reshuffle_traps": True, "special_edition": True}, {"reshuffle_traps": True}]
)
def test_seven_heuristic_bots_finish_their_games(options):
    games = petlab.simulate(
        "mewmew", players=7, games=30, bots="heuristic", seed=1, fast=True, **options
    ).games
    assert set(games.reason) <= {"empty hand", "combo"}


def traps_then_a_dry_wild(**options):
    """A's second Trap makes C draw, and the only cards left to shuffle are A's first Trap and a Fox."""
    hands = [["Trap", "Trap", "Tree Cat", "Fire Cat"], ["Tree Wolf", "Fire Wolf"], ["Tree Lion", "Fire Lion"]]
    spare = ["Tree Bear", "Fire Bear"]
    deck, used = GAME.stock, [*hands[0], *hands[1], *hands[2], *spare, "Fire Fox"]
    for card in deck:
        deck = deck.changed(card.name, count=used.count(card.name))
    game = table(*hands, on="Fire Fox", deck=deck, decks=1, hand_size=2, **options)
    for _ in range(2):
        slap(play(game, "play Trap"), 100, 200, 300)
    return game


@pytest.mark.rule("spent-traps")
def test_a_played_trap_is_not_shuffled_back():
    game = traps_then_a_dry_wild()
    assert "Fire Fox" in hand(game, 2) and "Trap" not in hand(game, 2)
    assert game.view(None).board.cleared == ("Trap", "Trap")
    assert "Trap" in hand(traps_then_a_dry_wild(reshuffle_traps=True), 2)


def test_a_game_saved_before_that_ruling_replays_without_it():
    saved = json.loads(to_json(traps_then_a_dry_wild(reshuffle_traps=True)))
    del saved["options"]["reshuffle_traps"]
    game = petlab.load(json.dumps(saved).encode())
    assert game.divergence is None and "Trap" in hand(game, 2)


def test_the_ruling_leaves_the_digest_of_a_usual_table_as_it_was():
    digest = variant_digest(petlab.new_game("mewmew").variant)
    assert digest == "feddbf173170cdd0aa1ef018cf1ddfa6"
    assert digest != variant_digest(petlab.new_game("mewmew", reshuffle_traps=True).variant)
