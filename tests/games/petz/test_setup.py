"""Set-up, the first phase of a round, and the passing of rounds."""

import pytest

import petlab
from petlab.games.petz.spaces import ALLEY_SPACES, LOOPS, MAIN_SPACES, blocked_spaces
from tests.games.petz.tables import board, events, form, play, shop, table, to_round, to_the_end


def new(players=4, seed=1, **options):
    return petlab.new_game("petz", players, seed, **options)


def stocked(game, stall):
    return [tile for tile in board(game).stalls[stall] if tile]


def round_blocking(space, players=3, **options):
    """An idle game in the round before a neutral imp steps on the space, and in that round."""
    number = next(steps + 1 for steps in range(1, 7) if space in blocked_spaces(players, True, steps))
    before = to_round(new(players, **options), number - 1)
    return before, to_round(before.copy(), number)


@pytest.mark.rule("length", "base-game", "round")
@pytest.mark.parametrize(
    ("players", "dark_alleys", "rounds"),
    [(4, True, 6), (3, True, 7), (2, True, 7), (4, False, 5), (2, False, 6)],
)
def test_the_number_of_rounds_and_their_phases(players, dark_alleys, rounds):
    game = to_the_end(new(players, dark_alleys=dark_alleys))
    assert game.turn == rounds
    phases = ["Shopping.", "Need cards.", "Showing off.", "Business.", "Aging."]
    assert [event.text for event in events(game, "phase")][:-1] == phases * rounds


@pytest.mark.rule("start", "opening-market", "black-market", "facility-row")
def test_the_opening_table():
    game = new()
    own = shop(game)
    assert (own.imps, own.waiting, own.gold) == (7, 5, 3 + 1)
    assert [face.back for face in own.hand] == ["green", "red", "yellow", "purple"]
    assert [(plot.home[:2], plot.manure) for plot in own.plots if plot.cage] == [((1, 1), 1)]
    sizes = {"cage": 3, "addon": 2, "artifacts": 2, "accessory": 3, "older": 1, "young": 3}
    assert {stall: len(stocked(game, stall)) for stall in sizes} == sizes
    lots = [game.variant.deck[name].back for name in stocked(game, "black market")]
    assert lots == ["exhibition", "cage", "addon", "artifact", "accessory", "accessory", "pet"]
    assert board(game).guard_for_hire
    assert [bool(name) for name in game.view(0).board.rows["facility"]] == [True] + [False] * 5
    assert board(game).stands == {"vegetables": (2, 0, 0), "mixed": (1, 1, 0), "meat": (0, 2, 0)}


@pytest.mark.rule("income", "base-game", "starter")
def test_example_3_gold_after_the_first_income():
    base = new(dark_alleys=False)
    assert [own.gold for own in board(base).seats] == [3, 3, 4, 4]
    assert (shop(base).imps, shop(base).waiting) == (6, 4)
    assert not stocked(base, "accessory") + stocked(base, "black market") + list(board(base).rows["facility"])
    assert not any(getattr(card, "expansion", False) for card in base.variant.cards)
    assert [own.gold for own in board(new(3, starting_seat=1)).seats] == [5, 4, 5]


@pytest.mark.rule("neutrals", "loops", "neutrals-move")
def test_neutral_imps():
    assert [len(board(new(players)).blocked) for players in (2, 3, 4)] == [8, 4, 0]
    assert [len(board(new(players, dark_alleys=False)).blocked) for players in (2, 3)] == [6, 3]
    real = {*MAIN_SPACES, *ALLEY_SPACES}
    assert (len(MAIN_SPACES), len(ALLEY_SPACES)) == (14, 4)
    assert real <= {space for loop in LOOPS for space in loop}
    assert real & set(board(new(3)).blocked) == {"young 1", "mixed"}
    two = new(2)
    assert real & set(board(two).blocked) == {"young 1", "mixed", "cage 1", "artifacts"}
    assert [len(stocked(two, stall)) for stall in ("young", "cage", "artifacts")] == [2, 2, 0]
    assert board(two).stands["mixed"] == (0, 0, 0)
    assert board(to_round(new(3), 2)).blocked == tuple(loop[1] for loop in LOOPS)
    assert not any({"cage 1", "cage 2"} <= set(blocked_spaces(2, True, steps)) for steps in range(7))


@pytest.mark.rule("neutrals-move")
def test_neutrals_may_move_after_the_food():
    first, later = (board(to_round(new(3, neutrals_move_first=early), 2)) for early in (True, False))
    assert first.blocked == later.blocked
    assert (any(first.stands["mixed"]), any(first.stands["meat"])) == (True, False)
    assert (any(later.stands["mixed"]), any(later.stands["meat"])) == (False, True)


