"""Several simulations played side by side on the same deals, as a comparison and a ladder are."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from petlab.analysis.plans import Plan, Played
from petlab.analysis.provenance import capital, set_up_words, stamp_of
from petlab.analysis.simulation import Simulation
from petlab.analysis.studies import Crash, Side, Study


class MatchedStudy(Study):
    """`variants` holds each side's own simulation. A deal is played by every side before the next."""

    side: ClassVar[str] = "variant"  # what a side is called

    def __init__(self, plans: Mapping[str, Plan], games: int, base: str) -> None:
        super().__init__(plans[base], games)
        self.variants = {label: Simulation(plan, games) for label, plan in plans.items()}

    @property
    def plans(self) -> list[Plan]:
        return [variant.plan for variant in self.variants.values()]

    @property
    def played(self) -> int:
        return self.played_each

    @property
    def played_each(self) -> int:
        return min(variant.played for variant in self.variants.values())

    @property
    def wanted_each(self) -> int:
        return self.wanted

    @property
    def errors(self) -> list[Crash]:
        return [
            Crash(seed, f"{error} ({self.side} {label})")
            for label, variant in self.variants.items()
            for seed, error in variant.errors
        ]

    @property
    def about(self) -> dict[str, Any]:
        return {label: variant.about for label, variant in self.variants.items()}

    def deals_left(self) -> range:
        return self._deals_between(self.played_each, self.wanted_each)

    def task(self) -> Callable[[int], list[Played]]:
        return partial(_play_each, self.plans, self.wanted_each)

    def take(self, played: list[Played]) -> None:
        done = self.played_each
        for variant, its_own in zip(self.variants.values(), played, strict=True):
            variant.wanted = self.wanted_each
            if variant.played == done:  # one is ahead only if Ctrl-C fell inside this loop
                variant.take(its_own)

    def records(self, stamped: bool = False) -> Generator[dict[str, Any], None, None]:
        for label, variant in self.variants.items():
            stamp = stamp_of(variant.plan) if stamped else {"bots": variant.plan.labels}
            for record in variant.records():
                yield {self.side: label} | record | stamp | record

    def side_words(self, label: str) -> str:
        return f"{self.side} {label}"

    def sides(self) -> dict[str, Side]:
        return {
            self.side_words(label): Side(self.played_each, games.replay)
            for label, games in self.variants.items()
        }

    def never_used(self) -> list[str]:
        return sorted({name for variant in self.variants.values() for name in variant.never_used()})

    def made_by(self) -> list[str]:
        count = self._count_words(self.played_each, self.wanted_each)
        sides = [
            f"{capital(self.side_words(label))}: {set_up_words(variant.plan)}"
            for label, variant in self.variants.items()
        ]
        return [self._source_words(f"{count} of each {self.side}, on the same deals,"), *sides]


def _play_each(plans: Sequence[Plan], games: int, deal: int) -> list[Played]:
    return [plan.play_deal(deal, games) for plan in plans]
