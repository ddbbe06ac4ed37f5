"""The switches of Dungeon Petz."""

from typing import Any, Literal

from pydantic import Field, field_validator

from petlab.engine import Options


class PetzOptions(Options):
    rules: Literal["summary", "published"] = Field(
        default="summary", description="The preset for lost_at and finals: the summary's or the publisher's."
    )
    # "preset" keeps an unset switch apart from a chosen one, so neither it nor `rules` is ever ignored.
    lost_at: Literal["preset", "above_size", "size"] = Field(
        default="preset", description="A pet is lost when its suffering passes its size, or reaches it."
    )
    finals: Literal["preset", "points", "ranked"] = Field(
        default="preset", description="The two finals add their totals, or are ranked like exhibitions."
    )
    dark_alleys: bool = Field(default=True, description="Play with the expansion, one round longer.")
    disease_needs_card: bool = Field(default=True, description="Manure alone never makes a pet ill.")
    neutrals_move_first: bool = Field(default=True, description="Neutral imps move before food is restocked.")
    shelf_life: Literal["3/2", "2/1", "1/1", "2/2", "3/3", "4/3"] = Field(
        default="3/2", description="The rounds that vegetables / meat keep, the round of buying included."
    )
    catch_up_start: bool = Field(
        default=True, description="With four players, whoever trails starts the last round."
    )
    loss_penalty: bool = Field(default=True, description="A lost pet costs 1 VP for every full 10.")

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
