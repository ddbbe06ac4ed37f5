"""Short ways to set a table of Dungeon Petz."""

import petlab

READY = "done: reveal my groups"


def table(*shops, phase="evaluation", **more):
    return petlab.scenario("petz", shops=list(shops), phase=phase, **more)


def pet(name, *cards, **more):
    """A plot whose pet is as large as it has cards."""
    return {"pet": name, "size": max(len(cards), 2), "assigned": list(cards), **more}


def keeper(*plots, **more):
    return {"plots": list(plots), **more}


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def menu(game):
    return [str(move) for move in game.decision.moves]


def shop(game, seat=0):
    return game.view("all").board.seats[seat]


def board(game):
    return game.view("all").board


def events(game, kind, seat=None):
    return [event for event in game.events if event.kind == kind and seat in (None, event.seat)]


def form(game, *lineups):
    """Each seat's groups, as imps or (imps, gold). Seats left out send one imp."""
    for seat in range(game.players):
        for group in lineups[seat] if seat < len(lineups) else [1]:
            imps, gold = group if isinstance(group, tuple) else (group, 0)
            game.play(f"new group of {imps} imp{'s' * (imps > 1)}", seat=seat)
            if gold:
                game.play(f"add {gold} gold", seat=seat)
        game.play(READY, seat=seat)
    return game


def idle(game, until):
    """Do as little as the rules allow, until a condition holds or the game ends."""
    while game.decision and not until(game):
        moves = menu(game)
        game.play(
            next((move for move in (READY, "stay home", "do odd jobs for gold") if move in moves), moves[0])
        )
    return game


def to_round(game, number):
    return idle(game, lambda game: game.turn >= number)


def to_the_end(game):
    return idle(game, lambda game: False)
