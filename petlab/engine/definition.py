"""What the engine must be told about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from petlab.engine.cards import Card, Deck
from petlab.engine.decisions import Move, Steps
from petlab.engine.errors import SetupError, shorten, unknown
from petlab.engine.events import SeenEvent, Silence
from petlab.engine.interludes import Interlude
from petlab.engine.options import Looks, Options, Position
from petlab.engine.positions import Description, PlainPosition, arrange_plainly
from petlab.engine.rules import COMMON_RULES, SOURCE_LABELS, Rule
from petlab.engine.state import State
from petlab.engine.zones import MAX_PLAYERS

if TYPE_CHECKING:
    from petlab.engine.guides import Guide
    from petlab.engine.views import Eye, View

Bot: TypeAlias = Callable[["View", Random], Move]


@dataclass(frozen=True)
class Scenario:
    """A position worth a name. `moves` lead up to its question, and `ending` plays one answer out."""

    name: str
    title: str
    story: str
    position: Mapping[str, Any]
    moves: Sequence[str] = ()
    ending: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    players: int | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GameDefinition:
    """A game. Only the fields with no default are needed; docs/writing-a-game.md explains them all."""

    name: str
    players: range
    rules: Sequence[Rule]
    cards: Sequence[Card] | Callable[["GameDefinition"], Deck] = ()
    state: type[State[Any, Any]]
    # Plays one turn or phase. It is called again until the game ends, and keeps nothing between calls.
    play: Callable[[Any], Steps[None]]

    # Deals a new game, after `set_up`. A scenario calls `arrange` in its place.
    deal: Callable[[Any], None] | None = None
    arrange: Callable[[Any, Any], None] | None = None
    position: type[Position] = Position
    # The opposite of `arrange`. Without it, each part is read from the state's attribute of that name.
    describe: Callable[[Any], Description] | None = None
    scenarios: Sequence[Scenario] = ()
    options: type[Options] = Options
    # The class of each sheet's rows, where `cards` is read from sheets.
    sheets: Mapping[str, type[Card]] = field(default_factory=dict)
    # Which cards a game with these options and players uses, and how many of each. May refuse a deck.
    select: Callable[[Deck, Any, int], Iterable[tuple[Card, int]]] | None = None
    # Lists what the eye's seat may know. Without it, a view has the zones and the `public` attributes.
    board: Callable[[Any, "Eye"], Any] | None = None
    public: Sequence[str] = ()
    # In a game with no cards: nothing is ever hidden, so people who share a screen need not hand it over.
    no_secrets: bool = False
    # The `petlab.abilities.Vocabulary` of its card sentences, house rules and hooks.
    words: Any = None

    # What bots play for: the win, or as high a score of their own as they can get.
    payoff: Literal["win", "score"] = "win"
    heuristic: Bot | None = None
    # Scores a position for each seat, higher being better, so that a search can stop short of the end.
    evaluate: Callable[[Any], Sequence[float]] | None = None
    # Gives any bot a body on races and side moves: how fast it is, and what it forgets.
    manners: Callable[[Bot, "View", Random], Move] | None = None
    # The verbs of side moves that a bot makes without the table's pause, or people could beat it to them.
    at_once: frozenset[str] = frozenset()
    # Lists the cards that might have answered an event but could not, from a view of that moment.
    silences: Callable[["View", SeenEvent], Iterable[Silence]] | None = None
    # A line for each seat that sums a position up, so that the endings of a chain can be told apart.
    summary: Callable[["View"], Sequence[str]] | None = None
    # What a table asks before a move that gives something away, or None for any other move.
    gives_away: Callable[["View", Move], str | None] | None = None
    # The stretches of play that a table shows as the game's own slides, in order.
    interludes: Callable[["View"], Iterable[Interlude]] | None = None
    # The kinds of event that a seat's recap tells of even when no rival caused them.
    recap_kinds: frozenset[str] = frozenset()
    # The kinds of event that answer another, and the kinds of decision that carry a chain on.
    reactions: frozenset[str] = frozenset()
    mid_chain: frozenset[str] = frozenset()
    # The kinds of event that make a chain worth a look though nothing in it reacts, such as a loss.
    upsets: frozenset[str] = frozenset()
    # Whether `begin_turn` opens a round, in which every seat acts, and not one seat's turn.
    counts_rounds: bool | None = None

    # The two or three options that the set-up shows first, and ready-made sets of options by name.
    main_options: Sequence[str] = ()
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The options that the set-up must change to seat this many, and a sentence that says why; or None.
    make_room: Callable[[Deck, Any, int], tuple[Mapping[str, Any], str] | None] | None = None
    looks: Looks | None = None
    guide: "Guide | None" = None

    title: str = ""
    blurb: str = ""
    how_to_play: Sequence[str] = ()
    credit: str = ""
    art: str = "🎲"
    usual_players: int = 0
    turn_name: str = "Turn"
    order: int = 100  # its place in lists of games
    # Holds the game's templates and style sheet, which may call `drawing_helpers`.
    folder: Path | None = None
    drawing_helpers: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise SetupError(f"The game {shorten(self.name)} cannot be defined: {fault}.")
        fallbacks = {
            "title": self.name.replace("_", " ").title(),
            "usual_players": self.players[0],
            "sheets": {} if callable(self.cards) else {"cards": type(self.cards[0]) if self.cards else Card},
        }
        for name, value in fallbacks.items():
            if not getattr(self, name):
                object.__setattr__(self, name, value)
        if self.arrange is None and self.position is Position:
            object.__setattr__(self, "position", PlainPosition)
            object.__setattr__(self, "arrange", arrange_plainly)

    def _fault(self) -> str | None:
        if not isinstance(self.name, str) or not self.name:
            return "`name` is a short text"
        players = self.players
        if not (
            isinstance(players, range)
            and players.step == 1
            and 1 <= players.start < players.stop <= MAX_PLAYERS + 1
        ):
            return f"`players` is a range within 1 to {MAX_PLAYERS}, such as range(2, 5) for 2 to 4"
        if isinstance(self.public, str):
            return f"`public` is a list of names, such as [{self.public!r}]"
        named = [*self.main_options, *(name for preset in self.presets.values() for name in preset)]
        if strangers := [name for name in named if name not in self.options.model_fields]:
            return f"`main_options` and `presets` name its options, and {strangers[0]!r} is none"
        if self.payoff not in ("win", "score"):
            return "`payoff` is 'win' or 'score'"
        if not (isinstance(self.state, type) and issubclass(self.state, State)):
            return "`state` is your subclass of State, with no brackets after it"
        if not isinstance(self.rules, Sequence) or not all(isinstance(rule, Rule) for rule in self.rules):
            return "`rules` is a list of Rule(id, text, source)"
        ids = [rule.id for rule in self.rules]
        for rule in self.rules:
            if ids.count(rule.id) > 1:
                return f"two rules have the id {rule.id!r}"
            if rule.source not in SOURCE_LABELS:
                return f"the source of the rule {rule.id!r} is one of {', '.join(SOURCE_LABELS)}"
        return None

    @cached_property
    def stock(self) -> Deck:
        """The deck that the game comes with."""
        if callable(self.cards):
            return self.cards(self)
        return Deck(self.name, {next(iter(self.sheets)): tuple(self.cards)})

    @cached_property
    def rulebook(self) -> dict[str, Rule]:
        """Every rule by id."""
        return {rule.id: rule for rule in (*self.rules, *COMMON_RULES)}

    @property
    def is_in_rounds(self) -> bool:
        # Games written before `counts_rounds` existed could say so only by renaming their turns.
        return self.turn_name != "Turn" if self.counts_rounds is None else self.counts_rounds

    def scenario(self, name: str) -> Scenario:
        for scenario in self.scenarios:
            if scenario.name == name:
                return scenario
        raise SetupError(unknown("scenario", name, (scenario.name for scenario in self.scenarios)))

    def __repr__(self) -> str:
        return f"<GameDefinition {self.name!r}>"
