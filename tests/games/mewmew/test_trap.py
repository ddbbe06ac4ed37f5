"""The Trap, the slap and the Hero Move."""

import json
from collections import Counter

import pytest

import petlab
from petlab.engine.record import to_json
from tests.games.mewmew.tables import asides, hand, leader, menu, play, sizes, slap, table

TRAPPER = ["Trap", "Tree Cat", "Fire Fox"]


def sprung(**keywords):
    return petlab.scenario("mewmew", "hero-move", **keywords)


@pytest.mark.rule("slap", "trap-lead")
def test_the_slowest_draws_two_and_the_trapper_leads():
    game = slap(sprung(), 900, 300, 400, 899)
    assert (sizes(game), leader(game)) == ([5, 2, 2, 2], 2)
    assert [move.note for _, move in game.steps[1:]] == [900, 300, 400, 899]
    assert "A slaps last, in 900 ms." in [event.text for event in game.view(1).events]


@pytest.mark.rule("slap-time")
def test_the_trapper_can_be_caught_in_the_trap():
    game = slap(play(table(TRAPPER, on="Fire Elephant"), "play Trap"), 700, 300, 400)
    assert (sizes(game), leader(game)) == ([4, 2, 2], 0)


@pytest.mark.parametrize(
    ("times", "options"), [([None] * 4, {}), ([500] * 4, {}), ([9000, 1, 1, 1], {"untimed": True})]
)
def test_chance_settles_ties_and_untimed_slaps(times, options):
    def slowest(seed):
        game = slap(sprung(seed=seed, **options), *times)
        return next(event.seat for event in game.events if event.kind == "slowest")

    losers = [slowest(seed) for seed in range(80)]
    assert min(Counter(losers)[seat] for seat in range(4)) >= 10
    assert losers[:10] == [slowest(seed) for seed in range(10)]


def test_only_a_timed_slap_is_a_race():
    assert [decision.timed for decision in sprung().decisions] == [True] * 4
    assert [decision.timed for decision in sprung(untimed=True).decisions] == [False] * 4


@pytest.mark.rule("trap", "cut-in")
@pytest.mark.parametrize(("move", "trapper"), [("play Trap", 0), ("B cuts in with Trap", 1)])
def test_a_trap_is_sprung_on_anybodys_turn(move, trapper):
    game = play(table(TRAPPER, TRAPPER, on="Fire Elephant"), move)
    assert [(decision.seat, decision.kind) for decision in game.decisions] == [
        (seat, "slap") for seat in range(3)
    ]
    assert sizes(game)[trapper] == 2


@pytest.mark.rule("cut-in")
def test_a_trap_in_hand_holds_nobody_up_and_shows_to_nobody():
    mine = ["Tree Lion", "Fire Lion", "Water Lion"]
    armed, unarmed = (table(mine, [card, "Tree Fox"], on="Fire Fox") for card in ("Trap", "Water Cat"))
    assert asides(armed) == {"B cuts in with Trap"}
    for game in (armed, unarmed):
        game.play("play Tree Lion")
    assert all(armed.view(seat).to_dict() == unarmed.view(seat).to_dict() for seat in (0, 2, None))


def test_without_interrupts_a_trap_waits_for_its_turn():
    game = table(TRAPPER, ["Trap", "Scratch"], on="Fire Lion", interrupts=False, special_edition=True)
    assert not game.side_moves
    assert "play Trap" in menu(game)


@pytest.mark.rule("hero", "hero-lead")
def test_the_hero_move():
    game = play(sprung(), "block with Shield", "slap", "slap", "slap")
    assert (sizes(game), leader(game)) == ([2, 2, 2, 2], 3)


def shield_at(ms, slaps=(300, 400, 950), **options):
    game = sprung(**options)
    game.play("block with Shield", seat=0, note=ms)
    for seat, slap_ms in enumerate(slaps, 1):
        game.play("slap", seat=seat, note=slap_ms)
    return game


@pytest.mark.rule("hero", "hero-time")
@pytest.mark.parametrize(
    ("ms", "slaps", "options", "blocks"),
    [
        (350, (300, 400, 950), {}, True),
        (200, (300, 400, 950), {}, True),
        (401, (300, 400, 950), {}, False),
        (9000, (300, 400, 950), {}, False),
        (1800, (300, 5000, 6000), {}, True),
        (1801, (300, 5000, 6000), {}, False),
        (9000, (300, 400, 950), {"late_shields": True}, True),
        (9000, (300, 400, 950), {"untimed": True}, True),
    ],
)
def test_a_shield_must_follow_the_first_slap_at_once(ms, slaps, options, blocks):
    assert ("Shield" not in hand(shield_at(ms, slaps, **options), 0)) is blocks


def test_the_log_has_the_slap_that_the_shield_followed():
    texts = [event.text for event in shield_at(350).events if event.kind in ("slap", "block")]
    assert texts == ["B slaps in 300 ms.", "A blocks the Trap with Shield!"]


def test_a_late_shield_is_a_slap_to_everyone_else():
    late, plain = shield_at(9000), slap(sprung(), 9000, 300, 400, 950)
    assert (sizes(late), leader(late)) == ([5, 2, 2, 2], 2)
    assert late.view(1).to_dict() == plain.view(1).to_dict()
    assert any("too late" in event.text for event in late.view(0).events)


def test_an_older_record_keeps_its_late_shield():
    record = json.loads(to_json(shield_at(9000, late_shields=True)))
    del record["options"]["late_shields"]
    game = petlab.load(json.dumps(record).encode())
    assert (game.divergence, sizes(game)) == (None, [2, 2, 2, 2])


def test_the_first_hero_in_turn_order_blocks_and_a_second_stays_hidden():
    def blocked(card, answer):
        game = table(
            [*TRAPPER, "Shield"],
            ["Tree Lion", "Fire Lion", card],
            ["Shield", "Tree Fox", "Fire Cat"],
            clockwise=False,
        )
        game.play("play Trap")
        assert menu(game) == {"slap"}, "the Trap's player cannot block it"
        asked = game.view(0).to_dict()
        return asked, play(game, "slap", answer, "block with Shield")

    (asked, game), (other_asked, other) = blocked("Shield", "block with Shield"), blocked("Woof", "slap")
    assert ("Shield" in hand(game, 1), "Shield" in hand(game, 2), leader(game)) == (True, False, 2)
    assert asked == other_asked
    assert game.view(0).to_dict() == other.view(0).to_dict()


def test_undo_takes_slaps_back_in_the_order_that_they_came():
    game = sprung()
    for seat in (3, 0, 2, 1):
        game.play("slap", seat=seat, note=300 + seat)
    game.play(game.decision.moves[0])
    game = game.copy()
    game.undo()
    for waiting in ([1], [1, 2], [0, 1, 2]):
        game.undo()
        assert sorted(decision.seat for decision in game.decisions) == waiting
    game.undo()
    slap(game, 300, 301, 302, 303).undo()
    assert [decision.seat for decision in game.decisions] == [3]
