"""The need lab's speed, in CPU seconds: `python -m tests.benchmarks.need_lab [SHOPS]`.

Exits with 1 if one pet's odds take 1 s, or the best assignment of four size-7 pets takes 2 s.
"""

import sys
from statistics import median
from time import process_time

from petlab.games.petz import lab
from tests.games.petz.lab.oracles import cost_of, names, random_shop

GOALS = ("safety", "exhibition", "customer")
HAND = ["green hunger", "red anger", "yellow play", "purple magic"]


def timed(work, *arguments):
    start = process_time()
    return work(*arguments), process_time() - start


def report(what, seconds, target):
    verdict = "met" if max(seconds) < target else "MISSED"
    print(f"{what}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s; {target} s {verdict}")
    return max(seconds) < target


def main(shops=12):
    grown = [{"pet": name, "size": 7, "manure": 1} for name in names("pet")]
    plain = [timed(lab.odds, lab.shop(pet, hand=HAND, imps=2, meat=2, vegetables=1))[1] for pet in grown]
    laden = []
    for seed in range(shops):
        shop = random_shop(seed, pets=1, sizes=(7,), aids=2, supplies=3).change(potions=2)
        shop = shop.change_plot(shop.find()[0].number, accessories=["Scarf", "Top Hat"])
        laden.append(timed(lab.odds, shop)[1])
    tuned = {"cage": "Experimental Cage", "addon": "Jukebox"}
    settable = [lab.shop(pet | tuned, hand=HAND, imps=2, meat=1, potions=1) for pet in grown[::4]]
    settable = [timed(lab.odds, shop)[1] for shop in settable]
    best, matched = [], 0
    for seed in range(shops):
        shop, goal = random_shop(seed, pets=4, sizes=(7,), aids=seed % 4, supplies=5), GOALS[seed % 3]
        plans, seconds = timed(lab.best_assignments, shop, goal)
        best.append(seconds)
        found, longer = cost_of(plans[0]), cost_of(lab.best_assignments(shop, goal, effort=4)[0])
        matched += found <= longer
        if found > longer:
            print(f"  shop {seed}, {goal}: (lost, -score, harm) {found}; {longer} with 4 times the effort")
    met = [
        report("Odds, each stock pet at size 7", plain, 1),
        report("Odds, size 7 with 2 accessories, 2 potions and 2 artifacts", laden, 1),
        report("Odds, size 7 in the Experimental Cage with the Jukebox", settable, 1),
        report("Best 3 assignments, four size-7 pets with 0 to 3 artifacts", best, 2),
    ]
    print(f"Four times the effort found nothing better in {matched} of {shops} shops.")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
