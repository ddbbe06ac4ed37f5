"""What a whole class predicted, played and sampled, with no names in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from petlab.analysis.estimates import Estimate, wilson
from petlab.course.work import Entries, Sample


class Pool(NamedTuple):
    hits: int
    trials: int

    @property
    def estimate(self) -> Estimate:
        return wilson(self.hits / max(self.trials, 1), self.trials)


def predictions(room: Sequence[Entries], name: str, guesses: Sequence[str]) -> dict[str, int]:
    given = Counter(entries.guesses.get(name) for entries in room)
    return {guess: given[guess] for guess in guesses}


def pooled_samples(room: Sequence[Entries], name: str) -> list[Pool]:
    return _running(sample for entries in room for sample in entries.samples.get(name, ()))


def pooled_games(room: Sequence[Entries], name: str, start: str) -> list[Pool]:
    """A hit is a game in which the position's goal was reached."""
    games = (game for entries in room for game in entries.games.get(name, ()) if game.start == start)
    return _running(Sample(game.won, 1, game.at) for game in games)


def _running(samples: Iterable[Sample]) -> list[Pool]:
    """The pool after each sample, in the order in which they came.

    >>> _running([Sample(1, 10, at=2), Sample(3, 10, at=1)])
    [Pool(hits=3, trials=10), Pool(hits=4, trials=20)]
    """
    pools = [Pool(0, 0)]
    for hits, trials, _ in sorted(samples, key=lambda sample: sample.at):
        if hits <= trials > 0:
            pools.append(Pool(pools[-1].hits + hits, pools[-1].trials + trials))
    return pools[1:]
