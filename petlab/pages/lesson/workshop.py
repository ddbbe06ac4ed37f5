"""The card workshop, as it stands on a lesson's bench."""

from petlab.pages.workshop.page import WorkshopPage


class BenchWorkshop(WorkshopPage):
    def _links(self) -> list[tuple[str, str, str]]:
        return [("#bench", "Up to the next step", "⬆️")]
