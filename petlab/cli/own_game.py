"""`petlab new-game` and `petlab check`: start a game of your own, and find its faults."""

import re
import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from petlab import examples
from petlab.cli import simulate as common
from petlab.cli.lab import write_missing
from petlab.engine.errors import PetlabError, unknown

EXAMPLES = Path(examples.__file__).parent
STARTER = "starter"

TEST = '''"""Run this with pytest, or as `python test_game.py`."""

from pathlib import Path

import petlab
from petlab.games import open_game
from petlab.testing import check_game

GAME = open_game(Path(__file__).parent / "game.py")


def test_the_game_keeps_every_promise():
    check_game(GAME)


def test_the_winner_has_the_best_score():
    outcome = petlab.play_out(petlab.new_game(GAME, seed=1)).outcome
    assert outcome.scores[outcome.winners[0]] == max(outcome.scores)


if __name__ == "__main__":
    test_the_game_keeps_every_promise()
    test_the_winner_has_the_best_score()
    print("Both tests pass.")
'''


def register(app: typer.Typer) -> None:
    app.command("new-game")(new_game)
    app.command()(check)


def new_game(
    folder: Annotated[Path, Argument(help="Where to write it. The game takes the folder's name.")],
    like: Annotated[str, Option(metavar="EXAMPLE", help="Start from pig, reversi or masks instead.")] = "",
) -> None:
    """Write a small working game, with its card sheet and a test, for you to change."""
    from petlab.games import game_names

    folder = folder.expanduser()
    name = "_".join(re.findall(r"[^\W_]+", folder.resolve().name.lower())) or "my_game"
    files = _example(like) | {"test_game.py": TEST.encode()}
    named = f'\n    name="{f"my_{name}" if name in game_names() else name}",'
    files["game.py"] = files["game.py"].replace(f'\n    name="{like or STARTER}",'.encode(), named.encode())
    if taken := [file for file in files if (folder / file).exists()]:
        raise PetlabError(f"{folder / taken[0]} exists, so nothing was written. Choose another folder.")
    write_missing(files, folder, "the game")
    game = shlex.quote((folder / "game.py").as_posix()).replace("'", '"')
    typer.echo(f"Wrote {', '.join(files)} in {folder}. Next:")
    typer.echo(f"  petlab serve --game {game}\n  petlab check {game}\n  petlab simulate {game}")


def _example(like: str) -> dict[str, bytes]:
    if not like:
        return {name: (EXAMPLES / STARTER / name).read_bytes() for name in ("game.py", "cards.csv")}
    known = {path.stem: path for path in sorted(EXAMPLES.glob("[!_]*.py"))}
    if like not in known:
        raise PetlabError(unknown("example", like, known))
    return {"game.py": known[like].read_bytes()}


def check(
    game: common.GameName,
    games: Annotated[int, Option(help="How many random games to check.")] = 12,
    players: Annotated[int | None, Option(help="Check only this many players.")] = None,
    seed: common.Seed = 0,
    settings: common.Settings = None,
) -> None:
    """Look for crashes, lost cards, leaked secrets and moves that do not replay."""
    from petlab.games import open_game
    from petlab.testing import check_game

    definition = open_game(game)
    options = common.read_settings(definition, settings)
    typer.echo(repr(check_game(definition, games, players=players, seed=seed, **options)))
