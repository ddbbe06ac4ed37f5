"""A seat can know what a hidden card is not."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

import petlab
from petlab.engine import Card, Zone, only
from petlab.engine.redeal import redeal
from petlab.engine.views import Eye, plain
from tests.engine.toys import AUCTION

LETTERS = replace(AUCTION, name="letters", deal=None, cards=[Card(name=name) for name in "PQRSTU"])
LETTERS = replace(LETTERS, play=lambda state: (yield state.ask("x", "bid", 0, "?", ["wait"])))


def table(*hand, game=LETTERS):
    state = petlab.new_game(game, 3, seed=0).state
    for name in hand:
        state.place(name, state.deck, state.hands[1])
    return state


def hands_imagined(state, seat=0, deals=300):
    found = Counter()
    for seed in range(deals):
        redeal(twin := state.copy(), only(seat), seed)
        found["".join(sorted(twin.cards[card].name for card in twin.hands[1]))] += 1
    return found


def is_not(state, seat=0, holder=1):
    return [face.is_not for face in Eye(state, seat).faces(state.hands[holder])]


def test_redeals_respect_a_wrong_guess_and_favour_nothing_else():
    state = table("P")
    for name in "QRS":
        state.rule_out(name, state.hands[1], to=only(0))
    imagined = hands_imagined(state)
    assert set(imagined) == set("PTU") and all(75 < count < 125 for count in imagined.values())
    assert set(hands_imagined(state, seat=2, deals=60)) == set("PQRSTU")
    assert is_not(state) == [("Q", "R", "S")] and is_not(state, seat=2) == [()]


def test_a_redeal_finds_the_only_deal_that_is_left():
    state = table("P")
    state.place("Q", state.deck, state.hands[2])
    for name in "QRSTU":
        state.rule_out(name, state.hands[1])
    for name in "RSTU":
        state.rule_out(name, state.hands[2])
    assert set(hands_imagined(state, deals=40)) == {"P"}


@pytest.mark.parametrize(("played", "left"), [("Q", [("Q",)]), ("R", [()]), ("P", [()])])
def test_after_a_draw_and_a_play_it_holds_only_if_the_ruled_out_card_was_played(played, left):
    state = table("P")
    state.rule_out("Q", state.hands[1])
    state.place("Q" if played == "Q" else "R", state.deck, state.hands[1])
    state.place(played, state.hands[1], state.pot)
    assert is_not(state) == left


def test_it_follows_a_hand_that_changes_owner_and_ends_with_a_shuffle():
    state = table("P", "Q")
    state.rule_out("R", state.hands[1])
    state.move_all(state.hands[1], state.hands[2])
    assert is_not(state, holder=2) == [("R",), ("R",)]
    state.move_all(state.hands[2], state.deck)
    state.shuffle(state.deck)
    assert not state.known_not


def test_a_rule_cannot_lie():
    state = table("P")
    with pytest.raises(petlab.PetlabError, match="is a P"):
        state.rule_out("P", state.hands[1])


def test_what_a_seat_is_shown_never_tells_which_card_left():
    seen = set()
    for older, newer in (("PQ", "R"), ("PR", "Q"), ("QR", "P")):
        for order in permutations(older):
            state = table(*order)
            state.rule_out("U", state.hands[1])
            state.place(newer, state.deck, state.hands[1])
            state.rule_out("T", state.hands[1])
            state.place("P", state.hands[1], state.pot)
            seen.add((tuple(is_not(state)), tuple(hands_imagined(state, deals=8))))
    assert [faces for faces, _ in seen] == [(("T",), ("T", "U"))]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_happens_it_stays_true_and_a_redeal_shows_the_same(seed):
    rng, state = Random(seed), table(game=replace(LETTERS, cards=AUCTION.cards))
    state.row_down = Zone.face_down("row")
    zones, names = list(state.zones()), state.variant.names
    for _ in range(60):
        source = rng.choice([zone for zone in zones if zone])
        card, name, seats = rng.choice(source), rng.choice(names), rng.choice([-1, only(0), only(1, 2)])
        if (chance := rng.random()) < 0.5:
            state.move(card, source, rng.choice(zones), shown=chance < 0.1)
        elif chance < 0.6:
            state.show([card], source, seats)
        elif name not in [names[one] for one in source]:
            state.rule_out(name, source if chance < 0.9 else [card], seats)
        redeal(twin := state.copy(), only(0), seed)
        for world in (state, twin):
            assert all(names[one] not in barred for (one, _), barred in world.known_not.items())
        mine, theirs = (plain([Eye(one, 0).faces(zone) for zone in one.zones()]) for one in (state, twin))
        assert mine == theirs
