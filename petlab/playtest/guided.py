"""Starts a game's guided first game, and works out from its record how far the learner has got."""

from typing import NamedTuple

from petlab.engine import GameDefinition, Move, SetupError
from petlab.engine.game import Game
from petlab.engine.guides import Guide
from petlab.engine.playout import Redeal
from petlab.games.starting import scenario

LEARNER = 0
NAMES = ("Rookie", "Tutor")


class Progress(NamedTuple):
    """`idea` counts those that are done. `move` is the next one's move, once the learner can make it."""

    idea: int
    is_begun: bool = False
    move: Move | None = None


def guided_game(definition: GameDefinition) -> Game:
    """
    >>> from petlab.games import find_game
    >>> game = guided_game(find_game("petopolis"))
    >>> progress(game.definition.guide, game).move
    <Move: lay Dragon>
    """
    if (guide := definition.guide) is None:
        raise SetupError(f"{definition.title} has no guided first game.")
    return scenario(definition, players=len(NAMES), names=NAMES, **guide.position, **guide.options)


def progress(guide: Guide, game: Game) -> Progress | None:
    """None once the game has left the guide's path."""
    made = [str(step[1]) for step in game.steps if not isinstance(step, Redeal) and step[0] == LEARNER]
    for number, idea in enumerate(guide.ideas):
        due = list(idea.moves)
        while due and made:
            if (move := made.pop(0)) not in due:
                return None
            due.remove(move)
        if not due:
            continue
        view = game.glance(LEARNER)
        offered = {str(move): move for move in (*view.moves, *view.side_moves)}
        wanted = next((offered[move] for move in due if move in offered), None)
        if view.decision and not (wanted and (idea.is_true is None or idea.is_true(view))):
            return None
        return Progress(number, len(due) < len(idea.moves), wanted)
    return None if made or game.decision_for(LEARNER) else Progress(len(guide.ideas))
