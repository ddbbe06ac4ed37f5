"""The left half of the balance lab: the clicks that fill in its form."""

from collections.abc import Mapping
from typing import Any

from petlab.pages.balance.form import StudyForm
from petlab.pages.kept import KeptPage
from petlab.pages.uploads import SheetUpload
from petlab.pages.window import Click


class FormPage(KeptPage):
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
