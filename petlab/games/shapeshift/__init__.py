"""Shapeshift: one hand goes round the table, and everyone turns each other into something else."""

from pathlib import Path

from petlab.abilities import QUESTIONS
from petlab.engine import GameDefinition
from petlab.games.shapeshift.avatars import figure
from petlab.games.shapeshift.board import board, gives_away
from petlab.games.shapeshift.bot import evaluate, heuristic
from petlab.games.shapeshift.cards import SMALL_DECK, ShapeshiftCard, select
from petlab.games.shapeshift.guide import GUIDE
from petlab.games.shapeshift.portraits import LOOKS, card_picture, finishing_order, portrait
from petlab.games.shapeshift.rulebook import RULES
from petlab.games.shapeshift.scenarios import SCENARIOS, ShapeshiftPosition, arrange, describe
from petlab.games.shapeshift.state import Shapeshift, ShapeshiftOptions
from petlab.games.shapeshift.turn import deal, take_turn
from petlab.games.shapeshift.words import WORDS
from petlab.sheets import stock_deck

GAME = GameDefinition(
    name="shapeshift",
    order=3,
    counts_rounds=False,
    title="Shapeshift",
    art="🦎",
    blurb="Hand out bat wings, lizard heads and bodies of stone. Too many changes and you are out.",
    how_to_play=(
        "Be the last one left. You are out when the row of dots under your avatar is full.",
        "Everyone shares one hand. On your turn, click a card, and then the player who gets it.",
        "Nobody can have two changes of one kind, such as two tails.",
        "The cards that you leave go to the next player, who may use them on you!",
    ),
    credit="An unofficial implementation. The name Shapeshift, the avatars and creepers are petlab's own.",
    players=range(2, 13),
    usual_players=4,
    rules=RULES,
    options=ShapeshiftOptions,
    main_options=("cards", "shared_hand", "creepers"),
    presets={"Classic": {}, "Classroom": {"cards": "classroom"}, "Animals only": {"cards": "base"}},
    looks=LOOKS,
    guide=GUIDE,
    sheets={"cards": ShapeshiftCard},
    cards=stock_deck,
    select=select,
    words=WORDS,
    state=Shapeshift,
    deal=deal,
    play=take_turn,
    board=board,
    gives_away=gives_away,
    position=ShapeshiftPosition,
    arrange=arrange,
    describe=describe,
    scenarios=SCENARIOS,
    heuristic=heuristic,
    evaluate=evaluate,
    reactions=frozenset({"block", "react", "house rule"}),
    mid_chain=frozenset({"aim", "attach", "give", "extra", "take", "shed", "discard", "react", *QUESTIONS}),
    folder=Path(__file__).parent,
    drawing_helpers={
        "SMALL_DECK": SMALL_DECK,
        "card_picture": card_picture,
        "figure": figure,
        "finishing_order": finishing_order,
        "portrait": portrait,
    },
)
