"""A game's words, and the sentences that they make."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeVar

from petlab.abilities import common
from petlab.abilities.advice import Next, Place, SentenceError
from petlab.abilities.grammar import Grammar
from petlab.abilities.phrases import NUMBERS, Pattern, Word
from petlab.abilities.powers import Powers
from petlab.abilities.shape import MAX_LENGTH, Ability
from petlab.abilities.tokens import ARTICLES
from petlab.abilities.triggers import Heard, Hook
from petlab.abilities.using import Power, Use
from petlab.engine import SetupError
from petlab.engine.errors import PetlabError, shorten, unknown
from petlab.engine.variant import Variant

if TYPE_CHECKING:
    from petlab.abilities.parsing import Parser

Meaning = TypeVar("Meaning", bound=Callable[..., Any])


class Adder(Protocol):
    """A decorator that adds a function to a vocabulary, and leaves the function as it is."""

    def __call__(self, meaning: Meaning, /) -> Meaning: ...


USUAL_PLACES = {
    "card": Place("A card"),
    "house rule": Place("A house rule", actions=False, otherwise="Say when it happens."),
}
_REMEMBERED = 4096  # parsed sentences


class Vocabulary:
    """Add a game's words to this with its decorators, and give it to the definition as `words`.

    >>> words = Vocabulary()
    >>> @words.effect("gain {n:a} coin(s)", worth=1)
    ... def gain(use, n): ...
    >>> print(words.parse("gain TWO coin then you may gain 1 coins"))
    Gain 2 coins, then you may gain a coin.

    in_play(state, seat): the seat's face-up cards, whose triggers and passives work.
    departed(event): `(seat, card)` for each card that an event took out of play.
    order(board, seat): the seats still in the game in turn order, if that is not simply all, clockwise.
    places: where sentences can stand, by a card's `place` or "house rule".
    examples: by place, some sentences to start from.
    names(): the cards that a sentence may name without quotation marks.
    announced: the kinds of event before which the rules call `prevented`.
    turn: "round" in a game whose limits are "once per round".
    use, power: the game's subclasses.
    home: "module:NAME", so that workers import these words and need not be sent them.
    """

    def __init__(
        self,
        *,
        in_play: Callable[[Any, int], Iterable[int]] | None = None,
        departed: Callable[[Heard], Iterable[tuple[int, int]]] | None = None,
        order: Callable[[Any, int], Sequence[int]] | None = None,
        places: Mapping[str, Place] | None = None,
        examples: Mapping[str, Sequence[str]] | None = None,
        names: Callable[[], Iterable[str]] | None = None,
        announced: Sequence[str] = (),
        turn: Literal["turn", "round"] = "turn",
        use: type[Use] = Use,
        power: type[Power] = Power,
        home: str = "",
    ) -> None:
        self.in_play, self.departed, self.order, self.names = in_play, departed, order, names
        self.places = dict(places or USUAL_PLACES)
        self.examples = dict(examples or {})
        self.announced = ("react", "house rule", *announced)
        self.turn, self.use, self.power, self.home = turn, use, power, home
        self.keywords: dict[str, Ability] = {}  # single words that a sheet may have in place of a sentence
        self.words: list[Word] = list(common.COMMON_WORDS)
        self.hooks: dict[tuple[str, str], tuple[Hook, ...]] = {}
        self._parsed: dict[str, Ability] = {}

    def copy(self) -> Self:
        """The same words, to add to."""
        twin = object.__new__(type(self))
        twin.__dict__ = {name: copy(value) for name, value in self.__getstate__().items()} | {"home": ""}
        return twin

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("grammar", "_parser")}
        return kept | {"_parsed": {}}

    def __reduce_ex__(self, protocol: Any) -> Any:
        return (resolve_name, (self.home,)) if self.home else super().__reduce_ex__(protocol)

    # Adding words

    def add(self, word: Word) -> Word:
        """It takes the place of any word that reads the same."""
        roles = {form.role for known in self.words for form in known.forms}
        roles |= {*NUMBERS, "name", "tally", word.role}
        for gap in (gap for form in word.forms for gap in form.gaps):
            if not gap.options and gap.role not in roles:
                raise SetupError(f"In “{word.forms[0]}”: {unknown('kind of gap', gap.role, sorted(roles))}")
        self.words = [known for known in self.words if known.forms[0][:2] != word.forms[0][:2]] + [word]
        self.__dict__ = self.__getstate__()
        return word

    def word(self, role: str, *patterns: Pattern, **details: Any) -> Adder:
        """Add a word of any role. docs/abilities.md explains patterns and details."""
        if not patterns or not all(isinstance(pattern, str | tuple) for pattern in patterns):
            raise SetupError(f"Give the words first, as in @words.{role}('draw {{n}} cards').")

        def add(meaning: Meaning) -> Meaning:
            self.add(common.word(role, meaning, *patterns, **details))
            return meaning

        return add

    def effect(self, *patterns: Pattern, **details: Any) -> Adder:
        """`meaning(use, **gaps)` does it, and may yield questions."""
        return self.word("effect", *patterns, **details)

    def cost(self, *patterns: Pattern, **details: Any) -> Adder:
        """`meaning(use, **gaps)` pays it, and `can(use, **gaps)` says whether it could be paid."""
        return self.word("cost", *patterns, **details)

    def trigger(self, *patterns: Pattern, on: str | Sequence[str], **details: Any) -> Adder:
        """`meaning(use, event, **gaps)` says whether, or how often, an event of a kind in `on` fires it."""
        details["gives"] = (common.THEM, *details.get("gives", ()))
        details.setdefault("worth", 1.0)
        return self.word("trigger", *patterns, on=(on,) if isinstance(on, str) else tuple(on), **details)

    def condition(self, *patterns: Pattern, **details: Any) -> Adder:
        """`meaning(reader, **gaps)` says from `reader.board` whether it holds for `reader.seat`."""
        return self.word("condition", *patterns, **details)

    def tally(self, *patterns: Pattern, **details: Any) -> Adder:
        """`meaning(view, seat, **gaps)` counts something that a player has, and that everyone can see."""
        return self.word("tally", *patterns, **details)

    def count(self, *patterns: Pattern, **details: Any) -> Adder:
        """`meaning(reader, **gaps)` counts something else that can follow "for each"."""
        return self.word("count", *patterns, **details)

    def passive(self, *patterns: Pattern, **details: Any) -> Adder:
        """The rule that it changes gets what `meaning(use, **gaps)` gives, from `in_force`."""
        return self.word("passive", *patterns, **details)

    def before(self, kind: str) -> Adder:
        """`hook(state, event)` runs before each such event, may ask questions, and may return PREVENT."""
        if kind not in self.announced:
            raise SetupError(
                f"These rules give no notice of that. {unknown('kind of event', kind, self.announced)}"
            )
        return self._hook("before", kind)

    def after(self, kind: str) -> Adder:
        """`hook(state, event)` runs after each such event, and may ask questions."""
        return self._hook("after", kind)

    def _hook(self, when: str, kind: str) -> Adder:
        def add(hook: Meaning) -> Meaning:
            # A notebook's cell that is run again must not add its hook again.
            others = [one for one in self.hooks.get((when, kind), ()) if not _is_redefined(one, hook)]
            self.hooks[when, kind] = (*others, hook)
            return hook

        return add

    # Reading sentences

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.words, self.names() if self.names else (), self.turn)

    @cached_property
    def _parser(self) -> "Parser":
        from petlab.abilities.parsing import Parser  # lark is slow to import

        return Parser(self.grammar)

    def parse(self, sentence: str, place: str | None = None) -> Ability:
        """Raises SentenceError if the sentence cannot be read, or cannot stand in that place."""
        if not isinstance(sentence, str):
            raise SentenceError(f"A sentence is a text, not {shorten(sentence, 40)}.")
        if (ability := self.keywords.get(sentence) or self._parsed.get(sentence)) is None:
            if len(self._parsed) >= _REMEMBERED:
                self._parsed.clear()
            ability = self._parsed[sentence] = self._parser.parse(sentence)
        if place is not None and (misfit := self._misfit(ability, self._place(place))):
            raise SentenceError(misfit)
        return ability

    def next(self, typed: str, place: str | None = None) -> Next:
        """What can follow the beginning of a sentence, for menus and completion.

        Without a space at the end, a last word that is not yet whole is finished instead.
        """
        if typed in self.keywords:
            return Next(typed, (), self._fits(typed, place))
        where = self._place(place) if place else None
        start = "ability"
        if where and where.actions != where.standing:
            start = "action" if where.actions else "standing"
        kept = typed
        try:
            offers = self._parser.offers(typed, start)
        except SentenceError:
            kept = re.sub(r"[\w'’]+$", "", typed) if len(typed) <= MAX_LENGTH else typed
            begun = typed[len(kept) :].casefold().replace("’", "'")
            offers = [offer for offer in self._parser.offers(kept, start) if _begins(offer.text, begun)]
            if not offers:
                raise
        if where:
            has = ("", *where.has, *self._given_by_trigger(kept))
            offers = [offer for offer in offers if offer.needs in has]
        first_of_each = {offer.text: offer for offer in reversed(offers)}
        once = tuple(first_of_each[text] for text in dict.fromkeys(offer.text for offer in offers))
        return Next(kept, once, self._fits(typed, place))

    def lacking(self, sentences: Iterable[object]) -> str | None:
        """What the first of these sentences that cannot be read needs, if there is one."""
        for sentence in sentences:
            if sentence and isinstance(sentence, str) and len(sentence) <= MAX_LENGTH:
                try:
                    self.parse(sentence)
                except SentenceError as error:
                    words = self._parser.unknown_words(sentence) or [sentence[error.start : error.end]]
                    return f"the word “{words[0]}”, as in “{sentence}”"
        return None

    def invent(self, rng: Random, place: str) -> Ability:
        """A sentence made at random from the grammar, which can stand in that place."""
        where = self._place(place)
        for _ in range(1000):
            ability: Ability = self.grammar.invent("ability", rng)
            if not self._misfit(ability, where) and len(str(ability)) <= MAX_LENGTH:
                return ability
        raise PetlabError(f"These words make no sentence for {place!r}.")

    def listed(self) -> dict[str, list[Word]]:
        """The words that can be used, by role, for a manual."""
        usable = {production.word for production in self.grammar.productions}
        found: dict[str, list[Word]] = {}
        for word in self.words:
            if word in usable:
                found.setdefault(word.role, []).append(word)
        return found

    def powers(self, variant: Variant) -> Powers:
        return Powers(self, variant)

    def _place(self, name: str) -> Place:
        if name not in self.places:
            raise SetupError(unknown("place for a sentence", name, self.places))
        return self.places[name]

    def _fits(self, sentence: str, place: str | None) -> bool:
        try:
            return bool(self.parse(sentence, place))
        except SentenceError:
            return False

    def _given_by_trigger(self, typed: str) -> Sequence[str]:
        for comma in list(re.finditer(",", typed))[:2]:  # it may come after a limit
            opening = f"{typed[: comma.end()]} do nothing"
            if self._fits(opening, None) and (trigger := self.parse(opening).trigger):
                return trigger.word.gives
        return ()

    def _misfit(self, ability: Ability, place: Place) -> str | None:
        if not (place.actions if ability.is_action else place.standing):
            fault = "needs a trigger or a passive" if ability.is_action else "can have no trigger or passive"
            return f"{place.name} {fault}. {place.otherwise}".strip()
        in_trigger = list(ability.trigger.within()) if ability.trigger else []
        given = ability.trigger.word.gives if ability.trigger else ()
        for phrase in ability.phrases():
            if phrase.word.needs not in ("", *place.has, *(() if phrase in in_trigger else given)):
                return f"{place.name} cannot say “{phrase}” here: that needs {phrase.word.needs}."
        return None


def _begins(words: str, begun: str) -> bool:
    first, _, rest = words.casefold().partition(" ")
    return bool(begun) and (first.startswith(begun) or (first in ARTICLES and rest.startswith(begun)))


def _is_redefined(old: Hook, new: Hook) -> bool:
    name = getattr(new, "__qualname__", "<")
    return "<" not in name and getattr(old, "__qualname__", None) == name
