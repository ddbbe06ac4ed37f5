"""Named scenarios, and positions that cannot be."""

import pytest

import petlab
from tests.games.petz.tables import events, keeper, pet, shop, table


def played(name, **options):
    return petlab.scenario("petz", name, played=True, **options)


def test_named_scenarios_end_as_their_stories_say():
    assert events(played("dirty-cage"), "lost")[0].rule == "lost-suffering"
    assert shop(played("catch-or-not")).hospital == 2
    assert shop(played("farmer-troll")).reputation == 15
    assert not events(played("one-too-many"), "lost")
    assert events(played("one-too-many", rules="published"), "lost")
    assert all(plot.pet for plot in shop(played("full-house")).plots)


@pytest.mark.parametrize(
    ("own", "more", "words"),
    [
        (keeper(pet("Uni", "green poop", "purple magic")), {}, "takes yellow and purple"),
        (keeper(pet("Uni", "yellow play")), {}, "takes yellow and purple"),
        (keeper(pet("Uni", "yellow play", "purple magic")), {"phase": "needs"}, "cannot have cards yet"),
        (keeper({"pet": "Uni", "suffering": 3}), {}, "lost already"),
        (keeper({"pet": "Uni", "mutations": 2}), {}, "lost already"),
        (keeper({"pet": "Uni", "size": 8}), {}, "size"),
        (keeper({"pet": "Uni"}, {"pet": "Uni"}), {}, "more copies of Uni"),
        (keeper({"pet": "Unii"}), {}, "Did you mean 'Uni'"),
        (keeper({"pet": "Paddock"}), {}, "Paddock is no pet"),
        (keeper({"suffering": 1}), {}, "no pet"),
        (keeper({"pet": "Uni", "accessories": ["Scarf"] * 3}), {}, "too many accessories"),
        (keeper({"pet": "Skelly"}), {"dark_alleys": False}, "Skelly"),
        (keeper({"pet": "Uni"}, hand=["yellow play"]), {"phase": "assign"}, "short of purple"),
        (keeper(*[{}] * 5), {}, "at most 4"),
        ({"imps": 12, "hospital": 1}, {}, "12 imps"),
        ({"potions": 6}, {}, "5 potions"),
        ({"boxed": 1}, {}, "does not fit"),
        ({"meat": [1, 1, 1]}, {}, "2 chambers"),
        ({"bought": ["Paddock"]}, {}, "placed by now"),
        ({"bodyguard": True}, {"dark_alleys": False}, "Bodyguard"),
        ({}, {"exhibition": "Arena"}, "Round 1 has no exhibition"),
        ({}, {"round": 2, "customers": ["Warlock"]}, "customers"),
        ({}, {"round": 7, "players": 4}, "6 rounds"),
    ],
)
def test_an_impossible_position_is_refused(own, more, words):
    with pytest.raises(petlab.SetupError, match=words):
        table(own, **more)
