"""The words of MewMew Woof's card sentences and house rules.

A `worth` is in the bot's turns, of which a card costs about two; a trigger's is how often it comes up.
"""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from petlab.abilities import Heard, Phrase, Place, Reader, Vocabulary, done_by
from petlab.abilities.common import YOU
from petlab.abilities.phrases import Pattern
from petlab.engine import View
from petlab.games.mewmew import effects, passives
from petlab.games.mewmew.beating import LEAD
from petlab.games.mewmew.board import Board
from petlab.games.mewmew.effects import MewUse, has_a_rival
from petlab.games.mewmew.examples import EXAMPLES
from petlab.games.mewmew.passives import is_such


def _stock_names() -> list[str]:
    """Without their elements, so that "a Mouse" is any Mouse."""
    with (Path(__file__).parent / "sheets" / "cards.csv").open(encoding="utf-8-sig", newline="") as sheet:
        names = [row["name"].removeprefix(f"{row['element'].title()} ") for row in csv.DictReader(sheet)]
    return list(dict.fromkeys(names))


def _order(board: Board, seat: int) -> Sequence[int]:
    players, step = len(board.seats), 1 if board.clockwise else -1
    return [(seat + step * onward) % players for onward in range(players)]


WORDS = Vocabulary(
    in_play=lambda state, seat: state.in_play[seat],
    order=_order,
    names=_stock_names,
    places={
        "special": Place("A special"),
        "animal": Place(
            "An animal or a stock special",
            standing=False,
            otherwise="Make its kind “special”.",
        ),
        "house rule": Place(
            "A house rule",
            actions=False,
            otherwise="Say when it happens.",
        ),
    },
    examples=EXAMPLES,
    use=MewUse,
    home=f"{__name__}:WORDS",
)

_YOU = {"who": YOU.said()}
_ELEMENT = "{element:|Tree|Fire|Water|Energy}"
_ANY_CARD = {"card": "", "kind": "card", "n": 1}


def _about_a_card(opening: str) -> list[Pattern]:
    return [f"{opening} a {_ELEMENT} {{card:name}}", f"{opening} a {_ELEMENT} {{kind:card|animal|special}}"]


# Effects

WORDS.effect("skip {who:whom}", "skip {who:whose} next turn", "{who} misses a turn", worth=-1.5)(effects.skip)
WORDS.effect("reverse the direction of play", "reverse play", worth=0.1)(effects.reverse)
WORDS.effect("take the lead", worth=2.5)(effects.take_the_lead)
WORDS.effect("take another turn", "go again", can=effects.can_go_again, worth=1)(effects.go_again)
WORDS.effect(
    "call for an element", "call for {element:Tree|Fire|Water|Energy}", given={"element": ""}, worth=0.3
)(effects.call_for)
WORDS.effect("let any card be played next", can=lambda use: use.state.challenge != LEAD, worth=-0.3)(
    effects.open_the_pile
)
WORDS.effect("draw {n:a} card(s)", "{who} draws {n:a} card(s)", given=_YOU, worth=-2)(effects.draw)
WORDS.effect("discard {n:a} card(s)", "{who} discards {n:a} card(s)", given=_YOU, worth=2)(effects.discard)
WORDS.effect("give {n:a} card(s) to {who:whom}", can=has_a_rival, worth=-2)(effects.give)
WORDS.effect("take {n:a} card(s) from {who:whom}", can=has_a_rival, worth=2)(effects.take)
WORDS.effect("swap hands with {who:whom}", can=effects.swap_targets)(effects.swap)
WORDS.effect("look at {who:whose} hand", can=has_a_rival, worth=-0.1)(effects.look)
WORDS.effect("{_you:|you} win the game", worth=100)(effects.win)

# Costs

WORDS.cost("draw {n:a} card(s)", given=_YOU, can=lambda use, who, n: len(use.state.wild) >= n, worth=-2)(
    effects.draw
)
WORDS.cost(
    "discard {n:a} card(s)",
    given=_YOU,
    can=lambda use, who, n: len(use.state.hands[use.seat]) > n,
    help="You must have a card left afterwards.",
    worth=2,
)(effects.discard)
WORDS.cost(
    "miss your next turn", given=_YOU, can=lambda use, who: use.seat not in use.state.skipping, worth=-1.5
)(effects.skip)

