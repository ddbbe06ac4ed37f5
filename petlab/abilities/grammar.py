"""The grammar: the shape that all games share, and a production for each form of a game's words.

The shape is unambiguous. A condition or a choice reaches to the next full stop, unless an "otherwise" or an
"; or" comes later that can only be its own. An "otherwise" belongs to the nearest "if".
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, product
from random import Random
from typing import Any, NamedTuple

from petlab.abilities.phrases import NUMBERS, Gap, Name, Phrase, Phrasing, Word, inflected
from petlab.abilities.shape import MAX_NESTING, Ability, Choose, Do, If
from petlab.abilities.tokens import NAME, NUMBER, tokens


class Text(NamedTuple):
    """A word or mark that must stand in a sentence, and how it is written, with its article."""

    stem: str
    one: str = ""
    many: str = ""


class Production(NamedTuple):
    """`build` is given the value of each symbol that is not plain text. A `quiet` one is never offered."""

    name: str
    symbols: tuple[str | Text, ...]
    build: Callable[..., Any]
    word: Word | None = None
    form: Phrasing | None = None
    quiet: bool = False


def _text(words: str) -> list[Text]:
    def written(text: str) -> list[str]:
        ends = [0, *(token.end for token in tokens(text))]
        return [text[start:end].strip() for start, end in pairwise(ends)]

    one, many = inflected(words, False), inflected(words, True)
    stems = [token.stem for token in tokens(one)]
    return [Text(*spellings) for spellings in zip(stems, written(one), written(many), strict=True)]


def _constant(value: Any) -> Callable[..., Any]:
    return lambda *_: value


def _same(value: Any) -> Any:
    return value


class Grammar:
    """`productions` has only those that can be finished with these words."""

    def __init__(self, words: Iterable[Word], names: Iterable[str] = (), turn: str = "turn") -> None:
        self._found: dict[tuple[str, ...], Production] = {}
        self._add_openings(turn)
        self._add_steps()
        self._add_marks()
        for name in names:
            self._keep(Production("name", tuple(_text(name)), _constant(Name(name))))
        for word in words:
            for form in word.forms:
                self._add_form(word, form)
        self.productions = _finishable(list(self._found.values()))
        self.by_name: dict[str, list[Production]] = {}
        for production in self.productions:
            self.by_name.setdefault(production.name, []).append(production)

    def invent(self, name: str, rng: Random) -> Any:
        """Something of that name, made at random. Each word is as likely as any other of its role."""
        options = [one for one in self.by_name[name] if not one.quiet]
        weights = [1 / len(one.word.forms) if one.word else 1.0 for one in options]
        if "@" in name:  # a part of the shape, whose first production is the one that keeps sentences short
            weights[0] *= 2 * len(options)
        if not options:  # a gap for a name, in a vocabulary that lists none
            return "Card"
        production = rng.choices(options, weights)[0]
        values = [
            self.invent(symbol, rng) if isinstance(symbol, str) else rng.choice((2, 2, 3, 5))
            for symbol in production.symbols
            if isinstance(symbol, str) or symbol.stem == NUMBER
        ]
        return production.build(*values)

    def _keep(self, production: Production) -> None:
        """Of two that read the same, the later one stands, so that a game can give a word a new meaning."""
        key = [f"<{symbol}>" if isinstance(symbol, str) else symbol.stem for symbol in production.symbols]
        self._found[(production.name, *key)] = production

    def _add(self, name: str, shape: str, build: Callable[..., Any], quiet: bool = False) -> None:
        """In `shape`, `<name>` stands for a production, and all else for itself."""
        symbols: list[str | Text] = []
        for piece in shape.split():
            symbols += [piece[1:-1]] if piece.startswith("<") else _text(piece)
        self._keep(Production(name, tuple(symbols), build, quiet=quiet))

    def _add_openings(self, turn: str) -> None:
        add, steps = self._add, f"<steps@{MAX_NESTING},open,choice>"
        add("ability", "<action>", _same)
        add("ability", "<standing>", _same)
        add("action", f"<limit> <price> {steps}", lambda limit, cost, run: Ability(run, limit, None, cost))
        add(
            "standing",
            f"<limit> <trigger> , <price> {steps}",
            lambda limit, trigger, cost, run: Ability(run, limit, trigger, cost),
        )
        add("standing", "<passive>", lambda passive: Ability(passive=passive))
        for opening in ("while", "as long as", "if"):
            add(
                "standing",
                f"{opening} <condition> , <passive>",
                lambda condition, passive: Ability(passive=passive, condition=condition),
                quiet=opening != "while",
            )
        add("limit", "", _constant(""))
        for span, limit in {turn: turn, "turn": turn, "game": "game"}.items():
            add("limit", f"once per {span} ,", _constant(limit), quiet=span != limit)
            add("limit", f"once {span} ,", _constant(limit), quiet=True)  # "once a turn"
        add("price", "", _constant(None))
        add("price", "<cost> :", _same)

    def _add_steps(self) -> None:
        add = self._add
        add("step@", "<effect>", Do)
        add("step@", "<effect> for each <count>", Do)
        add("step@", "<may> <effect>", lambda _, effect: Do(effect, None, True))
        add("step@", "<may> <effect> for each <count>", lambda _, effect, count: Do(effect, count, True))
        # Before an "otherwise", every "if" must be closed by one of its own. A choice holds no choice.
        for depth, end, choice in product(range(MAX_NESTING + 1), ("open", "closed"), ("choice", "plain")):
            steps, run = f"steps@{depth},{end},{choice}", f"run@{depth},{end},{choice}"
            add(steps, f"<{run}>", _same)
            add(steps, f"<{run}> <stop> <{steps}>", lambda first, _, rest: first + rest)
            add(run, "<step@>", lambda step: (step,))
            add(run, f"<step@> <then> <{run}>", lambda step, _, rest: (step, *rest))
            if depth:
                self._add_branching(run, depth - 1, end, choice)

    def _add_branching(self, run: str, depth: int, end: str, choice: str) -> None:
        add, last = self._add, f"<run@{depth},{end},{choice}>"
        if end == "open":
            add(run, f"if <condition> , {last}", lambda condition, then: (If(condition, then),))
        add(
            run,
            f"if <condition> , <steps@{depth},closed,{choice}> <otherwise> {last}",
            lambda condition, then, _, otherwise: (If(condition, then, otherwise),),
        )
        if choice == "choice":
            options, option = f"options@{depth},{end}", f"<steps@{depth},open,plain> <or>"
            add(run, f"choose one : <{options}>", lambda options: (Choose(options),))
            add(options, f"{option} <run@{depth},{end},plain>", lambda first, _, other: (first, other))
            add(options, f"{option} <{options}>", lambda first, _, others: (first, *others))

    def _add_marks(self) -> None:
        spellings = {
            "may": ("you may", "you may have"),
            "then": (", then", "then", "and", ", and", "and then", ", and then"),
            "stop": (".", ". then", ". then ,"),
            "otherwise": [f"{mark} Otherwise {comma}" for mark in (".", ",", ";", "") for comma in (",", "")],
            "or": ("; or", ", or", "or", ". or"),
        }
        for name, shapes in spellings.items():
            for at, shape in enumerate(shapes):
                self._add(name, shape, _constant(None), quiet=at > 0)
        self._add("number", "1", _constant(1))
        self._keep(Production("number", (Text(NUMBER),), _same))
        self._add("amount", "<number>", _same)
        self._add("amount", "", _constant(1))  # "a card", with the article gone
        self._keep(Production("name", (Text(NAME),), _same, quiet=True))

    def _add_form(self, word: Word, form: Phrasing) -> None:
        symbols: list[str | Text] = []
        for part, following in zip(form.parts, (*form.parts[1:], ""), strict=True):
            if not isinstance(part, Gap):
                symbols += _text(part)
            elif part.role in NUMBERS:
                symbols.append("number" if str(following).split()[:1] == ["of"] else "amount")
            else:
                symbols.append(part.role)
                for option in part.options:
                    self._keep(Production(part.role, tuple(_text(option)), _constant(option)))
        self._keep(Production(form.role, tuple(symbols), partial(_phrase, word, form), word, form))


def _phrase(word: Word, form: Phrasing, *values: Any) -> Phrase:
    return Phrase(word, form, {gap.name: value for gap, value in zip(form.gaps, values, strict=True)})


def _finishable(productions: Sequence[Production]) -> list[Production]:
    """A game with no costs, say, has no sentence with a cost."""
    names: set[str] = set()
    while True:
        kept = [
            production
            for production in productions
            if all(symbol in names for symbol in production.symbols if isinstance(symbol, str))
        ]
        if len(names) == len(names := {production.name for production in kept}):
            return kept
