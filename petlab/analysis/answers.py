"""Which card answered which, in one game and summed over many."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from petlab.engine.events import Event

# Whatever happens in a turn has the turn as its cause, which does not make it all one chain.
FRAMES = ("turn", "phase")
EXAMPLES = 5

Pair = tuple[str, str]  # a card, and the card that answered it


class Answer(NamedTuple):
    pair: Pair
    event: int


@dataclass
class Tally:
    """How often one card answered another. `examples` numbers the first few games in which it did."""

    times: int = 0
    games: int = 0
    examples: list[int] = field(default_factory=list)


def answers(events: Sequence[Event], reactions: Collection[str]) -> Iterator[Answer]:
    """Each reaction by a card, with the card whose doing it met.

    >>> import petlab
    >>> game = petlab.scenario("petopolis", "snake", played=True)
    >>> [answer.pair for answer in answers(game.events, game.definition.reactions)]
    [('Rockslide', 'Snake')]
    """
    for event in events if reactions else ():
        if event.kind in reactions and (by := _card(event)) and (card := _met(event, events, reactions)):
            yield Answer((card, by), event.id)


def add_game(tallies: dict[Pair, Tally], pairs: Iterable[Pair], number: int) -> None:
    for pair, times in Counter(pairs).items():
        tally = tallies.setdefault(pair, Tally())
        tally.times += times
        tally.games += 1
        if len(tally.examples) < EXAMPLES:
            tally.examples.append(number)


def _met(event: Event, events: Sequence[Event], reactions: Collection[str]) -> str | None:
    """The card of the reaction before, or else of the chain's opening. Those between only suffered."""
    card = None
    while event.cause is not None and (event := events[event.cause]).kind not in FRAMES:
        card = _card(event) or card
        if event.kind in reactions:
            break
    return card


def _card(event: Event) -> str | None:
    card = event.fields.get("card")
    return event.wording.cards[card] if isinstance(card, int) else card if isinstance(card, str) else None
