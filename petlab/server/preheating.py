"""Keep kernels warm while a class is expected, so that thirty pages need not start at once.

Voila's own pools are a fixed size for each notebook, refill while the crowd is still arriving, and learn of
their visitor through a route that needs no key. So the server keeps one pool itself.
"""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import psutil

from petlab.playtest.database import FILE, StoreError
from petlab.playtest.store import Store
from petlab.playtest.store.classrooms import Classrooms
from petlab.server.kernels import Kernels
from petlab.server.settings import Settings

LOOK_EVERY = 2.0  # seconds
FOR_LATECOMERS = 2  # warm kernels that are kept once the class is in, for them and for reloads
MEMORY_TO_LEAVE = 10**9  # bytes

log = logging.getLogger("petlab.server")


class Expected(NamedTuple):
    """The lessons that teachers have opened, and the games that have a class link."""

    lessons: tuple[int, ...] = ()
    games: tuple[str, ...] = ()

    def kernels_wanted(self, class_size: int, open_pages: Counter[str]) -> int:
        """
        >>> lesson = Expected(lessons=(1,))
        >>> [lesson.kernels_wanted(30, Counter({"class": here})) for here in (0, 20, 45)]
        [30, 10, 2]
        """
        pages = [page for page, what in (("class", self.lessons), ("table", self.games)) if what]
        to_come = [max(class_size - open_pages[page], min(class_size, FOR_LATECOMERS)) for page in pages]
        return max(to_come, default=0)


class Preheater:
    def __init__(self, kernels: Kernels, settings: Settings) -> None:
        self._kernels, self._settings = kernels, settings
        self._store: Store | None = None
        self._announced: Expected | None = None

    async def run(self) -> None:
        """One kernel at a time, which leaves a core to those who are here already."""
        try:
            while True:
                if not await self._step():
                    await asyncio.sleep(LOOK_EVERY)
        except Exception:
            log.exception("Preheating has stopped, so each page starts when its visitor comes.")
        finally:
            if self._store:
                self._store.close()

    async def _step(self) -> bool:
        """Bring the pool one kernel nearer to what is wanted. False if there is nothing to do just now."""
        kernels, settings = self._kernels, self._settings
        if kernels.is_starting_a_page or (expected := self._expected()) is None:
            return False
        wanted = expected.kernels_wanted(settings.preheat, Counter(kernels.pages.values()))
        wanted = max(0, min(wanted, settings.max_kernels - len(kernels.owners)))
        code = (
            f"from petlab.widgets.rehearsal import rehearse\nrehearse({expected.lessons}, {expected.games})"
        )

        unwanted = [one for one in list(kernels.warm) if not await kernels.is_running(one)]
        if unwanted := unwanted or list(kernels.warm)[wanted:]:
            await kernels.drop_warm(unwanted[0])
        elif outdated := [one for one, ran in kernels.warm.items() if ran != code]:
            await kernels.warm_up(code, outdated[0])
        elif len(kernels.warm) < wanted and psutil.virtual_memory().available > MEMORY_TO_LEAVE:
            await kernels.warm_up(code)
        else:
            if wanted and expected != self._announced:
                short = f" Memory is too short for {wanted}." if len(kernels.warm) < wanted else ""
                print(f"Ready for a class. Pages preheated: {len(kernels.warm)}.{short}", flush=True)
            self._announced = expected
            return False
        return True

    def _expected(self) -> Expected | None:
        """None while the store cannot be read."""
        with suppress(StoreError):
            if self._store is None and (self._settings.data / FILE).exists():
                self._store = Store(self._settings.data)
            if self._store:
                return Expected(Classrooms(self._store).open_lessons(), tuple(self._store.class_games()))
        return None
