"""Random shops, and slow answers that come from playing the whole game instead of from the lab."""

from collections import Counter
from itertools import combinations, product
from random import Random

import petlab
from petlab.games.petz import GAME, lab, scoring
from petlab.games.petz.state import entry_of

AIDS = ["Imp Armor", "Long-Handled Shovel", "Employee of the Month", "Magic Box", "Canned Food", "Lollipop"]


def names(kind):
    return [row.name for row in GAME.stock if row.back == kind]


def random_shop(seed, pets=2, sizes=(2, 3, 4), aids=0, supplies=2):
    """A shop with its cards drawn, but not given."""
    chance = Random(seed)
    plots = [{} for _ in range(4)]
    tiles = [chance.sample(names(kind), pets) for kind in ("pet", "cage", "addon")]
    for index, pet, cage, addon in zip(chance.sample(range(4), pets), *tiles, strict=True):
        size = chance.choice(sizes)
        plots[index] = {"pet": pet, "size": size, "cage": cage, "addon": chance.choice(["", addon])}
        plots[index] |= {"manure": chance.choice([0, 0, 1, 2]), "mutations": chance.choice([0, 0, 0, 1])}
        plots[index]["suffering"] = chance.choice([0, 0, 1, size - 1])
    return lab.shop(
        *plots,
        **{supply: chance.randint(0, supplies) for supply in ("imps", "meat", "vegetables")},
        hand=[chance.choice(names(colour)[:4]) for colour in ("green", "red", "yellow", "purple")],
        potions=chance.choice([0, 0, 1]),
        artifacts=chance.sample(AIDS, aids),
        rules=chance.choice(["summary", "published"]),
        exhibition=chance.choice(names("exhibition")),
        customer=chance.choice(names("customer")),
    ).draw(seed)


def as_game(shop):
    """The shop as seat 0 of a real game, about to be evaluated. Seat 1's decision stops it afterwards."""
    mine = shop.position.model_dump() | {"hand": list(shop.hand)}
    for plot, cards in zip(mine["plots"], shop.assigned, strict=True):
        plot["assigned"] = list(cards)
    used = Counter([*shop.cards, *[pet.name for _, pet in shop.pets]])
    pet = next(name for name in ("Wormie", "Stegobully", "Trollie", "Fluffy", "Bubl") if not used[name])
    cards = ["spare green hunger" if bar == "green" else SPARES[bar] for bar in GAME.stock[pet].colours(2)]
    other = {"plots": [{"pet": pet, "assigned": cards}], "vegetables": 2, "hand": []}
    options = shop.variant.options.model_dump()
    return petlab.scenario(
        "petz", shops=[mine, other], phase="evaluation", round=2, exhibition=shop.exhibition, **options
    )


SPARES = {"red": "spare red anger", "yellow": "spare yellow play"}


def endings(game):
    """The game after every way in which seat 0 can answer its evaluation."""
    if game.decision.seat != 0:
        yield game
        return
    for move in game.decision.moves[: 1 if game.decision.kind == "discard" else None]:
        branch = game.copy()
        branch.play(move)
        yield from endings(branch)


def cost(shop, end, score):
    """(pets lost, score negated, harm), with the weights that the manual gives."""
    pets = [pet for _, pet in end.occupied()]
    potions = sum(cards.count("Potion") for cards in shop.assigned)
    harm = sum(8 * pet.mutations + 4 * pet.suffering for pet in pets) + 3 * end.hospital + potions
    return len(shop.pets) - len(pets), -score, harm + 2 * sum(plot.manure for plot in end.plots)


def cost_of(story):
    return cost(story.shop, story.steps[-1].shop, story.score)


def brute_cost(shop, goal="safety"):
    def score(game):
        end = game.state.shops[0]
        if goal == "exhibition":
            entries = [entry_of(plot, pet) for plot, pet in end.occupied()]
            elsewhere = sum(plot.manure for plot in end.plots if not plot.pet)
            return scoring.exhibition_score(GAME.stock[shop.exhibition], entries, elsewhere)
        sellable = [entry_of(plot, pet) for plot, pet in end.occupied() if pet.size >= 4]
        return max(
            [0, *[scoring.match(GAME.stock[shop.customer], one) for one in sellable if goal == "customer"]]
        )

    return min(cost(shop, game.state.shops[0], score(game)) for game in endings(as_game(shop)))


def every_assignment(shop):
    picks = [set(combinations(sorted(shop.cards), len(pet.slots()))) for _, pet in shop.pets]
    for at, (_, pet) in enumerate(shop.pets):
        picks[at] = [pick for pick in sorted(picks[at]) if fits(pick, pet.slots())]
    for hands in product(*picks):
        if not Counter(card for hand in hands for card in hand) - Counter(shop.cards):
            given = {plot.index: hand for (plot, _), hand in zip(shop.pets, hands, strict=True)}
            yield shop.assign([given.get(index, ()) for index in range(4)])


def fits(cards, bars):
    return not Counter(name.split()[0] for name in cards if name != "Potion") - Counter(bars)
