"""Notes which rules are cited while code runs: by an event, a question, a refusal or a silence.

As a pytest plugin, it writes each passing test's rules, marked and reached, to the file in PETLAB_CITATIONS.
"""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from petlab import IllegalMove
from petlab.engine import Refusal, State
from petlab.engine.events import Silence

# In each of these the rule is given by name, or is the third argument, counting `self`.
CITERS = [
    (State, "emit"),
    (State, "ask"),
    (IllegalMove, "__init__"),
    (Refusal, "__new__"),
    (Silence, "__new__"),
]


@contextmanager
def citations():
    cited = set()

    def noting(citer):
        def cite(*arguments, **keywords):
            cited.update([keywords["rule"]] if "rule" in keywords else arguments[2:3])
            return citer(*arguments, **keywords)

        return cite

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in CITERS:
            patch.setattr(owner, name, noting(getattr(owner, name)))
        yield cited


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with citations() as cited:
        yield
    marked = {rule for mark in item.iter_markers("rule") for rule in mark.args}
    with Path(os.environ["PETLAB_CITATIONS"]).open("a", encoding="utf-8") as report:
        print(json.dumps({"marked": list(marked), "reached": list(marked & cited)}), file=report)
