"""The kinds of change, and the numbers that the rules are written with."""

PARTS = ("legs", "tail", "wings", "torso", "head", "ears", "back", "horns", "eyes", "hair")
STACKING = ("age", "size")
SLOTS = (*PARTS, "gender", *STACKING, "form", "material")
HAND_SIZE = 5
GEAR = ("safety net", "shield", "mirror")  # what an action can stay on the table as
LASTING = "lasting"  # and what one with a trigger or a passive stays as


def limit_for(players: int) -> int:
    """How many changes put a player out."""
    return 5 if players <= 3 else 4 if players == 4 else 3 if players <= 6 else 2
