"""The whole stepper: the reading room, the editor of the table, and keeping what is made in both."""

from collections.abc import Iterator
from typing import Any

from petlab.analysis.branches import Branches
from petlab.display.templating import render
from petlab.engine import SetupError, Token
from petlab.engine.errors import PetlabError
from petlab.engine.positions import PlainPosition
from petlab.engine.record import Record, record_bytes, to_record
from petlab.engine.typed import MAX_TEXT, write_call, write_position
from petlab.engine.views import ALL, Seat
from petlab.engine.words import counted
from petlab.pages.stepper.draft import DraftPosition
from petlab.pages.stepper.plain_table import tokens_in
from petlab.pages.stepper.reading import AS_SHOWN, ReadingPage, opened
from petlab.pages.window import Click
from petlab.playtest.work import Piece, ShelfWork

MAX_UNDO = 100


class StepperPage(ReadingPage):
    """Walks through a copy of a game, or a saved one, and builds positions by hand."""

    def edit(self, rewind: bool = False) -> None:
        """Open the editor on the table that is shown, or with `rewind` on the table as its turn began."""
        self._edit(DraftPosition.at(self._place.timeline, self._place.index, rewind))
        self.redraw()

    def _open(self, place: Branches, seat: Seat = AS_SHOWN) -> None:
        super()._open(place, seat)
        position = place.timeline.game.start.position
        self._title = "A game" if position is None else self._title_of(position.model_dump(mode="json"))
        self._draft: DraftPosition | None = None
        self._undo: list[dict[str, Any]] = []
        self._zone = self._query = ""  # the slot that the picker fills, and what is looked for
        self._picks = 0
        self._typed: str | None = None  # a typed position that was refused
        self._left: Piece | None = None  # the work that the editor was opened from
        self._stored: tuple[object, dict[str, Any]] = None, {}

    def _edit(self, draft: DraftPosition) -> None:
        draft.tokens = self._tokens
        if self._draft:
            self._undo.append(self._draft.content())
            self._draft = draft
            return
        self._draft, self._undo, self._zone, self._left, self._focus = draft, [], "", self.piece, "editor"
        self.begin_work(self._piece_to_replace)

    @property
    def _tokens(self) -> list[Token]:
        timeline = self._place.timeline
        is_plain = timeline.game.definition.position is PlainPosition
        return tokens_in(frame.state for frame in timeline.frames) if is_plain else []

    @property
    def _piece_to_replace(self) -> Piece | None:
        """A new position takes the place of a bare one. Moves and notes stay in My work, beside it."""
        is_bare = not any(branch.steps or branch.notes or branch.name for branch in self._place.branches)
        return self.piece if is_bare else None

    # Keeping

    def work(self) -> ShelfWork:
        place = self._place
        stamp = place.branch, [(branch, branch.about) for branch in place.branches]
        if stamp != self._stored[0]:
            self._stored = stamp, place.to_record().model_dump(mode="json", exclude_defaults=True)
        content = {
            "game": self._stored[1],
            "draft": self._draft and self._draft.content(),
            "typed": self._typed,
        }
        game = place.timeline.game
        if self._draft:
            return ShelfWork(content, game.definition.name, self._title_of(self._draft.parts), "being set up")
        notes = sum(len(branch.notes) for branch in place.branches)
        sizes = counted(len(game.steps), "move"), counted(len(place.branches), "branch/branches")
        return ShelfWork(
            content,
            game.definition.name,
            self._title,
            ", ".join([*sizes, *[counted(notes, "note")] * bool(notes)]),
        )

    def _title_of(self, parts: Any) -> str:
        """A position is known by its first few cards."""
        cards = self._place.timeline.game.variant.deck
        names = [text for text in dict.fromkeys(_texts_in(parts)) if text in cards]
        return ", ".join(names[:3]) + "…" * (len(names) > 3) or "A position"

    @classmethod
    def as_file(cls, content: Any) -> tuple[str, bytes]:
        """A saved game. A position that is being set up is saved as the game that it makes."""
        record = Record.model_validate(content["game"])
        if content["draft"]:
            draft = DraftPosition(opened(record).timeline.game.start)
            draft.restore(content["draft"])
            try:
                record = to_record(draft.build())
            except SetupError as error:
                raise PetlabError(
                    f"That position is not yet one that a game can start from. {error}"
                ) from None
        return "json", record_bytes(record)

    def _restore(self, content: Any) -> None:
        place, draft = opened(Record.model_validate(content["game"])), None
        if content["draft"]:
            draft = DraftPosition(place.timeline.game.start)
            draft.restore(content["draft"])
            draft.layout()
        self._open(place)
        self._draft, self._typed = draft, content["typed"]
        if draft:
            draft.tokens = self._tokens

    # Drawing

    def context(self) -> dict[str, Any]:
        start = self._place.timeline.game.start
        typed = write_position(start.position) if start.position else ""
        return {"call": write_call(start), "typed": typed if self._typed is None else self._typed}

    def draw(self) -> str:
        if (draft := self._draft) is None:
            return super().draw()
        layout, verdict = draft.layout(), draft.judge()
        slot = layout.slots.get(self._zone)
        return render(
            "pages/stepper/editor.html.j2",
            self.definition,
            draft=draft,
            layout=layout,
            verdict=verdict,
            rows=draft.variant.deck.by_name,
            call=write_call(verdict.game.start) if verdict.game else "",
            typed=draft.typed() if self._typed is None else self._typed,
            picking=slot,
            offers=draft.offers(slot.key, self._query) if slot and slot.kind != "space" else (),
            picks=self._picks,
            can_undo=bool(self._undo),
            seat_counts={count: count for count in draft.definition.players},
            changed=len(set(draft.options.edited()) - {"starting_seat"}),
            focus=self._focus,
            home=self.home,
            notice=self.notice,
            piece=self.piece,
        )

    # Clicks

    def act_open(self, click: Click) -> None:
        place = opened(click.file)
        self.begin_work()  # so that what is opened counts as a change, and is kept
        self._open(place)
        self._title = click.value.removesuffix(".json")[:60] or self._title

    def act_edit(self, click: Click) -> None:
        self.edit(rewind=click.value == "rewind")

    def act_new(self, click: Click) -> None:
        self._edit(DraftPosition(self._place.timeline.game.start._replace(seed=0)))

    def act_describe(self, click: Click) -> None:
        text = click.fields.get("position", "")
        self._typed = text[:MAX_TEXT]
        if self._draft:
            self._changing().type_in(text)
            self._typed = None
        else:
            draft = DraftPosition(self._place.timeline.game.start._replace(seed=0))
            draft.type_in(text)
            game = draft.build()
            self.begin_work(self._piece_to_replace)
            self._open(Branches(game))

    def act_begin(self, click: Click) -> None:
        if self._draft:
            verdict = self._draft.judge()
            if verdict.game is None:
                raise SetupError(verdict.fault)
            self._open(Branches(verdict.game), ALL)
            self._focus = "board"

    def act_cancel(self, click: Click) -> None:
        if self._draft:
            self._draft, self._typed, self._focus = None, None, "board"
            if self._left is None or self.piece is None or self._left.id != self.piece.id:
                self.begin_work(self._left)

    def act_zone(self, click: Click) -> None:
        if self._draft:
            self._focus, self._zone, self._query = self._zone, click.value, ""
            self._picks += 1

    def act_find(self, click: Click) -> None:
        self._query = click.value[:200]

    def act_pick(self, click: Click) -> None:
        """With no card named, it takes the first that the search found."""
        draft, zone = self._changing(), self._zone
        slot = draft.slot(zone)
        words = click.fields.get("find", self._query)[:200]
        if not (name := click.value or next((offer.card.name for offer in draft.offers(zone, words)), "")):
            raise SetupError("No card matches that.")
        draft.add(zone, name)
        self._picks += bool(words)  # a fresh search field
        self._query = ""
        if slot.kind == "card":
            self._focus, self._zone = zone, ""

    def act_token(self, click: Click) -> None:
        """With no token named, it empties the space."""
        self._changing().enter(self._zone, click.value)
        self._focus, self._zone = self._zone, ""

    def act_remove(self, click: Click) -> None:
        key, _, index = click.value.rpartition("#")
        self._changing().remove(key, index)
        self._focus = key

    def act_set(self, click: Click) -> None:
        self._changing().enter(click.value, click.fields.get(click.value, ""))

    def act_more(self, click: Click) -> None:
        self._changing().nudge(click.value, 1)

    def act_less(self, click: Click) -> None:
        self._changing().nudge(click.value, -1)

    def act_players(self, click: Click) -> None:
        self._changing().set_players(click.value)

    def act_options(self, click: Click) -> None:
        self._changing().options.take(click.fields)

    def act_clear(self, click: Click) -> None:
        self._changing().clear()

    def act_undo(self, click: Click) -> None:
        while self._draft and self._undo:
            if (earlier := self._undo.pop()) != self._draft.content():
                self._draft.restore(earlier)
                break

    def _changing(self) -> DraftPosition:
        if self._draft is None:
            raise SetupError("The table is not being edited. Choose Edit the table first.")
        self._undo = [*self._undo[1 - MAX_UNDO :], self._draft.content()]
        return self._draft


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)
