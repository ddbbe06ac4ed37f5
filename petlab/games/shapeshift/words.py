"""The words of Shapeshift's card sentences and house rules, and the sentences that keywords stand for.

A `worth` is in changes that a player has room for; a trigger's is how often it comes up.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from petlab.abilities import Ability, Do, Heard, Phrase, Place, Reader, Vocabulary, Word, done_by
from petlab.abilities.common import A_RIVAL, ANYONE, YOU, word
from petlab.abilities.phrases import Pattern
from petlab.engine import View
from petlab.games.shapeshift import actions, aims, effects, passives, turn
from petlab.games.shapeshift.aims import aim_player
from petlab.games.shapeshift.board import Board
from petlab.games.shapeshift.effects import holds_the_hand
from petlab.games.shapeshift.examples import EXAMPLES
from petlab.games.shapeshift.slots import LASTING, SLOTS
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.shapeshift.using import Effect, ShapeUse

ACTION = "an action card that can stay on the table"


def _in_play(state: Shapeshift, seat: int) -> Iterable[int]:
    """Changes behind a Mirror are turned over, and say nothing."""
    if seat in state.exits:
        return ()
    lasting = [card for card in state.gear[seat] if state.serves[card] == LASTING]
    return lasting if seat in state.reflects else [*lasting, *state.changes[seat]]


def _order(board: Board, seat: int) -> Sequence[int]:
    ring = [*range(seat, len(board.seats)), *range(seat)]
    return [other for other in ring if board.seats[other].out_on_turn is None]


WORDS = Vocabulary(
    in_play=_in_play,
    order=_order,
    places={
        "action": Place("An action", has=(ACTION,)),
        "change": Place("A change"),
        "house rule": Place("A house rule", actions=False, otherwise="Say when it happens."),
    },
    examples=EXAMPLES,
    use=ShapeUse,
    home=f"{__name__}:WORDS",
)

_YOU = {"who": YOU.said()}
_SLOT = "{slot:|" + "|".join(SLOTS) + "}"
_EFFECTS: dict[str, Word] = {}


def _effect(effect: Effect, *patterns: Pattern, role: str = "effect", **details: Any) -> None:
    """Its help is that of the function that does it."""
    said = (effect.does.__doc__ or "").partition("\n")[0]
    details.setdefault("help", said if effect.does.__module__ == effects.__name__ else f"As {said}")
    if effect.aim:
        details.setdefault("can", lambda use, **gaps: effect.reach(use, **gaps).seats)
    _EFFECTS.setdefault(effect.keyword, WORDS.add(word(role, effect, *patterns, **details)))


def _is_rival(use: ShapeUse, seat: int, **gaps: Any) -> bool:
    return seat != use.seat


def _can_stay(use: ShapeUse, who: Phrase | None = None) -> bool:
    return use.lies_in() is not None and (who is None or not set(who(use).seats) <= use.state.exits.keys())


def _each(worth: float) -> Callable[..., float]:
    """What the owner gains for each change that moves, whoever is at the other end."""
    return lambda guess, who, n: worth * min(n, len(guess.board.seats[guess.seat].changes) or 1)


# The stock actions

for _stock, _pattern, _worth in (
    (Effect("swift", turn.swift), "draw and play {n:a} card(s) at once", 0.3),
    (Effect("play and draw", turn.play_and_draw), "play {n} more card(s) and draw as many", 0.3),
    (
        Effect("new hand", turn.new_hand),
        "trade the hand for {n:a} new card(s) and play one if you like",
        0.05,
    ),
    (Effect("empty hand", actions.empty_hand), "discard the hand", 0),
):
    _effect(_stock, _pattern, can=holds_the_hand, worth=_worth)

_effect(Effect("revert", actions.revert, aims.aim_revert), "revert {who:whose} change", worth=1)
_effect(Effect("mix two", actions.mix_two, aims.aim_mix_two), "mix the changes of a pair of players")
_effect(Effect("mix all", actions.mix_all, aims.aim_mix_all), "mix everyone's changes")
_effect(Effect("swap", actions.swap, aims.aim_swap, _is_rival), "swap one of your changes with {who:whom}")
_effect(
    Effect("full swap", actions.full_swap, aims.aim_full_swap, _is_rival),
    "swap all your changes with {who:whom}",
)
_effect(Effect("one each", actions.one_each), "hand everyone a change from the deck")
_effect(
    Effect("magnet", actions.magnet, aims.aim_magnet),
    "make everyone else give a change to {who:whom}",
    worth=-2,
)
_effect(
    Effect("pass round", actions.pass_round, aims.aim_pass_round), "make everyone pass a change right or left"
)
_effect(
    Effect("mirror", actions.mirror, aims.aim_mirror),
    "put a Mirror on {who:whom}",
    can=_can_stay,
    needs=ACTION,
)
_effect(
    Effect("shield", actions.shield, aims.aim_shield),
    "shield {who:whom}",
    can=_can_stay,
    needs=ACTION,
    worth=0.9,
)
_effect(Effect("safety net", actions.safety_net), "raise your limit by {n}", worth=1)
_effect(Effect("nothing", actions.fizzle), "do nothing", help="A blank.")

_AIMED_AT = {
    "revert": ANYONE.said(2),
    "swap": A_RIVAL.said(1),
    "full swap": A_RIVAL.said(1),
    **dict.fromkeys(("magnet", "mirror", "shield"), ANYONE.said(1)),
}
KEYWORDS = frozenset(_EFFECTS)


@lru_cache(maxsize=256)
def compiled(keyword: str, amount: int) -> Ability:
    """The sentence that the columns `effect` and `amount` stand for, made without a parser."""
    stock, filled = _EFFECTS[keyword], {"n": amount, "who": _AIMED_AT.get(keyword)}
    return Ability((Do(stock.said(**{gap.name: filled[gap.name] for gap in stock.forms[0].gaps})),))


# Other effects


def _can_give(use: ShapeUse, seat: int, n: int) -> bool:
    return seat != use.seat and bool(use.state.changes[use.seat])


def _can_take(use: ShapeUse, seat: int, n: int) -> bool:
    return seat != use.seat and bool(use.state.changes[seat])


_SHED = Effect("shed", effects.shed, aim_player, effects.sheddable)
_GAIN = Effect("gain", effects.gain_from_deck, aim_player)
_SKIP = Effect("skip", effects.skip, aim_player)
_DISCARD = Effect("discard", effects.discard_cards)
_LEAVE = Effect("leave", effects.discard_itself)

_effect(
    Effect("give", effects.give, aim_player, _can_give),
    "give {n} of your changes to {who:whom}",
    "give {n:a} change(s) to {who:whom}",
    worth=_each(1.3),
)
_effect(
    Effect("take", effects.take, aim_player, _can_take),
    "take {n:a} change(s) from {who:whom}",
    worth=_each(-1.3),
)
_effect(
    _SHED,
    f"discard {{n}} of your {_SLOT} changes",
    f"discard {{n:a}} {_SLOT} change(s)",
    f"{{who}} discards {{n:a}} {_SLOT} change(s)",
    given=_YOU,
    worth=1,
)
_effect(
    _GAIN,
    "gain {n:a} change(s) from the deck",
    "{who} gains {n:a} change(s) from the deck",
    given=_YOU,
    worth=-0.8,
)
_effect(Effect("lower", effects.lower_limit, aim_player), "lower {who:whose} limit by {n}", worth=-1)
_effect(Effect("draw", effects.draw_cards), "draw {n:a} card(s)", can=holds_the_hand, worth=0.02)
_effect(_DISCARD, "discard {n:a} card(s)", can=lambda use, n: effects.can_discard(use, 1))
_effect(
    Effect("play", turn.play_more),
    "play {n} more card(s)",
    ("play another card", {"n": 1}),
    can=holds_the_hand,
    help="From the hand, or as many as you can.",
    worth=0.3,
)
_effect(_SKIP, "skip {who:whom}", "skip {who:whose} next turn", "{who} misses a turn", worth=-0.3)
_effect(Effect("again", effects.go_again), "take another turn", can=effects.can_go_again, worth=0.4)
_effect(_LEAVE, "discard this card", can=_can_stay, needs=ACTION)

# Costs

_effect(_DISCARD, "discard {n:a} card(s)", role="cost", can=effects.can_discard, worth=-0.02)
_effect(_GAIN, "gain {n:a} change(s) from the deck", role="cost", given=_YOU, worth=-0.8)
_effect(
    _SKIP,
    "miss your next turn",
    role="cost",
    given=_YOU,
    can=lambda use, who: use.seat not in use.state.skipping,
    worth=-0.3,
)
_effect(_LEAVE, "discard this card", role="cost", can=_can_stay, needs=ACTION)

# Triggers

for _pattern, _kinds, _often, _help in (
    ("at the start of {who:whose} turn", ("turn",), 1, "Before the draw."),
    ("at the end of {who:whose} turn", ("turn end",), 1, "Before the hand is passed."),
    ("when {who} plays an action", ("action played",), 0.25, "Once it is done."),
    (
        "when {who} loses a change",
        ("revert", "give"),
        0.15,
        "Discarded or handed over; not in a mix or a Full Swap.",
    ),
    ("when {who:whose} Shield stops a card", ("block",), 0.03, "Or stops an ability."),
):
    WORDS.trigger(_pattern, on=_kinds, worth=_often, help=_help)(done_by)


def _is_for(use: ShapeUse, event: Heard, slot: str) -> bool:
    its_slot = use.state.slot_of[event.fields["card"]]
    return bool(its_slot) and slot in ("", its_slot)


@WORDS.trigger(f"when {{who}} gains a {_SLOT} change", on="change", worth=0.6)
def _gains(use: ShapeUse, event: Heard, who: Phrase, slot: str) -> bool:
    """By any route but a Full Swap. Limits are checked first, unless an action is still under way."""
    return _is_for(use, event, slot) and done_by(use, event, who)


@WORDS.trigger(
    f"when {{who}} plays a {_SLOT} change",
    f"when {{who}} plays a {_SLOT} change on {{whom}}",
    on="play",
    given={"whom": ANYONE.said(1)},
    worth=0.4,
)
def _plays_change(use: ShapeUse, event: Heard, who: Phrase, slot: str, whom: Phrase) -> bool:
    """Once it has landed or is stopped."""
    return (
        _is_for(use, event, slot)
        and done_by(use, event, who)
        and event.fields["chosen"][0] in whom(use).seats
    )


@WORDS.trigger("when a {_who:player|rival} is out", on="out", worth=0.4)
def _is_out(use: ShapeUse, event: Heard) -> bool:
    """Once for each, for those who are still in."""
    return True


# Things to count


@WORDS.tally(f"{_SLOT} change(s)")
def _changes(view: View, seat: int, slot: str) -> int:
    """Those that count towards the limit: behind a Mirror, another player's."""
    player = view.board.seats[seat]
    return sum(view.cards[worn.name].slot == slot for worn in player.showing) if slot else int(player.total)


