"""MewMew Woof: shed your animals, slap the Trap, and do not forget to shout."""

from pathlib import Path

from petlab.abilities import QUESTIONS
from petlab.engine import GameDefinition
from petlab.games.mewmew.board import board, gives_away, summary
from petlab.games.mewmew.bot import evaluate, heuristic
from petlab.games.mewmew.cards import MewMewCard, make_room, select
from petlab.games.mewmew.drawing import bubbles, ladder, staging
from petlab.games.mewmew.guide import GUIDE
from petlab.games.mewmew.manners import manners
from petlab.games.mewmew.rulebook import RULES
from petlab.games.mewmew.scenarios import SCENARIOS, MewMewPosition, arrange, describe
from petlab.games.mewmew.state import MewMew, MewMewOptions
from petlab.games.mewmew.turn import deal, take_turn
from petlab.games.mewmew.words import WORDS
from petlab.sheets import stock_deck

GAME = GameDefinition(
    name="mewmew",
    counts_rounds=False,
    title="MewMew Woof",
    art="🐈",
    order=2,
    blurb="Play a bigger animal, slap the Trap, and be first out of cards. Don't forget to shout!",
    how_to_play=(
        "Be the first to play all your cards.",
        "Click a lit card to beat the one on the pile. If none is lit, click the Wild to draw.",
        "When a Trap comes, hit SLAP as fast as you can. You may play your own Trap on any turn.",
        "Press MewMew! at one card and Woof! at none. If a rival forgets, press Busted!",
    ),
    credit="An unofficial implementation. The ranks from 2 to 9 and the cards' languages are petlab's own.",
    players=range(2, 15),
    usual_players=4,
    rules=RULES,
    options=MewMewOptions,
    main_options=("special_edition", "untimed", "calls"),
    presets={
        "Classic": {},
        "Special Edition": {"special_edition": True},
        "No rush": {"untimed": True, "calls": "auto"},
    },
    make_room=make_room,
    guide=GUIDE,
    sheets={"cards": MewMewCard},
    cards=stock_deck,
    select=select,
    words=WORDS,
    state=MewMew,
    deal=deal,
    play=take_turn,
    board=board,
    position=MewMewPosition,
    arrange=arrange,
    describe=describe,
    scenarios=SCENARIOS,
    heuristic=heuristic,
    evaluate=evaluate,
    manners=manners,
    at_once=frozenset({"call"}),
    summary=summary,
    gives_away=gives_away,
    reactions=frozenset({"block", "slap", "slowest", "busted", "react", "house rule"}),
    mid_chain=frozenset(
        {"slap", "swap", "blow", "give", "last-card", "last-window", "react", "discard", *QUESTIONS}
    ),
    folder=Path(__file__).parent,
    drawing_helpers={"bubbles": bubbles, "ladder": ladder, "staging": staging},
)
