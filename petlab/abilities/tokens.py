"""Cuts a sentence into words, and takes from each what does not matter: case, articles and number."""

import re
import unicodedata
from typing import NamedTuple

ARTICLES = ("a", "an", "the")
NUMBER, NAME = "<number>", "<name>"

_PIECE = re.compile(r"""["“„][^"“”„]+["”“]|\w+(?:['’‘ʼ`´-]\w+)*(?:(?<=[sS])['’ʼ])?|\S""")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {
    word: number
    for number, word in enumerate(f"{_NUMBER_WORDS} sixteen seventeen eighteen nineteen twenty".split(), 1)
}
_IRREGULAR = {
    "has": "have",
    "is": "are",
    "does": "do",
    "goes": "go",
    "its": "its",
    "mice": "mouse",
    "wolves": "wolf",
    "can't": "cannot",
    "defence": "defense",
    "whenever": "when",
    "!": ".",
}


class Lexeme(NamedTuple):
    """A word or a mark. `stem` is what the grammar knows it by, and `value` its number or quoted name."""

    stem: str
    start: int
    end: int
    value: int | str | None = None


def stem(word: str) -> str:
    """
    >>> [stem(word) for word in ("Hatches", "stones", "rivals'", "this", "has", "Opponent's")]
    ['hatch', 'stone', "rival's", 'this', 'have', "rival's"]
    """
    word = re.sub("[’‘ʼ`]| \u0301", "'", unicodedata.normalize("NFKC", word).casefold())
    word = re.sub("^opponent", "rival", word)
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(("'s", "s'")):
        return word[:-2] + "'s"
    return re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|(?<=\w[^siu])s$", "", re.sub(r"(?<=\w\w)ies$", "y", word))


def tokens(text: str) -> list[Lexeme]:
    """
    >>> [token.value or token.stem for token in tokens("Draw TWO cards, then gain a stone")]
    ['draw', 2, 'card', ',', 'then', 'gain', 'stone']
    """
    found = []
    for piece in _PIECE.finditer(text):
        typed, word = piece[0], stem(piece[0])
        if word in ARTICLES or unicodedata.category(typed[0]) == "Cf":  # such as a space of no width
            continue
        if len(typed) > 2 and typed[0] in '"“„':
            found.append(Lexeme(NAME, *piece.span(), " ".join(typed[1:-1].split())))
        elif word in _NUMBERS or word.isdecimal():
            number = _NUMBERS.get(word) or int(word)
            found.append(Lexeme("1" if number == 1 else NUMBER, *piece.span(), number))
        else:
            found.append(Lexeme(word, *piece.span()))
    return found
