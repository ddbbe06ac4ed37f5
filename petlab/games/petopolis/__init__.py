"""Petopolis: hatch three mythical pets, while rivals' defenders answer every attack."""

from pathlib import Path

from petlab.abilities import QUESTIONS
from petlab.engine import GameDefinition
from petlab.games.petopolis.board import board, silences, summary
from petlab.games.petopolis.bot import evaluate, heuristic
from petlab.games.petopolis.cards import PetopolisCard, select
from petlab.games.petopolis.guide import GUIDE
from petlab.games.petopolis.rulebook import RULES
from petlab.games.petopolis.scenarios import SCENARIOS, PetopolisPosition, arrange, describe
from petlab.games.petopolis.state import Petopolis, PetopolisOptions
from petlab.games.petopolis.turn import deal, take_turn
from petlab.games.petopolis.words import WORDS
from petlab.sheets import stock_deck

GAME = GameDefinition(
    name="petopolis",
    counts_rounds=False,
    title="Petopolis",
    art="🦄",
    blurb="Hatch three mythical pets before your rivals trash or steal them. Every attack can start a chain.",
    how_to_play=(
        "Get enough mythicals (the starry cards; usually three) face up in front of you, and you win.",
        "On your turn, click one card: an event works at once, and a pet goes down as an egg.",
        "Eggs hatch on your next turn. Click a hatched skill pet to use it; defense pets answer attacks.",
        "Or collect time stones. On a later turn, each buys you one more action.",
    ),
    credit="Unofficial. Snake, Tiger and Cheetah are the published game's; other cards are petlab's own.",
    players=range(2, 8),
    usual_players=3,
    order=1,
    rules=RULES,
    options=PetopolisOptions,
    main_options=("mythicals_to_win", "hand_size", "smaller_hands"),
    presets={"Classic": {}, "Quick": {"mythicals_to_win": 2}, "Long": {"mythicals_to_win": 4}},
    guide=GUIDE,
    sheets={"cards": PetopolisCard},
    cards=stock_deck,
    select=select,
    words=WORDS,
    state=Petopolis,
    deal=deal,
    play=take_turn,
    board=board,
    position=PetopolisPosition,
    arrange=arrange,
    describe=describe,
    scenarios=SCENARIOS,
    heuristic=heuristic,
    evaluate=evaluate,
    silences=silences,
    summary=summary,
    reactions=frozenset({"block", "react", "house rule"}),
    mid_chain=frozenset({"aim", "block", "react", *QUESTIONS, "keep", "fetch", "discard", "nest", "give"}),
    folder=Path(__file__).parent,
)
