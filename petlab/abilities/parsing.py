"""Reads sentences with lark, and says what could come next. It is imported when the first one is read."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

import lark

from petlab.abilities.advice import Offer, SentenceError
from petlab.abilities.grammar import Grammar, Production, Text
from petlab.abilities.shape import MAX_LENGTH, MAX_NESTING, MAX_NUMBER, Ability
from petlab.abilities.tokens import ARTICLES, NAME, NUMBER, Lexeme, tokens

STARTS = ("ability", "action", "standing")
_UNKNOWN = "UNKNOWN"
_PLAYERS = ("who", "whom", "whose")
_OFFERED_NUMBERS = range(2, 6)


class _Lexer(lark.lexer.Lexer):
    """Hands over tokens that are already cut."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, found: Sequence[lark.Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return iter(found)


class Parser:
    """Earley's method takes any words that a game brings, even where two of them begin alike."""

    def __init__(self, grammar: Grammar) -> None:
        self._productions = grammar.productions
        self._starts = [start for start in STARTS if start in grammar.by_name]
        rules = {name: name if name in STARTS else f"r{at}" for at, name in enumerate(grammar.by_name)}
        self._terminals: dict[str, str] = {}
        options: dict[str, list[str]] = {name: [] for name in rules}
        for at, production in enumerate(self._productions):
            symbols = [
                rules[symbol]
                if isinstance(symbol, str)
                else self._terminals.setdefault(symbol.stem, f"T{len(self._terminals)}")
                for symbol in production.symbols
            ]
            options[production.name].append(f"{' '.join(symbols)} -> p{at}")
        lines = [f"{rules[name]}: {' | '.join(shapes)}" for name, shapes in options.items()]
        lines.append(f"%declare {' '.join(self._terminals.values())}")
        self._lark = lark.Lark("\n".join(lines), parser="earley", lexer=_Lexer, start=self._starts)

    def parse(self, text: str) -> Ability:
        found = _checked_tokens(text)
        while found and found[-1].stem == ".":
            found.pop()
        try:
            tree = self._lark.parse(self._for_lark(found), start="ability")
        except lark.UnexpectedToken as error:
            raise self._fault(text, found, error.token.start_pos) from None
        except (lark.UnexpectedEOF, lark.ParseError):
            raise self._fault(text, found, len(found)) from None
        ability: Ability = self._build(tree)
        if len(str(ability)) > MAX_LENGTH:
            raise SentenceError(f"Written out in full, the sentence is over {MAX_LENGTH} characters long.")
        return ability

    def offers(self, text: str, start: str = "ability") -> list[Offer]:
        """What may follow the beginning of a sentence. Raises SentenceError if nothing begins so."""
        found = _checked_tokens(text)
        if start not in self._starts:
            return []
        ending = lark.Token(_UNKNOWN, "", start_pos=len(found))
        try:
            self._lark.parse([*self._for_lark(found), ending], start=start)
        except lark.UnexpectedToken as error:
            if error.token.start_pos < len(found):
                raise self._fault(text, found, error.token.start_pos, start) from None
            places = sorted((int(rule.alias[1:]), place) for rule, place in error.state)
        last = [word.casefold() for word in text.split()[-1:]]
        has_article = bool(last) and last[0] in ARTICLES
        number = 1 if has_article else found[-1].value if found else None
        offers = [
            offer
            for at, place in places
            for offer in _offers(self._productions[at], place, number, has_article)
        ]
        # A game's own words come before the players, whom most of them can begin with.
        return sorted(dict.fromkeys(offers), key=lambda offer: (offer.role == "name", offer.role == "who"))

    def unknown_words(self, text: str) -> list[str]:
        """The words of a text that no sentence of this grammar has."""
        found = tokens(text[:MAX_LENGTH])
        return [text[token.start : token.end] for token in found if token.stem not in self._terminals]

    def _for_lark(self, found: Sequence[Lexeme]) -> list[lark.Token]:
        return [
            lark.Token(self._terminals.get(token.stem, _UNKNOWN), token.value, start_pos=at)
            for at, token in enumerate(found)
        ]

    def _build(self, tree: Any) -> Any:
        production = self._productions[int(tree.data[1:])]
        values = [
            self._build(child) if isinstance(symbol, str) else child.value
            for symbol, child in zip(production.symbols, tree.children, strict=True)
            if isinstance(symbol, str) or symbol.stem in (NUMBER, NAME)
        ]
        return production.build(*values)

    def _fault(self, text: str, found: Sequence[Lexeme], at: int, start: str = "ability") -> SentenceError:
        sound = found[at - 1].end if at else 0
        expected = list(dict.fromkeys(offer.text for offer in self.offers(text[:sound], start)))
        if at == len(found):
            return SentenceError("It stops too soon", text[:sound], (sound, sound), expected)
        token = found[at]
        typed = text[token.start : token.end]
        why = f"“{typed}” cannot stand there"
        heads = {words.split()[words.split()[0] in ARTICLES]: words for words in reversed(expected)}
        if token.stem in ("if", "choose") and "you may" in expected:
            why += f": conditions and choices nest {MAX_NESTING} deep at most, with no choice in a choice"
        elif close := get_close_matches(typed.casefold(), heads, n=1, cutoff=0.7):
            why += f". Perhaps you meant “{close[0]}”"
        return SentenceError(why, text, (token.start, token.end), expected)


def _checked_tokens(text: str) -> list[Lexeme]:
    if len(text) > MAX_LENGTH:
        raise SentenceError(f"A sentence may be {MAX_LENGTH} characters long at most, not {len(text):,}.")
    found = tokens(text)
    for token in found:
        if isinstance(token.value, int) and not 1 <= token.value <= MAX_NUMBER:
            raise SentenceError(f"A number is from 1 to {MAX_NUMBER}", text, (token.start, token.end))
    return found


def _offers(production: Production, place: int, number: object, has_article: bool) -> Iterator[Offer]:
    """The plain words that stand next in a production. `number` is the last thing typed, if it was one."""
    symbols = production.symbols
    if production.quiet or (place and symbols[place - 1] == "amount" and not isinstance(number, int)):
        return
    if production.name == "number":
        numbers = _OFFERED_NUMBERS if symbols[place] == Text(NUMBER) else [1]
        yield from (Offer(str(some), "number") for some in numbers if not has_article)
        return
    words: list[str] = []
    for symbol in symbols[place:]:
        if isinstance(symbol, str):
            break
        words.append(symbol.one if number == 1 else symbol.many)
    text = " ".join(words)
    for mark in ",:":
        text = text.replace(f" {mark}", mark)
    if has_article:
        article, _, rest = text.partition(" ")
        if article not in ARTICLES and production.name in _PLAYERS:
            return
        text = rest if article in ARTICLES else text
    if word := production.word:
        yield Offer(text, production.name, str(production.form), word.help, word.needs)
    else:
        yield Offer(text, "name" if production.name == "name" else "")
