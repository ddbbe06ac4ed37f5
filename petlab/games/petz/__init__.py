"""Dungeon Petz: shop with imps, meet your monsters' needs, then show and sell them."""

from pathlib import Path

from petlab.engine import GameDefinition
from petlab.games.petz.board import board, summary
from petlab.games.petz.bot import evaluate, heuristic
from petlab.games.petz.cards import SHEETS, select
from petlab.games.petz.care import CARE
from petlab.games.petz.describing import describe
from petlab.games.petz.drawing import HELPERS
from petlab.games.petz.giving_up import gives_away
from petlab.games.petz.guide import GUIDE
from petlab.games.petz.interludes import interludes
from petlab.games.petz.market import deal
from petlab.games.petz.options import PetzOptions
from petlab.games.petz.position import PetzPosition, arrange
from petlab.games.petz.resolve import resolve_pet
from petlab.games.petz.rulebook import RULES
from petlab.games.petz.scenarios import SCENARIOS
from petlab.games.petz.state import Petz
from petlab.games.petz.turn import play_phase
from petlab.games.petz.weighing import ABILITY_QUESTIONS
from petlab.games.petz.words import WORDS
from petlab.sheets import stock_deck

__all__ = ["GAME", "resolve_pet"]

GAME = GameDefinition(
    name="petz",
    title="Dungeon Petz",
    art="🐉",
    blurb="Keep a dungeon pet shop: send imps shopping, meet your monsters' needs, then show and sell them.",
    how_to_play=(
        "Win the most victory points (VP), by showing pets in exhibitions and selling them to customers.",
        "Each round, split your imps and gold into secret groups. The biggest pick first at the market.",
        "Buying a pet takes gold in the group, and a cage takes two imps. Keep an imp or two at home.",
        "Give each pet a cage, and a need card for each colour bar. A preview shows what the cards will do.",
        "Food, imps and cages meet needs. A pet that suffers too much, mutates twice or escapes is lost.",
    ),
    credit=(
        "An unofficial teaching implementation of Vlaada Chvátil's game (Czech Games Edition), with none of "
        "the publisher's art or text. Numbers and effects marked * are petlab's own."
    ),
    players=range(2, 5),
    usual_players=3,
    counts_rounds=True,
    turn_name="Round",
    rules=RULES,
    options=PetzOptions,
    main_options=("dark_alleys", "rules"),
    presets={
        "With Dark Alleys": {},
        "Base game": {"dark_alleys": False},
        "As published": {"rules": "published"},
    },
    guide=GUIDE,
    sheets=SHEETS,
    cards=stock_deck,
    select=select,
    words=WORDS,
    state=Petz,
    deal=deal,
    play=play_phase,
    board=board,
    position=PetzPosition,
    arrange=arrange,
    describe=describe,
    scenarios=SCENARIOS,
    heuristic=heuristic,
    evaluate=evaluate,
    summary=summary,
    gives_away=gives_away,
    interludes=interludes,
    reactions=frozenset({"react", "house rule"}),
    mid_chain=CARE | ABILITY_QUESTIONS,
    upsets=frozenset({"suffering", "mutation", "hospital", "escape", "wreck", "lost"}),
    drawing_helpers=HELPERS,
    recap_kinds=frozenset(
        {"lost", "penalty", "mutation", "suffering", "hospital", "wreck", "spoil", "award", "grow"}
    ),
    folder=Path(__file__).parent,
)
