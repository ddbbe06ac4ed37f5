"""What goes on a site: which games, pages and decks, and the lessons without their answers."""

import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from petlab.course import copies
from petlab.engine import Deck, GameDefinition
from petlab.engine.errors import DeckError
from petlab.engine.variant import Variant
from petlab.engine.words import counted
from petlab.games import BUILT_IN, find_game, offer_game_file, open_game, own
from petlab.games.starting import load_deck
from petlab.pages.table.setup_options import OptionsForm, options_query
from petlab.playtest import shipped
from petlab.publish.browser.contents import DASHBOARDS, Contents, OwnDeck
from petlab.publish.browser.loader import ROOT
from petlab.publish.fetching import Say
from petlab.publish.parcels import Files
from petlab.sheets import CardFile
from petlab.sheets.changes import changes
from petlab.sheets.matching import likelier_game

NEED_LAB = ("need-lab", "petz")  # the one page that belongs to a game
LESSON_FILES = ("course/lessons/lesson", "course/results/", "pages/lesson/")


class Choice:
    """The command's arguments, checked before anything slow is done."""

    def __init__(
        self,
        game_files: Sequence[Path],
        decks: Sequence[str],
        only: str | None,
        say: Say,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        named = own.file_and_name(only or "")
        files = dict.fromkeys(path.expanduser().resolve() for path in [*game_files, *(named or ())[:1]])
        for file in files:
            offer_game_file(file)
        games_of = {file: own.load_game_file(file) for file in files}
        self.games = [*built_in_games(), *(game for games in games_of.values() for game in games)]
        self.left_out: list[str] = []  # how the names of the package's files start
        if only is not None:
            self._keep_only(open_game(only), games_of, say)
        self.game_folders = {f"{ROOT.as_posix()}/games/{n}": file.parent for n, file in enumerate(games_of)}
        self.notebooks = self._notebooks(is_demo=only is not None)
        self.contents = Contents(
            pages={page: copies.read(path)["metadata"]["title"] for page, path in self.notebooks.items()},
            game_files=[f"{at}/{file.name}" for at, file in zip(self.game_folders, games_of, strict=True)],
            decks=[self._deck(text, say) for text in decks],
            only=None if only is None else self.games[0].name,
        )
        if only is not None:
            self.contents.set_up = self._set_up(options or {})

    def notebook_files(self) -> Files:
        """Dashboards describe themselves to the home page, and a lesson's page reads its prose."""
        return {
            shipped.file_of(page): copies.as_bytes(copies.public_copy(copies.read(path)))
            for page, path in self.notebooks.items()
        }

    def _keep_only(self, game: GameDefinition, games_of: dict[Path, list[GameDefinition]], say: Say) -> None:
        for file in [file for file, games in games_of.items() if game not in games]:
            say(f"Left out, as the site has only {game.title}: {file.name}")
            del games_of[file]
        # A designer's variant of one of petlab's games cannot do without that game.
        code = b"".join(file.read_bytes() for file in games_of)
        others = [one.name for one in built_in_games() if one is not game and one.name.encode() not in code]
        self.left_out = [*LESSON_FILES, *(f"games/{name}/" for name in others)]
        self.games = [game]

    def _set_up(self, options: Mapping[str, Any]) -> dict[str, str]:
        """A demo is played with its first deck and these options, which must be able to deal."""
        game, own = self.games[0], next(iter(self.contents.decks), None)
        deck = Deck.from_rows(game.name, game.sheets, own.rows) if own else game.stock
        form = OptionsForm(game)
        if options:
            form.fill(**dict(Variant(game, game.usual_players, options, deck).options))
        return options_query(form) | ({"deck": own.digest} if own else {})

    def _notebooks(self, is_demo: bool) -> dict[str, Path]:
        has_its_game = any(game.name == NEED_LAB[1] for game in self.games)
        return {
            page: path
            for page, path in shipped.pages().items()
            if (page in DASHBOARDS and (page != NEED_LAB[0] or has_its_game))
            or (page.startswith(shipped.LESSONS) and not is_demo)
        }

    def _deck(self, text: str, say: Say) -> OwnDeck:
        """A sheet says by its cards and columns which game it is for. GAME=FILE says so outright."""
        name, _, rest = text.partition("=")
        said = next((game for game in self.games if game.name == name and rest), None)
        path = Path(rest if said else text)
        game = said or self.games[0]
        game = said or likelier_game(game, CardFile(game, path).tabs, self.games) or game
        with warnings.catch_warnings(record=True, action="always", category=UserWarning) as remarks:
            try:
                deck = load_deck(game, path)
            except DeckError as error:
                hint = "" if said or len(self.games) == 1 else " For another game, write --deck GAME=FILE."
                raise DeckError(f"{path.name}, read as cards for {game.title}: {error}{hint}") from None
        summary = f"{counted(deck.size, 'card')}, {counted(len(changes(game.stock, deck)), 'change')}"
        say(f"{path.name} is a deck for {game.title}: {summary}.")
        for remark in remarks:
            say(str(remark.message))
        title = " ".join(path.resolve().stem.replace("_", " ").replace("-", " ").split())
        return OwnDeck(name=title, game=game.name, digest=deck.digest, summary=summary, rows=deck.to_rows())


def built_in_games() -> list[GameDefinition]:
    return sorted(map(find_game, BUILT_IN), key=lambda game: game.order)


def code_alone(notebook: bytes) -> bytes:
    """A game's notebook without its prose and outputs, which its designer may not mean to publish."""
    cells = [cell for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    return copies.as_bytes({"cells": [{"cell_type": "code", "source": cell["source"]} for cell in cells]})
