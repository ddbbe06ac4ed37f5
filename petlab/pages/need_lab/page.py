"""The need lab's page: the shop on the bench, and what each click changes."""

import secrets
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from typing import Any

from petlab.display.templating import render
from petlab.engine import Move, SetupError
from petlab.engine.errors import PetlabError, unknown, whole
from petlab.engine.files import write_file
from petlab.engine.game import Game
from petlab.games.petz import GAME, lab
from petlab.games.petz.lab import editing
from petlab.games.petz.lab.drawing import BOARD, LAST_STEP, STYLES, board_names
from petlab.games.petz.lab.figures import DEALINGS
from petlab.games.petz.lab.shops import PLOTS
from petlab.games.petz.lab.story import RESULTS, STEP_NAMES, Story
from petlab.games.starting import load, load_quietly
from petlab.pages.kept import KeptPage
from petlab.pages.need_lab.sharing import shared_file
from petlab.pages.need_lab.stored import restored, stored
from petlab.pages.need_lab.tabs import GOALS, TABS, TabChoices, Tabs
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelved
from petlab.playtest.work import ShelfWork

MAX_UNDOS = 50
SAMPLES = 150
PANELS = ("board", "side")
OWN_SHOP = "Your own shop. Change it under Build, or pick an example."


class NeedLabPage(KeptPage):
    page_name = "need-lab"
    styles = (STYLES,)

    def __init__(
        self,
        window: Window,
        game: Game | lab.LabShop | Story | str | PathLike[str] | None = None,
        seat: int | None = None,
        round: int | None = None,
    ) -> None:
        super().__init__(window)
        self.definition, self._settings, self._deck = GAME, TabChoices(), GAME.stock
        self._earlier: deque[tuple[Tabs, str, str]] = deque(maxlen=MAX_UNDOS)
        self._tabs: Tabs
        self._picked: editing.Picked | None = None
        self._example = self._words = ""
        self._saved: tuple[Game, int, int] | None = None  # an uploaded game, with the seat and round shown
        self._visited: Tabs | None = None  # that shop, as the file has it
        self._refusals = 0
        self._clicked = ""  # the panel that shows the notice

        if isinstance(game, PathLike) or (isinstance(game, str) and set(game) & set("./\\")):
            game = load(game)
        if game is None or isinstance(game, str | lab.LabShop | Story):
            if seat is not None or round is not None:
                raise SetupError("A seat or a round can be given only with a game.")
            if isinstance(game, lab.LabShop):
                self._open(game, OWN_SHOP)
            elif isinstance(game, Story):
                self._open_story(game)
            else:
                self._open_example(game or "busy")
        else:
            self._open_game(game, seat, round)
        self._earlier.clear()
        with self.changing():
            if game is None:
                self._follow_address(self.visit.query)

    def _follow_address(self, query: Mapping[str, str]) -> None:
        if not self.reopen(self._restore) and query.keys() & {"deck", "example"}:
            self._deck = shelved(GAME, query.get("deck"))
            self._open_example(query.get("example", "busy"))
        if query.get("tab") in TABS:
            self._settings.tab = query["tab"]
        if query.get("step") in STEP_NAMES and self.story:
            self._settings.step = STEP_NAMES.index(query["step"])
        self._earlier.clear()

    def _restore(self, content: Any) -> None:
        tabs = restored(content)
        self._open(tabs.shop, OWN_SHOP)
        self._tabs, deck = tabs, tabs.shop.variant.deck
        self._deck = GAME.stock if deck == GAME.stock else deck

    def work(self) -> ShelfWork:
        return stored(self._tabs)

    def address(self) -> Mapping[str, object]:
        deck = self.visit.query.get("deck") if self._example else None
        shown = {"tab": self._settings.tab, "step": STEP_NAMES[self._settings.step]}
        return {"example": self._example or None, "deck": deck, **shown}

    @classmethod
    def as_file(cls, content: Any) -> tuple[str, bytes]:
        return "html", shared_file(restored(content)).encode()

    def to_html(self, path: str | PathLike[str]) -> None:
        """Write the steps and the Sankey diagram as one file that opens offline."""
        write_file(path, shared_file(self._tabs))

    @property
    def shop(self) -> lab.LabShop:
        """The shop on the bench. Set it to show another."""
        return self._tabs.shop

    @shop.setter
    def shop(self, shop: lab.LabShop) -> None:
        if not isinstance(shop, lab.LabShop):
            raise SetupError("The lab takes a shop from lab.shop, lab.example or lab.from_game.")
        self._open(shop, OWN_SHOP)
        self.redraw()

    @property
    def story(self) -> Story | None:
        """How the needs resolve, once every bar has its card."""
        return self._tabs.story

    def go_to(self, step: str) -> None:
        """Show "cards", one of the seven needs, or "result"."""
        self._go_to(STEP_NAMES.index(_one_of("step", step, STEP_NAMES)))
        self.redraw()

    def before_act(self, click: Click) -> None:
        self._clicked = click.panel if click.panel in PANELS else ""

    def draw(self) -> str:
        settings, tabs = self._settings, self._tabs
        self._refusals += bool(self.notice)
        notices = dict.fromkeys(("", *PANELS), "") | {self._clicked: self.notice}
        board = board_names(self.shop, self.story, settings.step)
        try:
            names, figure = getattr(tabs, settings.tab)(settings)
        except PetlabError as error:
            names, figure = {"words": str(error)}, None
        names = {"words": "", "shop": self.shop, "story": self.story, "notice": notices["side"], **names}
        game, seat, round = self._saved or (None, 0, 0)
        return render(
            "pages/need_lab/need_lab.html.j2",
            GAME,
            board=render(
                BOARD, GAME, live=True, shared=False, picked=self._picked, notice=notices["board"], **board
            ),
            side=render(
                "pages/need_lab/side.html.j2",
                GAME,
                refusals=self._refusals,
                tabs=TABS,
                shared=False,
                tab=settings.tab,
                **names,
            ),
            figure=self.figure("side", figure, "cage"),
            home=self.home,
            notice=notices[""],
            refusals=self._refusals,
            can_undo=bool(self._earlier),
            examples={} if self.window.is_inner else lab.EXAMPLES,
            example=self._example,
            words=self._words,
            seats=dict(enumerate(game.names)) if game else {},
            rounds={number: number for number in range(1, game.turn + 1)} if game else {},
            seat=seat,
            round=round,
        )

    def _put_on_bench(self, shop: lab.LabShop, aim: str = "safety", choices: tuple[Move, ...] = ()) -> None:
        tabs = Tabs(shop, aim, choices)  # first, so that a refusal leaves all as it was
        if hasattr(self, "_tabs"):
            self._earlier.append((self._tabs, self._example, self._words))
            if self._example and shop is not self.shop:
                self._words = (
                    f"Your own take on “{lab.EXAMPLES[self._example].title}”. Undo goes back a change."
                )
                self._example = ""
        self._tabs, self._picked = tabs, None

    def _open(self, shop: lab.LabShop, words: str, example: str = "") -> None:
        self._put_on_bench(shop)
        self._example, self._words, self._saved = example, words, None
        tab = lab.EXAMPLES[example].tab if example else "steps" if shop.drawn else "odds"
        step = LAST_STEP if tab == "presets" else 0
        self._settings = TabChoices(tab, step, focus=shop.pets[0][0].number)
        self.begin_work()

    def _open_story(self, story: Story) -> None:
        """Show how it ended, with its keeper's own choices, and what would have saved a lost pet."""
        self._open(story.shop, "The round as it was played. Nothing that you try here changes the game.")
        self._tabs = Tabs(story.shop, choices=story.moves)
        self._settings.tab, self._settings.step = "rescue" if story.lost else "steps", LAST_STEP
        self.begin_work()

    def _open_example(self, name: str) -> None:
        words = lab.EXAMPLES[_one_of("example", name, lab.EXAMPLES)].story
        if self._deck is GAME.stock:
            self._open(lab.example(name), words, name)
            return
        try:
            self._open(lab.example(name, self._deck), f"With your own cards, so it may differ: {words}", name)
        except SetupError:
            pet = next(row.name for row in self._deck if row.back == "pet" and row.count)
            shop = lab.shop({"pet": pet, "size": editing.NEW_PET_SIZE}, imps=1, deck=self._deck)
            self._open(shop, f"Your cards lack some that this example uses. {OWN_SHOP}")

    def _open_game(self, game: Game, seat: int | None, round: int | None) -> None:
        shop = lab.from_game(game, seat, round)
        name = game.names[(game.decision.seat if game.decision else 0) if seat is None else seat]
        self._open(
            shop, f"{name}'s shop in round {round or game.turn}. Nothing that you try here changes the game."
        )

    def _go_to(self, step: int) -> None:
        if self.story is None:
            lab.resolve(self.shop)  # says which bar is open
        self._settings.step, self._settings.tab = step, "steps"

    def act_example(self, click: Click) -> None:
        self._open_example(click.value)

    def act_open(self, click: Click) -> None:
        game = load_quietly(click.file)
        if game.definition.name != GAME.name:
            lab.from_game(game)  # says which game it is
        first = game.decision.seat if game.decision else 0
        for round in range(game.turn, 0, -1):
            for seat in game.variant.turn_orders[first]:
                with suppress(SetupError):
                    self._open_saved(game, seat, round)
                    self.notice = str(game.divergence or "")
                    return
        raise SetupError("No shop in this game has a pet in a cage yet.")

    def act_visit(self, click: Click) -> None:
        if self._saved:
            (game, seat, round), (part, _, value) = self._saved, click.value.partition("=")
            if part == "seat":
                self._open_saved(game, whole(value, "A seat", 0, game.players - 1), round)
            else:
                self._open_saved(game, seat, whole(value, "A round", 1, game.turn))

    def _open_saved(self, game: Game, seat: int, round: int) -> None:
        # A file has no address, so its shop is stored at once. Looking through its shops leaves one piece.
        piece = self.piece if self._saved and self._saved[0] is game and self._tabs is self._visited else None
        self._open_game(game, seat, round)
        self._saved, self._visited = (game, seat, round), self._tabs
        self.begin_work(self.shelf.keep(self.page_name, self.work(), piece))

    def act_share(self, click: Click) -> None:
        self.window.download("need-lab.html", shared_file(self._tabs).encode())

    def act_undo(self, click: Click) -> None:
        if self._earlier:
            (self._tabs, self._example, self._words), self._picked = self._earlier.pop(), None

    def act_tab(self, click: Click) -> None:
        self._settings.tab = _one_of("tab", click.value, TABS)
        if click.value in ("build", "odds"):
            self._settings.step = 0  # both are about the shop before its needs are met

    def act_step(self, click: Click) -> None:
        self._go_to(whole(click.value, "A step", 0, len(STEP_NAMES) - 1))

    def act_choose(self, click: Click) -> None:
        choices = self.story.choices if self.story else []
        number, _, move = click.value.partition(":")
        choice = choices[whole(number, "A choice", 0, len(choices) - 1)]
        made = choice.moves[whole(move, "A move", 0, len(choice.moves) - 1)]
        self._put_on_bench(self.shop, self._tabs.aim, (*[one.made for one in choices[: choice.number]], made))

    def act_forget(self, click: Click) -> None:
        self._put_on_bench(self.shop, self._tabs.aim)

    def act_card(self, click: Click) -> None:
        picked, place = self._picked, click.value
        card = editing.card_at(self.shop, place)
        if not self.shop.drawn:
            self.shop.refuse("draw", "Draw the cards first.")
        if picked and not editing.is_same_owner(picked.place, place):
            self._put_on_bench(editing.moved(self.shop, picked, place))
        elif card:
            self._picked = None if picked and picked.place == place else editing.Picked(place, card)
        elif not picked:
            raise PetlabError("Click a card first, then this bar.")

    def act_draw(self, click: Click) -> None:
        self._put_on_bench(self.shop.draw(secrets.randbits(32)))
        self._settings.step = 0

    def act_fill(self, click: Click) -> None:
        cards = sorted(
            self.shop.cards, key=lambda name: (not self.shop.card(name).colour, secrets.randbits(32))
        )
        self._put_on_bench(self.shop.assign(self.shop.blind(cards)))

    def act_clear(self, click: Click) -> None:
        self._put_on_bench(self.shop.assign([]))
        self._settings.step = 0

    def act_focus(self, click: Click) -> None:
        self._settings.focus = whole(click.value, "A plot", 1, PLOTS)

    def act_map(self, click: Click) -> None:
        dealing, _, result = click.value.partition(":")
        self._settings.mapped = _one_of("dealing", dealing, DEALINGS), _one_of("result", result, RESULTS)

    def act_cage(self, click: Click) -> None:
        strength, _, antimagic = click.value.partition(":")
        plot = self._tabs.pet_in_focus(self._settings)
        self._put_on_bench(self.shop.change_plot(plot, strength=strength, antimagic=antimagic))

    def act_sample(self, click: Click) -> None:
        self._tabs.risk = lab.shop_risk(self.shop, SAMPLES)

    def act_goal(self, click: Click) -> None:
        self._settings.goal = _one_of("goal", click.value, GOALS)

    def act_use(self, click: Click) -> None:
        plans = self._tabs.plans(self._settings)
        self._put_on_bench(plans[whole(click.value, "A plan", 0, len(plans) - 1)].shop, self._settings.goal)
        self._go_to(LAST_STEP)

    def act_rescue(self, click: Click) -> None:
        found = self._tabs.rescues(self._settings)[2]
        story = found[whole(click.value, "A rescue", 0, len(found) - 1)].story
        self._put_on_bench(story.shop, choices=story.moves if story.shop is self.shop else ())
        self._go_to(LAST_STEP)

    def act_preset(self, click: Click) -> None:
        self._put_on_bench(editing.with_part(self.shop, "rules", click.value))

    def act_add(self, click: Click) -> None:
        plot = whole(click.value, "A plot", 1, PLOTS)
        self._put_on_bench(editing.with_new_pet(self.shop, plot))
        self._settings.tab, self._settings.focus, self._settings.step = "build", plot, 0

    def act_set(self, click: Click) -> None:
        part, _, value = click.value.partition("=")
        self._put_on_bench(editing.with_part(self.shop, part, value))

    def act_artifact(self, click: Click) -> None:
        self._put_on_bench(editing.with_artifact(self.shop, click.value))

    def act_swap(self, click: Click) -> None:
        part, _, name = click.value.partition("=")
        heap, _, at = part.partition(".")
        self._put_on_bench(editing.with_card(self.shop, heap, whole(at, "A card", 0, 100 - 1), name))


def _one_of(what: str, word: str, known: Any) -> str:
    if word not in known:
        raise SetupError(unknown(what, word, known))
    return word
