"""Decisions, events, chance, views and records. It knows no game; one is written with these names."""

from petlab.engine.cards import Card, Deck
from petlab.engine.components import Counter, Dice, Supply, Token
from petlab.engine.decisions import (
    PASS,
    Batch,
    Dialogue,
    Move,
    Refusal,
    Steps,
    carry_out,
    interned,
    per_variant,
    privately,
)
from petlab.engine.definition import GameDefinition, Scenario
from petlab.engine.errors import DeckError, SetupError
from petlab.engine.grids import Grid, HexGrid
from petlab.engine.options import Options, Position
from petlab.engine.outcome import leaders
from petlab.engine.positions import Description, Part
from petlab.engine.rules import Rule, topic
from petlab.engine.spaces import Map, Track
from petlab.engine.state import State
from petlab.engine.views import Eye, Face, View
from petlab.engine.zones import EVERYONE, NOBODY, Zone, only

__all__ = [
    "EVERYONE",
    "NOBODY",
    "PASS",
    "Batch",
    "Card",
    "Counter",
    "Deck",
    "DeckError",
    "Description",
    "Dialogue",
    "Dice",
    "Eye",
    "Face",
    "GameDefinition",
    "Grid",
    "HexGrid",
    "Map",
    "Move",
    "Options",
    "Part",
    "Position",
    "Refusal",
    "Rule",
    "Scenario",
    "SetupError",
    "State",
    "Steps",
    "Supply",
    "Token",
    "Track",
    "View",
    "Zone",
    "carry_out",
    "interned",
    "leaders",
    "only",
    "per_variant",
    "privately",
    "topic",
]
