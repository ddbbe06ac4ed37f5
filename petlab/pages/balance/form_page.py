"""The left half of the balance lab: the clicks that fill in its form."""

from collections.abc import Mapping
from typing import Any

from petlab.engine.errors import DeckError
from petlab.pages.balance.form import StudyForm
from petlab.pages.kept import KeptPage
from petlab.pages.table.setup_options import options_query
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click
from petlab.playtest.shelf import shelve

ONWARD = {"play": ("Play it", "🎲"), "host": ("Host a table", "👥")}


class StudyFormPage(KeptPage):
    form: StudyForm

    def ask(self, question: str, rules: Mapping[str, Any] | None = None, **settings: Any) -> None:
        """Fill in the form: "play", "rules", "cards", "worth", "range" or "tune", options, and settings.

        >>> from petlab.pages.balance.page import BalancePage, Window
        >>> lab = BalancePage(Window(), "petopolis")
        >>> lab.ask("worth", {"mythicals_to_win": 2}, card="Snake", players=2, games=200)
        >>> lab.form.study()
        <CardWorth of petopolis: 0 of 200 deals>
        """
        self.form.ask(question)
        self.form.rules.fill(**rules or {})
        # Code that names a number of games gets them all, unless it says otherwise.
        self.form.settings.fill(**({"until_settled": False} if "games" in settings else {}) | settings)
        if "swept" in settings and "values" not in settings:
            self.form.suggest_values()
        self.redraw()

    def address(self) -> dict[str, str | None]:
        definition, deck, digest = self.form.definition, self.form.deck, None
        if self.visit.hides_code and deck.digest != definition.stock.digest:
            digest = shelve(deck)
        return {"game": definition.name, "deck": digest}

    def links_onward(self) -> list[tuple[str, str, str]]:
        """To a real table with the cards, rules and players that are in force: address, words and art."""
        if not self.visit.hides_code or self.window.is_inner:
            return []
        try:
            address = self.address()
        except DeckError:  # the cards could not be stored, so no link can name them
            return []
        query = address | {"players": self.form.settings.typed["players"]} | options_query(self.form.rules)
        pages = filter(self.visit.can_open, ONWARD)
        return [(self.visit.link(page, **query), *ONWARD[page]) for page in pages]

    def act_ask(self, click: Click) -> None:
        self.form.ask(click.value)

    def act_type(self, click: Click) -> None:
        self.form.take(click.fields)

    def act_count(self, click: Click) -> None:
        self.form.recount(click.fields)

    def act_swept(self, click: Click) -> None:
        self.form.take(click.fields)
        self.form.suggest_values()

    def act_aim(self, click: Click) -> None:
        """The numbers that were typed belong to the measure that was chosen before."""
        self.form.take(click.fields)
        self.form.tuning.aims.fill(value="", within="")

    def act_vary(self, click: Click) -> None:
        self.form.take(click.fields)
        self.form.tuning.add(click.value, self.form.deck)

    def act_unvary(self, click: Click) -> None:
        self.form.take(click.fields)
        self.form.tuning.varied.pop(click.value, None)

    def act_usual(self, click: Click) -> None:
        self.form.rules.reset()

    def act_stock(self, click: Click) -> None:
        self.form.use_deck(self.form.definition.stock)

    def act_upload(self, click: Click) -> None:
        self._use(SheetUpload(self.form.definition, click, self.form.deck.pictures))

    def act_tabs(self, click: Click) -> None:
        if upload := self.form.upload:
            upload.choose(click)
            self._use(upload)

    def _use(self, upload: SheetUpload) -> None:
        if upload.deck is not None:
            self.form.use_deck(upload.deck)
        self.form.upload = upload
