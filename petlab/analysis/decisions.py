"""What a designer decided, with the evidence as it stood."""

import time
from typing import TYPE_CHECKING

from pydantic import BaseModel

from petlab.engine.errors import PetlabError, expect

if TYPE_CHECKING:
    from petlab.analysis.studies import Study

MAX_DECISION = 1000


class DesignDecision(BaseModel, frozen=True):
    """The answer is copied in, as a result may be played on afterwards, or deleted."""

    text: str
    when: float  # seconds since 1970
    question: str
    answer: str
    evidence: str  # such as "400 games"


def decision_on(study: "Study", text: str) -> DesignDecision:
    expect(text, str, "your decision in words")
    text = " ".join(text.encode("utf-8", "replace").decode().split())
    if not text:
        raise PetlabError("Write what you decided first.")
    if len(text) > MAX_DECISION:
        raise PetlabError(f"A decision may be {MAX_DECISION:,} characters long at most.")
    evidence = f"{study.played:,} {study.unit}{'s' * (study.played != 1)}"
    return DesignDecision(
        text=text, when=time.time(), question=study.question(), answer=study.headline(), evidence=evidence
    )
