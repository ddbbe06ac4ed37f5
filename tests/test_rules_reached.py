"""Every rule has a test that passes, and a rule that play can cite is really cited in one of its tests."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from petlab.games import find_game, game_names
from tests.citations import citations
from tests.remake import ROOT
from tests.variety import random_game

pytestmark = pytest.mark.slow


def cited_in_random_play(definition):
    with citations() as cited:
        for seed in range(20):
            rng = Random(seed)
            game = random_game(definition, rng)
            while decision := game.decision:
                list(decision.refused() if decision.refused else ())
                game.play(rng.choice([*decision.moves, *game.side_moves]))
    return cited


@pytest.mark.parametrize("name", game_names())
def test_every_rule_is_reached_by_a_test_of_its_own(name, tmp_path):
    report = tmp_path / "citations.jsonl"
    command = [sys.executable, "-m", "pytest", "-p", "tests.citations", "-m", "rule", f"tests/games/{name}"]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"PETLAB_CITATIONS": str(report)}, check=True)
    tests = [json.loads(line) for line in report.read_text("utf-8").splitlines()]
    marked, reached = ({rule for test in tests for rule in test[part]} for part in ("marked", "reached"))

    definition = find_game(name)
    ids = {rule.id for rule in definition.rules}
    assert len(ids) == len(definition.rules)
    assert ids - marked == set()
    assert marked - set(definition.rulebook) == set()
    citable = ids & cited_in_random_play(definition)
    assert len(citable) > len(ids) / 2
    assert citable - reached == set()
