"""The switches of Dungeon Petz."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from petlab.engine import Options
from petlab.engine.options import Worded

_RULES = Worded({"summary": "the summary's", "published": "the publisher's"})
_LOST = Worded({"preset": "as the rules say", "above_size": "past its size", "size": "at its size"})
_FINALS = Worded({"preset": "as the rules say", "points": "totals are added", "ranked": "ranked"})


class PetzOptions(Options):
    rules: Annotated[Literal["summary", "published"], _RULES] = Field(
        default="summary",
        description="The publisher's rules lose a suffering pet sooner, and rank the finals.",
    )
    # "preset" keeps an unset switch apart from a chosen one, so neither it nor `rules` is ever ignored.
    lost_at: Annotated[Literal["preset", "above_size", "size"], _LOST] = Field(
        default="preset",
        title="A pet is lost",
        description="A pet is lost when its suffering passes its size, or reaches it.",
    )
    finals: Annotated[Literal["preset", "points", "ranked"], _FINALS] = Field(
        default="preset", description="The two finals add their totals, or are ranked like exhibitions."
    )
    dark_alleys: bool = Field(
        default=True, title="Dark Alleys", description="Play with the expansion, one round longer."
    )
    disease_needs_card: bool = Field(
        default=True, title="Disease needs a card", description="Manure alone never makes a pet ill."
    )
    neutrals_move_first: bool = Field(
        default=True,
        title="Neutral imps move first",
        description="Neutral imps move before food is restocked.",
    )
    shelf_life: Literal["3/2", "2/1", "1/1", "2/2", "3/3", "4/3"] = Field(
        default="3/2", description="The rounds that vegetables / meat keep, the round of buying included."
    )
    catch_up_start: bool = Field(
        default=True,
        title="Last place starts",
        description="With four players, whoever trails starts the last round.",
    )
    loss_penalty: bool = Field(
        default=True, title="Lost pets cost VP", description="A lost pet costs 1 VP for every full 10."
    )

    @field_validator("shelf_life", mode="before")
    @classmethod
    def _from_numbers(cls, rounds: Any) -> Any:
        if type(rounds) is int:
            rounds = rounds, rounds
        return "/".join(map(str, rounds[:3])) if isinstance(rounds, tuple | list) else rounds

    @property
    def loses_at_size(self) -> bool:
        return self.rules == "published" if self.lost_at == "preset" else self.lost_at == "size"

    @property
    def ranks_finals(self) -> bool:
        return self.rules == "published" if self.finals == "preset" else self.finals == "ranked"

    def rounds(self, players: int) -> int:
        return (5 if players == 4 else 6) + self.dark_alleys

    @property
    def immigrants(self) -> int:
        """The imps of each player that wait to immigrate, one for each of the first rounds."""
        return 5 if self.dark_alleys else 4
