"""How every menu makes its moves, and words what they bring."""

from typing import Any

from petlab.engine import Move, interned
from petlab.engine.words import counted, listed


@interned
def offer(verb: str, words: str, card: str = "", value: Any = None, **fields: Any) -> Move:
    """A move whose words may mention `{card}`, `{value}` and the fields.

    >>> str(offer("house", "put {card} in plot {plot}", "Direbunny", 0, plot=1))
    'put Direbunny in plot 1'
    """
    for name, field in fields.items():
        words = words.replace(f"{{{name}}}", str(field).replace("{", "{{").replace("}", "}}"))
    return Move(verb, words, card, value=value)


@interned
def goods(vegetables: int = 0, meat: int = 0, gold: int = 0) -> str:
    """Food and gold in words.

    >>> goods(1, 2), goods(meat=2), goods()
    ('1 vegetable and 2 meat', '2 meat', 'nothing')
    """
    parts = vegetables and counted(vegetables, "vegetable"), meat and f"{meat} meat", gold and f"{gold} gold"
    return listed(part for part in parts if part)