@WORDS.tally("change(s) to spare")
def _room(view: View, seat: int) -> int:
    """How many more the player can have and still be in."""
    player = view.board.seats[seat]
    return int(max(player.limit - player.total - 1, 0))


@WORDS.tally("Shield(s)")
def _shields(view: View, seat: int) -> int:
    """In front of the player."""
    return int(view.board.seats[seat].shields)


@WORDS.count("player who is out")
def _out(reader: Reader) -> int:
    """So far."""
    return reader.variant.players - len(reader.order())


@WORDS.count("card in the hand")
def _in_hand(reader: Reader) -> int:
    """The shared hand, or else the owner's."""
    hands = reader.board.hands
    return len(hands[reader.seat % len(hands)])


# Passives

WORDS.passive("{who:whose} limit is {n} higher", given={"way": 1}, worth=1)(passives.limit_moves)
WORDS.passive("{who:whose} limit is {n} lower", given={"way": -1}, worth=-1)(passives.limit_moves)
WORDS.passive("{who} draws {n} more card(s) each turn", worth=0.05)(passives.draws_more)
WORDS.passive("{who} cannot play actions", worth=-0.3)(passives.no_actions)
WORDS.passive(f"rivals cannot play a {{slot:{'|'.join(SLOTS)}}} change on you", worth=0.15)(
    passives.protected
)