@pytest.mark.rule("reveal")
def test_what_is_known_ahead():
    game, known = new(), []
    for number in range(1, 7):
        seen = to_round(game, number).view(0).board
        known.append(
            (*(sum(map(bool, seen.rows[kind])) for kind in ("exhibition", "customer")), len(seen.customers))
        )
        assert seen.exhibition == (seen.rows["exhibition"][number - 2] if number > 1 else None)
    assert known == [(1, 1, 0), (2, 2, 0), (3, 3, 1), (4, 5, 1), (5, 5, 1), (5, 5, 2)]


@pytest.mark.rule("restock-food")
@pytest.mark.parametrize(("players", "number", "mixed"), [(4, 3, (2, 1)), (3, 3, (1, 1)), (3, 6, (2, 0))])
def test_food_follows_the_exhibition_and_the_dummies(players, number, mixed):
    game = table(phase="setup", players=players, round=number, exhibition="Eating Contest")
    assert board(game).stands["mixed"][:2] == mixed
    assert board(game).stands["meat"] == (0, 3, 0)


@pytest.mark.rule(
    "restock-cages", "restock-addons", "restock-accessories", "restock-artifacts", "restock-pets"
)
def test_stalls_shift_and_fill():
    game = new()
    old = board(game).stalls
    now = board(to_round(game, 2)).stalls
    assert now["cage"][0] == old["cage"][2] and all(now["cage"]) and not {*old["cage"][:2]} & {*now["cage"]}
    assert now["addon"][0] == old["addon"][1] and all(now["addon"])
    assert now["accessory"][:2] == old["accessory"][1:] and all(now["accessory"])
    assert len(now["artifacts"]) == 2 and not {*now["artifacts"]} & {*old["artifacts"]}
    assert now["older"] == old["young"] and len(now["young"]) == 3


@pytest.mark.rule("restock-cages")
def test_the_lowest_cage_left_moves_up():
    game = new()
    _, middle, lowest = board(game).stalls["cage"]
    assert board(to_round(play(form(game, [2]), f"take {lowest}"), 2)).stalls["cage"][0] == middle


@pytest.mark.rule("blocked-stock", "facility-row", "restock-artifacts", "restock-pets", "restock-accessories")
def test_blocked_stalls():
    before, after = round_blocking("addon")
    assert stocked(after, "addon") == stocked(before, "addon")
    before, after = round_blocking("older")
    assert stocked(after, "older") == stocked(before, "young")[1:]
    before, after = round_blocking("facility")
    assert board(after).face_up["facility"] == board(before).face_up["facility"]
    before, after = round_blocking("accessory")
    assert stocked(after, "accessory") == stocked(before, "accessory")[1:]
    for space, stall, count in (
        ("cage 2", "cage", 2),
        ("young 2", "young", 2),
        ("artifacts", "artifacts", 0),
    ):
        assert len(stocked(round_blocking(space)[1], stall)) == count


@pytest.mark.rule("unsold-pets")
@pytest.mark.parametrize(
    ("name", "gain"),
    [("Drago", (0, 1, 0)), ("Stareplant", (1, 0, 0)), ("Baby Golem", (0, 0, 1)), ("Ghosty", (0, 0, 0))],
)
def test_what_an_unsold_pet_leaves(name, gain):
    game = table(phase="setup", players=4, top=[name])
    assert stocked(game, "older") == [name]
    printed = game.variant.deck[board(to_round(game, 2)).exhibition].meat_stand
    assert board(game).stands["meat"] == (gain[0], printed + gain[1], gain[2])
    gold = shop(game, 1).gold
    assert shop(play(form(game), "empty the meat stand"), 1).gold == gold + gain[2]


@pytest.mark.rule("open-discards")
def test_tile_piles_are_rebuilt():
    game = to_round(new(), 6)  # thirteen artifacts have been dealt, out of twelve
    assert len(stocked(game, "artifacts")) == 2


@pytest.mark.rule("pass-start", "catch-up")
@pytest.mark.parametrize(
    ("number", "points", "options", "starter"),
    [
        (4, [9, 9, 9, 1], {}, 1),
        (5, [9, 9, 9, 1], {}, 3),
        (5, [1, 9, 1, 1], {}, 2),
        (5, [1, 9, 9, 9], {}, 0),
        (5, [9, 9, 9, 1], {"catch_up_start": False}, 1),
        (6, [9, 9, 1], {}, 1),
    ],
)
def test_who_starts_the_next_round(number, points, options, starter):
    game = table(*[{"reputation": own} for own in points], phase="aging", round=number, **options)
    assert board(game).starter == starter
