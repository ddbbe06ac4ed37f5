"""The shop on the bench, as the shelf of work holds it. docs/formats.md describes the format."""

from typing import Any, Literal

from pydantic import BaseModel

from petlab.engine import Deck
from petlab.engine.variant import Variant
from petlab.engine.words import listed
from petlab.games.petz import GAME, lab
from petlab.games.petz.lab.shops import Assignment
from petlab.games.petz.position import ShopPosition
from petlab.pages.need_lab.tabs import Tabs
from petlab.playtest.work import ShelfWork


class StoredShop(BaseModel, extra="forbid"):
    format: Literal[1] = 1
    players: int
    options: dict[str, Any]
    position: ShopPosition
    drawn: tuple[str, ...]
    assigned: Assignment
    exhibition: str
    customer: str
    discards: tuple[str, ...]
    piles: dict[str, int] | None
    aim: str
    choices: tuple[str, ...]  # those that overrule the keeper
    cards: dict[str, list[dict[str, Any]]]


_AS_IN_A_SHOP = ("position", "drawn", "assigned", "exhibition", "customer", "discards", "piles")


def stored(tabs: Tabs) -> ShelfWork:
    shop, variant = tabs.shop, tabs.shop.variant
    content = StoredShop(
        players=variant.players,
        options=variant.options.model_dump(mode="json"),
        aim=tabs.aim,
        choices=tuple(map(str, tabs.choices)),
        cards=variant.deck.to_rows(),
        **{part: getattr(shop, part) for part in _AS_IN_A_SHOP},
    )
    summary = f"{tabs.story!r}." if tabs.story else "Some bars have no card yet."
    return ShelfWork(content.model_dump(mode="json"), GAME.name, title_of(shop), summary)


def restored(content: Any) -> Tabs:
    kept = StoredShop.model_validate(content)
    variant = Variant(GAME, kept.players, kept.options, Deck.from_rows(GAME.name, GAME.sheets, kept.cards))
    shop = lab.LabShop(variant, **{part: getattr(kept, part) for part in _AS_IN_A_SHOP})
    return Tabs(shop.checked(), kept.aim, kept.choices)


def title_of(shop: lab.LabShop) -> str:
    return f"Shop with {listed(pet.name for _, pet in shop.pets)}"
