"""Chance that repeats on every platform and Python version.

Saved games hold a seed, not a deal, so a change to any formula here changes every stored game.
"""

from collections.abc import Sequence
from hashlib import blake2b

_64_BITS = (1 << 64) - 1


def stable_hash(*parts: int | str) -> int:
    """128 bits that depend on the parts and on nothing else."""
    text = "\x1f".join(map(str, parts))
    return int.from_bytes(blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest(), "big")


def copy_key(name: str, copy: int) -> int:
    """What a shuffle knows a card by. It ignores the rest of the deck."""
    return stable_hash(name, copy) & _64_BITS


def shuffle(cards: list[int], keys: Sequence[int], salt: int) -> None:
    """Order cards by a hash of the salt and their own keys, so one more card leaves the others' order be."""
    flip, odd = salt >> 64, salt & _64_BITS | 1
    cards.sort(key=lambda card: (keys[card] ^ flip) * odd & _64_BITS)