# Triggers. What a card sets off comes once the card has had its own effect.

for _pattern, _kind, _often, _help in (
    ("at the start of {who:whose} turn", "turn", 1, "Before a card is chosen."),
    ("at the end of {who:whose} turn", "turn end", 1, "After the play or the draw."),
    ("when {who} draws cards", "draw", 0.4, "For any reason; once, however many are drawn."),
    ("when {who} gets stuck", "stuck", 0.3, "After drawing in place of playing."),
    ("when {who} takes the lead", "clear", 0.2, "Once the Sanctuary is cleared."),
    ("when {who} slaps last", "slowest", 0.05, "After they have drawn."),
    ("when {who} blocks a Trap", "block", 0.02, "With a Shield."),
):
    WORDS.trigger(_pattern, on=_kind, worth=_often, help=_help)(done_by)


@WORDS.trigger(
    *_about_a_card("when {who} plays"),
    on=("play", "tuck", "friends", "cat", "block"),
    given=_ANY_CARD,
    worth=0.2,
)
def _plays(use: MewUse, event: Heard, who: Phrase, n: int, **such: str) -> int:
    """Once for each such card, tucked or brought along too. Put a name of your own in quotation marks."""
    cards = event.fields["cards"] if "cards" in event.fields else (event.fields["card"],)
    return done_by(use, event, who) and sum(is_such(use.state.cards[card], **such) for card in cards)


@WORDS.trigger("when {who} topples an Elephant", on="play", worth=0.03)
def _topples(use: MewUse, event: Heard, who: Phrase) -> bool:
    """With a Mouse."""
    state = use.state
    is_mouse = "card" in event.fields and state.cards[event.fields["card"]].trait == "tiny"
    return is_mouse and state.challenge.rule == "after-mouse" and done_by(use, event, who)


@WORDS.trigger("when {who} calls MewMew", on="call", worth=0.1)
def _calls(use: MewUse, event: Heard, who: Phrase) -> bool:
    """At one card."""
    return event.fields["word"] == "MewMew" and done_by(use, event, who)


@WORDS.trigger("when {who} gets busted", "when {who} is busted", on="busted", worth=0.03)
def _is_busted(use: MewUse, event: Heard, who: Phrase) -> bool:
    """After they have drawn. "They" is whoever forgot to call."""
    use.them = event.fields["rival"]
    return use.them in who(use).seats


# Conditions, and things to count


@WORDS.tally("card(s) {_in:|in hand|in your hand}")
def _cards(view: View, seat: int) -> int:
    """In hand. A card that is being played has left it."""
    return len(view.board.seats[seat].hand)


@WORDS.count("card in the Sanctuary")
def _pile(reader: Reader) -> int:
    """All that were played since it was last cleared."""
    return len(reader.board.sanctuary)


@WORDS.condition("there are at least {n} card(s) in the Sanctuary")
def _pile_is_high(reader: Reader, n: int) -> bool:
    """The one that is being played counts."""
    return _pile(reader) >= n


@WORDS.condition(*_about_a_card("the Sanctuary holds"), given=_ANY_CARD)
def _pile_holds(reader: Reader, n: int, **such: Any) -> bool:
    """Anywhere in the pile."""
    view = reader.table()
    return any(is_such(view.cards[name], **such) for name in view.board.sanctuary)


@WORDS.condition("play goes {way:clockwise|anticlockwise}")
def _goes(reader: Reader, way: str) -> bool:
    """The direction of play."""
    return bool(reader.board.clockwise == (way == "clockwise"))


# Passives

WORDS.passive(*_about_a_card("{who} cannot {deed:play|lead with|go out with}"), given=_ANY_CARD, worth=-1.5)(
    passives.forbidden
)
WORDS.passive("{who} draws {n} more card(s) {when:when stuck|when busted|when slowest}", worth=-2)(
    passives.draws_more
)
WORDS.passive("{who} cannot be {fate:skipped|made to draw}", worth=0.5)(passives.immune)
