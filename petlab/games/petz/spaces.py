"""The action spaces, what they ask of a group, and the loops in which neutral imps walk over them."""

from typing import Final

MAX_GROUPS: Final = 6
CAGE_IMPS: Final = 2  # that it takes to carry a cage
BLACK_MARKET_FEE: Final = 1

MAIN_SPACES: Final = (
    *("vegetables", "mixed", "meat", "artifacts", "cage 1", "cage 2", "addon"),
    *("young 1", "young 2", "older", "immigration", "hospital", "judging", "platform"),
)
ALLEY_SPACES: Final = ("black market", "accessory", "facility", "fortune teller")

# The order is petlab's own. It keeps the two cage spaces apart, and blocks in round 1 what the rulebook says.
LOOPS: Final = (
    ("young 1", "cage 2", "vegetables", "cage 1", "young 2", "platform"),
    ("mixed", "meat", "immigration", "artifacts", "addon", "hospital"),
    ("dummy 1", "older", "green dummy", "dummy 2", "judging", "red dummy"),
    ("dummy 3", "black market", "facility", "dummy 4", "accessory", "fortune teller"),
)
_STARTS: Final = {2: (0, 3), 3: (0,), 4: ()}


def blocked_spaces(players: int, dark_alleys: bool, steps: int) -> tuple[str, ...]:
    """Where the neutral imps stand after that many steps.

    >>> blocked_spaces(3, False, 0)
    ('young 1', 'mixed', 'dummy 1')
    """
    loops = LOOPS if dark_alleys else LOOPS[:3]
    return tuple([loop[(start + steps) % len(loop)] for loop in loops for start in _STARTS[players]])


def open_spaces(blocked: tuple[str, ...], dark_alleys: bool) -> dict[str, list[str]]:
    """Each stall that can be visited, with its unblocked spaces. Cages and young pets have two."""
    stalls: dict[str, list[str]] = {}
    for space in MAIN_SPACES + ALLEY_SPACES if dark_alleys else MAIN_SPACES:
        if space not in blocked:
            stalls.setdefault(space.rstrip(" 12"), []).append(space)
    return stalls
