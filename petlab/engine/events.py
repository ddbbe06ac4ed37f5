"""Events: what happened, what caused it, and the rule that allowed it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from petlab.engine.words import Wording


class Event(NamedTuple):
    """One thing that happened, secrets included. A seat gets a `SeenEvent` instead."""

    id: int
    cause: int | None
    kind: str
    seat: int | None
    rule: str
    template: str
    fields: dict[str, Any]
    wording: Wording
    seen_by: int
    cover: str | None

    @property
    def text(self) -> str:
        return self.wording.say(self.template, {"seat": self.seat, **self.fields})

    @property
    def data(self) -> dict[str, Any]:
        """The event's fields, with the cards that its text mentions by name."""
        return self.fields | self.wording.named(self.template, {"seat": self.seat, **self.fields})

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Event {self.id} {self.kind}: {self.text}>"


class SeenEvent(NamedTuple):
    """An event as one seat saw it. Ids count only the events seen, so that no gap gives one away."""

    id: int
    cause: int | None
    kind: str
    seat: int | None
    rule: str
    text: str
    data: dict[str, Any]


class Silence(NamedTuple):
    """Why a card did not answer an event. It is `notable` if someone may well have expected it to.

    One that is `woken` could have answered, and stands only if no later event says what became of it.
    """

    card: str
    rule: str
    why: str
    notable: bool
    seat: int | None = None  # whose card it is
    woken: bool = False


class ObservedLog(list[Event]):
    """A log that tells of each event as it is emitted."""

    def __init__(self, on_event: Callable[[Event], None], earlier: Iterable[Event] = ()) -> None:
        super().__init__(earlier)
        self.on_event = on_event

    def append(self, event: Event) -> None:
        super().append(event)
        self.on_event(event)


class SeatLog:
    """The log as one seat saw it. It words each event once."""

    def __init__(self, mask: int) -> None:
        self._mask = mask
        self._seen: list[SeenEvent] = []
        self._stands_for: list[int | None] = []  # by real id: its id here, or its nearest seen cause's
        self._counts = [0]  # by length of the log: how many events were seen

    def account(self, log: Sequence[Event], length: int) -> tuple[SeenEvent, ...]:
        """What was seen of the first `length` events."""
        count = self.count(log, length)
        return tuple(self._seen[:count])

    def count(self, log: Sequence[Event], length: int) -> int:
        """How many of the first `length` events were seen."""
        for event in log[len(self._stands_for) : length]:
            cause = None if event.cause is None else self._stands_for[event.cause]
            template = event.template if event.seen_by & self._mask else event.cover
            if template is None:
                self._stands_for.append(cause)
            else:
                number, fields = len(self._seen), {"seat": event.seat, **event.fields}
                text, data = event.wording.say(template, fields), event.wording.named(template, fields)
                if also := event.fields.get("also"):
                    data["also"] = tuple(
                        seen for other in also if (seen := self._stands_for[other]) is not None
                    )
                self._seen.append(SeenEvent(number, cause, event.kind, event.seat, event.rule, text, data))
                self._stands_for.append(number)
            self._counts.append(len(self._seen))
        return self._counts[length]
