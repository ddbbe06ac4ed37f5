"""What a preheated kernel does before it has a visitor: it draws a class's pages once, for nobody."""

from collections.abc import Iterable
from contextlib import closing, suppress
from tempfile import TemporaryDirectory

from petlab import new_game
from petlab.engine.errors import PetlabError
from petlab.pages.classroom.student import StudentPage
from petlab.pages.table.join import JoinPage
from petlab.pages.window import Click, Window
from petlab.playtest.store import Store
from petlab.playtest.store.classrooms import Classrooms, LessonState
from petlab.playtest.visit import Visit
from petlab.widgets import door, student  # noqa: F401  what the two dashboards import


def rehearse(lessons: Iterable[int], games: Iterable[str]) -> None:
    """Imports and compiled templates, most of a page's start, stay. The host's store is never opened."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, Store(folder) as store:
        store.skip_syncing()
        for lesson in lessons:
            _take_lesson(store, lesson)
        for game in games:
            with suppress(PetlabError):  # a class link may outlive a game of the host's own
                _take_seat(store, game)


def _take_lesson(store: Store, lesson: int) -> None:
    rooms = Classrooms(store)
    room = rooms.make(f"Lesson {lesson}")
    rooms.set_lesson(room.id, lesson, LessonState(is_open=True))
    with closing(StudentPage(_window("class", code=room.code), store)) as page:
        page.handle(Click(act="join", fields={"name": "Nobody"}))
        page.handle(Click(act="lesson", value=str(lesson)))


def _take_seat(store: Store, name: str) -> None:
    game = new_game(name)
    link = store.open_class(game, [None] * game.players)
    with closing(JoinPage(_window("table", key=link.key), store=store)) as page:
        page.handle(Click(act="join", fields={"name": "Nobody"}))


def _window(page: str, **query: str) -> Window:
    return Window(Visit(query, page, is_host=False))
