"""A study with the form that asked for it, which is how the shelf keeps a result."""

from typing import Any, Self

from pydantic import BaseModel

from petlab.analysis.progress import progress_of, restore, rules_stamp
from petlab.analysis.provenance import change_words
from petlab.analysis.studies import Study
from petlab.analysis.tuning.study import Tuning
from petlab.engine import Deck
from petlab.games import find_game
from petlab.pages.balance.form import StudyForm
from petlab.playtest.work import MAX_NAME, ShelfWork

OLD_RULES = "The rules or bots have changed since these games were played. Run the question again."


class Recipe(BaseModel):
    """The form as it was when its button was pressed."""

    game: str
    stamp: str
    asked: str
    settings: dict[str, str]
    rules: dict[str, str]
    cards: dict[str, list[dict[str, Any]]]
    aims: dict[str, str] = {}  # of a tuning
    varied: dict[str, str] | None = None

    @classmethod
    def of(cls, form: StudyForm) -> Self:
        return cls(
            game=form.definition.name,
            stamp=rules_stamp(form.definition),
            asked=form.asked,
            settings=form.settings.typed,
            rules={name: form.rules.typed[name] for name in form.rules.edited()},
            cards=form.deck.to_rows(),
            aims=form.tuning.aims.typed,
            varied=form.tuning.varied,
        )

    def form(self) -> StudyForm:
        definition = find_game(self.game)
        form = StudyForm(definition)
        form.use_deck(Deck.from_rows(self.game, definition.sheets, self.cards))
        form.ask(self.asked)
        workers = form.settings["workers"]
        form.settings.take({"until_settled": "false"} | self.settings)  # older results had no such field
        if form.settings.typed["workers"] not in workers.choices:  # it was run on a larger machine
            form.settings.fill(workers=workers.value)
        form.rules.fill(**self.rules)
        form.tuning.aims.fill(**self.aims)
        if self.varied is not None:
            form.tuning.varied = dict(self.varied)
        return form


class KeptStudy:
    def __init__(self, form: StudyForm, recipe: Recipe | None = None) -> None:
        self.study = form.study()
        self.recipe, self.is_slow = recipe or Recipe.of(form), form.is_slow
        self.has_old_rules = self.recipe.stamp != rules_stamp(form.definition)
        self._title = _title(form, self.study)
        self._work: tuple[object, ShelfWork] | None = None

    @classmethod
    def from_content(cls, content: Any) -> Self:
        recipe = Recipe.model_validate(content["recipe"])
        kept = cls(recipe.form(), recipe)
        restore(kept.study, content["progress"])
        return kept

    def work(self, is_running: bool) -> ShelfWork:
        """The same object for as long as nothing changes."""
        study = self.study
        moment = study.played, study.wanted, is_running
        if self._work is None or self._work[0] != moment:
            content = {
                "recipe": self.recipe.model_dump(),
                "running": is_running,
                "progress": progress_of(study),
            }
            work = ShelfWork(
                content, self.recipe.game, self._title, _summary(study, is_running), study.played
            )
            self._work = moment, work
        return self._work[1]


def _title(form: StudyForm, study: Study) -> str:
    if form.asked == "worth":
        about = f"the worth of {form.card.name if form.card else 'every card'}"
    elif form.asked == "range":
        swept = form.settings["swept"]
        about = f"{swept.choices[swept.value]} at {form.settings.typed['values']}"
    elif isinstance(study, Tuning):
        about = f"tuning for {study.aim_words()}"
    elif form.asked == "play":
        about = f"how it plays for {study.plan.variant.players}"
    else:
        about = change_words(*study.plans)
    title = f"{form.definition.title}: {about}"
    return title if len(title) <= MAX_NAME else f"{title[: MAX_NAME - 1]}…"


def _summary(study: Study, is_running: bool) -> str:
    if study.complete:
        return f"{study.played:,} {study.unit}{'s' * (study.played > 1)} by bots. {study.headline()}"
    state = "It plays on when it is open." if is_running else "Stopped early."
    return f"{study.played:,} of {study.wanted:,} {study.unit}s. {state}"
