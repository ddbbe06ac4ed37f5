"""Who played each seat of a saved game: as the file says, or as can be guessed from an older one."""

from collections.abc import Sequence
from typing import NamedTuple

from petlab.bots.choosing import TUTOR, BotChoice, named_bots, usual_bot
from petlab.engine import GameDefinition
from petlab.engine.record import EXTENDED_FORMAT, Record
from petlab.engine.words import listed

OWN_BOT = "own"  # a file cannot hold a function


class Lineup(NamedTuple):
    """A bot's name for each seat, with None for a person; and what had to be assumed, in words."""

    bots: list[str | None]
    assumed: str = ""


def with_lineup(record: Record, bots: Sequence[BotChoice | None]) -> Record:
    names = [bot if bot is None or isinstance(bot, str) else OWN_BOT for bot in bots]
    return record.model_copy(update={"format": EXTENDED_FORMAT, "bots": names})


def saved_lineup(record: Record, definition: GameDefinition) -> Lineup:
    """Only the game's own bots are seated: another name could have petlab read a file, or think for ever."""
    usual = usual_bot(definition)
    if record.bots is None or len(record.bots) != record.players:
        bots = [usual if name.startswith("Bot ") else None for name in record.names]
        named = [name for name, bot in zip(record.names, bots, strict=True) if bot]
        guess = f"the usual bot plays for {listed(named)}" if named else "every seat is a person's"
        return Lineup(bots, f"This file does not say who played, so {guess}.")
    known = [None, *named_bots(definition), *[TUTOR] * bool(definition.guide)]
    missing = [name for name, bot in zip(record.names, record.bots, strict=True) if bot not in known]
    assumed = f"The bot that played for {listed(missing)} is not on offer here, so the usual one stands in."
    return Lineup([bot if bot in known else usual for bot in record.bots], assumed if missing else "")
