"""Arguments as people give them: numpy's numbers work, and a wrong kind of thing gets petlab's own error."""

from dataclasses import replace

import numpy as np
import pytest

import petlab
from petlab.games.petz import lab, resolve_pet
from tests.engine.toys import AUCTION


def snake():
    return petlab.scenario("petopolis", "snake")


def shop():
    return lab.example("doomed")


WITH_A_NUMBER = {
    "chain": lambda two: list(petlab.reaction_graph(snake(), chain=two).edges),
    "cap": lambda two: len(petlab.outcome_graph(snake(), cap=two + 9)),
    "at": lambda two: snake().at(two).events,
    "pace": lambda two: petlab.Table(snake(), pace=two).pace,
    "seed": lambda two: lab.shop_risk(shop(), two, two),
    "top": lambda two: len(lab.best_assignments(shop(), top=two)),
    "tolerance": lambda two: str(
        petlab.compare("mewmew", {"hand_size": 5}, games=4, seed=1, tolerance={"turns": two})
    ),
}


@pytest.mark.parametrize("call", WITH_A_NUMBER.values(), ids=WITH_A_NUMBER)
def test_a_numpy_number_does_what_a_plain_one_does(call):
    assert call(np.int64(2)) == call(2)


def test_a_numpy_reaction_time_is_saved(tmp_path):
    game = petlab.scenario("mewmew", "hero-move")
    game.play("slap", seat=2, note=np.int64(300))
    game.save(tmp_path / "game.json")
    assert petlab.load(tmp_path / "game.json").steps[-1][1].note == 300


MISTAKES = [
    (lambda: petlab.play_out("petopolis"), "from new_game"),
    (lambda: snake().save(None), "by its path"),
    (lambda: petlab.load(3), "by its path"),
    (lambda: petlab.simulate("mewmew", games=1).to_csv(3), "by its path"),
    (lambda: snake().at("first"), "from 0 to 2"),
    (lambda: snake().at(99), "from 0 to 2"),
    (lambda: petlab.new_game("petopolis", hand_size=True), "takes a number"),
    (lambda: resolve_pet(["hunger"], size=3, suffering=4), "lost already"),
    (lambda: shop().assign(3), "a list of card names"),
    (lambda: lab.sankey(shop()), "lab.resolve"),
    (lambda: lab.odds_figure(shop()), "lab.odds"),
    (lambda: lab.heat_figure(shop()), "lab.heat_map"),
    *[
        (lambda tool=tool: getattr(lab, tool)("doomed"), "lab.example")
        for tool in (
            "odds",
            "heat_map",
            "shop_risk",
            "resolve",
            "rescues",
            "best_assignments",
            "compare_presets",
        )
    ],
]


@pytest.mark.parametrize(("call", "advice"), MISTAKES)
def test_a_mistake_gets_advice(call, advice):
    with pytest.raises(petlab.PetlabError, match=advice):
        call()


def test_a_path_may_start_at_home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    snake().save("~/game.json")
    assert (tmp_path / "game.json").exists()
    assert petlab.load("~/game.json").steps == snake().steps


def test_a_save_opens_with_the_definition_that_is_given_and_no_other(tmp_path):
    namesake, path = replace(AUCTION, name="mewmew"), tmp_path / "game.json"
    petlab.new_game(namesake).save(path)
    assert petlab.load(path, namesake).definition is namesake
    with pytest.raises(petlab.SaveError, match="a game of 'mewmew', not of 'auction'"):
        petlab.load(path, AUCTION)
