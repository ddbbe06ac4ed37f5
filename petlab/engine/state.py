"""The plain data of a game in progress, and the few verbs that every game's rules are written with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, overload

from petlab.engine import chance
from petlab.engine.cards import Card
from petlab.engine.components import Component
from petlab.engine.decisions import Decision, Menu, Move, Refusal
from petlab.engine.errors import PetlabError, SetupError, shorten
from petlab.engine.events import Event
from petlab.engine.glimpses import follow, glimpse
from petlab.engine.options import Options
from petlab.engine.outcome import TURN_CAP, GameOver, Outcome, as_scores
from petlab.engine.plain_data import all_in, clone_dict
from petlab.engine.ruling_out import NONE, KnownNot, each_seat, single_out
from petlab.engine.words import Wording
from petlab.engine.zones import EVERYONE, Zone

if TYPE_CHECKING:
    from petlab.engine.variant import Variant

__all__ = ["TURN_CAP", "GameOver", "Outcome", "State"]

CardT = TypeVar("CardT", bound=Card)
OptionsT = TypeVar("OptionsT", bound=Options)

_UNNAMED = object()  # an argument that was not given by name
_new_tuple = tuple.__new__  # skips NamedTuple's own constructor, which would double the cost of an event


class State(Generic[CardT, OptionsT]):
    """Subclass this, and lay out the table in `set_up`.

    Keep to plain data: numbers, strings, tuples, zones, components, lists, dicts, sets and simple objects
    that hold them, each in one place only. The engine can then copy it and find every card.
    """

    # A game's own attributes go in __dict__, which is how they are told from these.
    __slots__ = (
        "__dict__",
        "active",
        "cards",
        "draws",
        "glimpses",
        "known_not",
        "listener",
        "log",
        "options",
        "outcome",
        "players",
        "seed",
        "turn",
        "variant",
        "wording",
    )

    def __init__(self, variant: "Variant", seed: int, wording: Wording, log: list[Event] | None) -> None:
        self.variant = variant
        self.cards: tuple[CardT, ...] = variant.cards
        self.options: OptionsT = variant.options
        self.players = variant.players
        self.wording = wording
        self.log = log
        self.listener: Any = None  # hears each event, in a game with triggers or hooks
        self.seed = seed
        self.draws: dict[str, int] = {}  # by stream of chance: how often it was used
        self.glimpses: dict[int, int] = {}  # by card: who knows it, beyond its zone's viewers
        self.known_not: KnownNot = {}
        self.turn = 0
        self.active: int = self.options.starting_seat
        self.outcome: Outcome | None = None

    def set_up(self) -> None:
        """Make the zones and counters, with every card in some zone."""
        raise NotImplementedError

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.variant, twin.cards, twin.options = self.variant, self.cards, self.options
        twin.players, twin.wording, twin.log = self.players, self.wording, None
        twin.seed, twin.draws, twin.glimpses = self.seed, self.draws.copy(), self.glimpses.copy()
        twin.turn, twin.active, twin.outcome = self.turn, self.active, self.outcome
        twin.known_not = self.known_not.copy()
        twin.listener = self.listener and self.listener.copy()
        twin.__dict__ = clone_dict(self.__dict__)
        return twin

    def zones(self) -> Iterator[Zone]:
        return all_in(self.__dict__, Zone)

    def components(self) -> Iterator[Component]:
        return all_in(self.__dict__, Component)

    def row(self, name: str) -> CardT:
        """The card that a move names."""
        return self.variant.deck.by_name[name]  # type: ignore[return-value]  # `cast` is a call

    def around(self, seat: int) -> tuple[int, ...]:
        """Every seat in turn order, this one first."""
        return self.variant.turn_orders[seat]

    # Telling and asking

    @overload
    def emit(
        self, kind: str, seat: int | None, text: str, /, *, rule: str, cause: int | None, **fields: Any
    ) -> int: ...
    @overload
    def emit(
        self,
        kind: str,
        rule: str,
        cause: int | None,
        seat: int | None,
        text: str,
        /,
        seen_by: int = EVERYONE,
        cover: str | None = None,
        **fields: Any,
    ) -> int: ...
    def emit(
        self,
        kind: str,
        seat: Any,
        text: Any,
        fourth: Any = _UNNAMED,
        fifth: Any = _UNNAMED,
        /,
        seen_by: int = EVERYONE,
        cover: str | None = None,
        *,
        rule: Any = _UNNAMED,
        cause: Any = _UNNAMED,
        **fields: Any,
    ) -> int:
        """Log a change that was just made, and return its id for what follows from it.

            state.emit("hatch", seat, "{seat} hatches {cards}.", rule="hatch", cause=turn, cards=eggs)

        Seats outside `seen_by=` read `cover=` instead of the text, or learn nothing if there is none.
        A field `also` may hold the ids of further causes. The text is filled in later, so fields must be
        values that never change. The rule and the cause may also stand, unnamed, before the seat.
        """
        log = self.log
        if log is None:
            if self.listener is None:
                return 0
            log = []
        if fifth is not _UNNAMED:  # the rule and the cause came first, so any of those names is a field
            if rule is not _UNNAMED:
                fields["rule"] = rule
            if cause is not _UNNAMED:
                fields["cause"] = cause
            rule, cause, seat, text = seat, text, fourth, fifth
        elif rule is _UNNAMED or cause is _UNNAMED or fourth is not _UNNAMED:
            raise TypeError("Write state.emit(kind, seat, text, rule=..., cause=...).")
        number = len(log)
        log.append(
            _new_tuple(Event, (number, cause, kind, seat, rule, text, fields, self.wording, seen_by, cover))
        )
        if self.listener is not None:
            self.listener.hear(self, log[-1])
        return number

    @overload
    def ask(
        self,
        kind: str,
        seat: int,
        prompt: str,
        moves: Menu,
        /,
        *,
        rule: str,
        refused: Callable[[], Iterable[Refusal]] | None = None,
        side: Callable[[], Sequence[Move]] | None = None,
        secret: bool = False,
        timed: bool = False,
        **fields: Any,
    ) -> Decision: ...
    @overload
    def ask(
        self,
        kind: str,
        rule: str,
        seat: int,
        prompt: str,
        moves: Menu,
        /,
        refused: Callable[[], Iterable[Refusal]] | None = None,
        side: Callable[[], Sequence[Move]] | None = None,
        secret: bool = False,
        timed: bool = False,
        **fields: Any,
    ) -> Decision: ...
    def ask(
        self,
        kind: str,
        seat: Any,
        prompt: Any,
        moves: Any,
        fifth: Any = _UNNAMED,
        /,
        refused: Callable[[], Iterable[Refusal]] | None = None,
        side: Callable[[], Sequence[Move]] | None = None,
        secret: bool = False,
        timed: bool = False,
        *,
        rule: Any = _UNNAMED,
        **fields: Any,
    ) -> Decision:
        """A decision for the rule to yield. The rule may also stand, unnamed, before the seat.

            move = yield state.ask("aim", seat, "Who gets {card}?", moves, rule="aim", card=name)

        moves: a function that lists them if they depend on hidden cards, so that a redeal can list anew.
        refused: lists near misses with their reasons, and is called only when someone needs them.
        side: lists the optional moves that any seat may throw in; the rule tells them by `move.by`.
        secret: the others may not know that this seat is being asked.
        timed: a race; the answer may carry a reaction time in milliseconds as its note.
        """
        if fifth is not _UNNAMED:  # the rule came first, so that name is a field
            if rule is not _UNNAMED:
                fields["rule"] = rule
            rule, seat, prompt, moves = seat, prompt, moves, fifth
        elif rule is _UNNAMED:
            raise TypeError("Write state.ask(kind, seat, prompt, moves, rule=...).")
        decision = Decision()
        decision.seat = seat
        decision.kind = kind
        decision.rule = rule
        decision.template = prompt
        decision.fields = fields
        decision.wording = self.wording
        decision.menu = moves
        decision.moves = moves() if callable(moves) else moves
        decision.refused = refused
        decision.side = side
        decision.secret = secret
        decision.timed = timed
        return decision

    def begin_turn(self, seat: int, rule: str, text: str = "{seat}'s turn begins.", **fields: Any) -> int:
        """Count a turn and announce it, or stop at the turn cap."""
        if self.turn >= self.variant.turn_cap:
            stops = "The game stops at its turn cap, with no winner."
            self.end((), TURN_CAP, text=stops, rule="turn-cap", cause=None)
        self.turn += 1
        self.active = seat
        if fields:  # which may have any name, even "cause"
            return self.emit("turn", rule, None, seat, text, **fields)
        return self.emit("turn", seat, text, rule=rule, cause=None)

    def end(
        self, winners: Iterable[int], reason: str, rule: str, cause: int | None, text: str, **fields: Any
    ) -> NoReturn:
        """End the game here and now. The text may mention `{winners:seats}`, or `{seat}` for just one.

        The field `scores`, a number for each seat, becomes `outcome.scores`.
        """
        scores = as_scores(fields.get("scores"), self.players)
        if fields.get("scores") is not None and "{scores" not in text:  # a text may quote any value
            if scores is None:
                raise PetlabError(
                    f"`scores` is a list of {self.players} numbers, one for each seat, "
                    f"not {shorten(fields['scores'])}."
                )
            fields["scores"] = scores
        self.outcome = Outcome(tuple(winners), reason, scores)
        winners = self.outcome.winners
        if not set(winners) <= set(range(self.players)):
            raise PetlabError(
                f"Winners are seats from 0 to {self.players - 1}, not {shorten(list(winners))}."
            )
        self.emit(
            "end", rule, cause, winners[0] if len(winners) == 1 else None, text, winners=winners, **fields
        )
        raise GameOver

    def payoffs(self) -> tuple[float, ...]:
        """What each seat has played for: its share of the win, or its score where that is the payoff."""
        outcome = self.outcome
        if outcome is not None and self.variant.definition.payoff == "score":
            return outcome.scores or (0.0,) * self.players
        winners = outcome.winners if outcome else ()
        return tuple([1 / len(winners) if seat in winners else 0.0 for seat in range(self.players)])

    # Chance

    def roll(self, stream: str, sides: int) -> int:
        """A number from 0 to `sides - 1`; `Dice` show real faces. No stream disturbs another's count."""
        return self._salt(stream) % sides

    def shuffle(self, zone: Zone) -> None:
        stream = zone.name if zone.owner is None else f"{zone.name} {zone.owner}"
        chance.shuffle(zone, self.variant.keys, self._salt(stream))
        if self.glimpses:
            for card in zone:
                self.glimpses.pop(card, None)
        if self.known_not:
            self.known_not = {key: names for key, names in self.known_not.items() if key[0] not in zone}

    def pick_blind(self, stream: str, cards: Iterable[int]) -> int:
        pool = sorted(cards)
        return pool[self.roll(stream, len(pool))]

    def _salt(self, stream: str) -> int:
        used = self.draws.get(stream, 0)
        self.draws[stream] = used + 1
        return chance.stable_hash(self.seed, stream, used)

    # Moving cards, and who keeps track of them

    def move(self, card: int, source: Zone, target: Zone, shown: bool = False) -> None:
        """Move a card. Whoever sees either zone sees it go; with `shown`, everyone does."""
        if source[-1] == card:
            source.pop()
        else:
            source.remove(card)
        watchers = EVERYONE if shown else source.viewers | target.viewers
        if self.known_not and source.layout == "hand":
            single_out(self, card, source, watchers, leaves=True)
        glimpses = self.glimpses
        if glimpses and (
            card in glimpses or (source.layout == "hand" and not glimpses.keys().isdisjoint(source))
        ):
            watchers |= follow(self, card, source, watchers)
        target.append(card)
        if watchers := watchers & ~target.viewers:
            self.glimpses[card] = watchers

    def draw(self, source: Zone, target: Zone, shown: bool = False) -> int:
        """Move the top card, and return it."""
        card = source[-1]
        self.move(card, source, target, shown)
        return card

    def draw_many(self, source: Zone, target: Zone, count: int) -> tuple[int, ...]:
        """Move that many top cards, or as many as there are, and return them."""
        cards = tuple(source[: -count - 1 : -1])
        if source.layout != "pile" or source.viewers or not self.glimpses.keys().isdisjoint(cards):
            for card in cards:
                self.move(card, source, target)
        elif cards:  # nobody knew them, so there is nothing to keep track of
            del source[-count:]
            target += cards
        return cards

    def move_all(self, source: Zone, target: Zone) -> None:
        """Move a zone's cards in one go, so that nobody loses track of any."""
        if source.viewers & ~target.viewers or not self.glimpses.keys().isdisjoint(source):
            glimpse(self, source, target, source.viewers)
        target += source
        source.clear()

    def show(self, cards: Iterable[int], zone: Zone, to: int = EVERYONE) -> None:
        """Let some seats look at cards, which stay where they are."""
        if self.known_not and zone.layout == "hand":
            for card in cards:
                single_out(self, card, zone, to, leaves=False)
                glimpse(self, (card,), zone, to)
        else:
            glimpse(self, cards, zone, to)

    def rule_out(self, name: str, cards: Iterable[int], to: int = EVERYONE) -> None:
        """Let some seats know that none of these cards, such as a whole hand, has that name."""
        name = self.variant.deck[name].name
        for card in cards:
            if self.variant.names[card] == name:
                raise PetlabError(f"The rules rule out {name} for a card that is a {name}.")
            for seat in each_seat(to, self.players):
                self.known_not[card, seat] = self.known_not.get((card, seat), NONE) | {name}

    def hand_over(self, zone: Zone, viewers: int) -> None:
        """Change who sees a zone. Those who saw it remember what it holds."""
        before, zone.viewers = zone.viewers, viewers
        glimpse(self, zone, zone, before)

    def find(self, name: str, zone: Iterable[int]) -> int:
        """The first card of that name in the zone."""
        names = self.variant.names
        for card in zone:
            if names[card] == name:
                return card
        raise LookupError(f"There is no {name} among those cards.")

    def place(self, name: str, source: Zone, target: Zone, shown: bool = False) -> int:
        """Fetch a card that a scenario names, or say why there is none."""
        name = self.variant.deck[name].name
        try:
            card = self.find(name, source)
        except LookupError:
            copies = self.wording.cards.count(name)
            raise SetupError(f"The scenario needs more copies of {name} than this game's {copies}.") from None
        self.move(card, source, target, shown)
        return card

    def stack(self, pile: Zone, names: Sequence[str]) -> None:
        """Bring the cards that a scenario names to the top of their pile, to be drawn in that order."""
        aside = Zone.pile("aside")
        for name in names:
            self.place(name, pile, aside)
        pile += reversed(aside)
