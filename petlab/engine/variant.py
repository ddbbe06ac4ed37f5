"""A game with its players, options and cards settled: all that a batch of games shares."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from petlab.engine.cards import MAX_CARDS, Deck
from petlab.engine.chance import copy_key
from petlab.engine.decisions import Steps
from petlab.engine.definition import GameDefinition
from petlab.engine.errors import DeckError, SetupError, shorten, whole
from petlab.engine.options import validated
from petlab.engine.words import LETTERS, Wording


class Variant:
    """Checks a set-up once, and numbers its cards."""

    def __init__(
        self,
        definition: GameDefinition,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        deck: Deck | None = None,
    ) -> None:
        self.definition = definition
        self.players = _checked_players(definition, players)
        self.options: Any = validated(definition.options, options or {}, "option")
        if self.options.starting_seat >= self.players:
            raise SetupError(f"The option 'starting_seat' must be a seat from 0 to {self.players - 1}.")
        self.turn_cap: int = self.options.turn_cap  # read every turn, and a model's fields are slow to read
        self.deck = definition.stock if deck is None else deck
        if self.deck.game != definition.name:
            raise DeckError(f"These cards are for {self.deck.game}, not for {definition.name}.")

        if definition.select:
            counts = list(definition.select(self.deck, self.options, self.players))
        else:
            counts = [(card, card.count) for card in self.deck]
        if sum(count for _, count in counts) > MAX_CARDS:
            raise DeckError(f"A game may use {MAX_CARDS} cards at most.")
        copies = [(card, copy) for card, count in counts for copy in range(count)]
        sizes = [(card, count) for card, count in counts for _ in range(count)]
        self.cards: tuple[Any, ...] = tuple(card for card, _ in copies)
        self.keys = tuple(copy_key(card.name, copy) for card, copy in copies)
        self.backs = tuple(card.back for card, _ in copies)
        self.twinned = frozenset(number for number, (_, count) in enumerate(sizes) if count > 1)
        self.with_back: dict[str, frozenset[int]] = defaultdict(frozenset)
        for back in set(self.backs):
            self.with_back[back] = frozenset(card for card, its in enumerate(self.backs) if its == back)
        self.names = tuple(card.name for card, _ in copies)
        self.wording = Wording(LETTERS[: self.players], self.names)
        seats = tuple(range(self.players))
        self.turn_orders = tuple(seats[seat:] + seats[:seat] for seat in seats)
        self._read_abilities()

    def _read_abilities(self) -> None:
        words, house_rules = self.definition.words, self.options.house_rules
        if words is None and house_rules and isinstance(house_rules, tuple):
            raise SetupError(f"{self.definition.title} has no words to write house rules with.")
        # The `petlab.abilities` powers of its cards and house rules, if the game has words for them.
        self.abilities: Any = words and words.powers(self)
        # Plays one turn or phase. Only a game with triggers or hooks pays for listening.
        listens = self.abilities and self.abilities.listens
        self.play: Callable[[Any], Steps[None]] = self.abilities.play if listens else self.definition.play

    @property
    def has_reactions(self) -> bool:
        """A game whose only reactions are those of sentences has none until someone writes a trigger."""
        kinds = self.definition.reactions
        is_quiet = self.abilities and not self.abilities.listens and kinds <= {"react", "house rule"}
        return bool(kinds) and not is_quiet

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("abilities", "play")}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        """Words are known by identity, so the abilities are worked out again."""
        for name, value in kept.items():
            setattr(self, name, value)
        self._read_abilities()

    def __repr__(self) -> str:
        changes = self.options.model_dump(exclude_defaults=True)
        options = "".join(f", {name}={value!r}" for name, value in changes.items())
        return (
            f"<Variant of {self.definition.name}: {self.players} players, deck {self.deck.digest}{options}>"
        )


def _checked_players(definition: GameDefinition, players: Any) -> int:
    if players is None:
        return definition.usual_players
    allowed = definition.players
    try:
        return whole(players, "Players", allowed[0], allowed[-1])
    except SetupError:
        span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
        raise SetupError(f"{definition.title} takes {span} players, not {shorten(players)}.") from None
