"""How every menu makes its moves."""

from typing import Any

from petlab.engine import Move, interned


@interned
def offer(verb: str, words: str, card: str = "", value: Any = None, **fields: Any) -> Move:
    """A move whose words may mention `{card}`, `{value}` and the fields.

    >>> str(offer("house", "put {card} in plot {plot}", "Direbunny", 0, plot=1))
    'put Direbunny in plot 1'
    """
    for name, field in fields.items():
        words = words.replace(f"{{{name}}}", str(field).replace("{", "{{").replace("}", "}}"))
    return Move(verb, words, card, value=value)
