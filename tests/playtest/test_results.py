"""Feedback goes in, and comes out as DataFrames and files."""

import csv
import io
import zipfile

import pytest

import petlab
from petlab.playtest import feedback
from petlab.playtest.results import export, load_playtests
from tests.tables import move, open_table, play_to_the_end

FORMULA = '=HYPERLINK("x")'


@pytest.fixture
def played(store):
    shared = open_table(store, seed=987654321987, turn_cap=3)
    shared.arrive(0, "@Red")
    for seconds in (2.0, 10.0):
        move(shared, "collect stones", seconds=seconds)
    feedback.flag(shared, 0, "bug", FORMULA)
    for seat, rule in [(0, "cost"), (0, "egg-asleep"), (1, "egg-asleep"), (1, "egg-asleep")]:
        feedback.count_refusal(shared, seat, rule, "-1")
    play_to_the_end(shared)
    feedback.answer_survey(shared, 0, {"fun": 1})
    feedback.answer_survey(shared, 0, {"fun": 5, "length": 3}, "\t+1")
    feedback.answer_survey(shared, 1, {"fun": 2})
    return shared


def test_an_empty_store_gives_empty_frames(store):
    playtests = load_playtests(store.path.parent)
    assert all(frame.empty and "table_id" in frame for frame in playtests)
    assert playtests.peoples_games.empty and playtests.thinking().empty and playtests.stumbles().empty
    assert playtests.ratings().answers.sum() == 0


def test_the_frames_say_what_happened(store, played):
    playtests = load_playtests(store)
    (table,) = playtests.peoples_games.itertuples()
    assert (table.turns, table.reason, table.winners) == (3, "turn cap", ())
    assert playtests.answers.seconds.tolist()[:2] == [2, 10]
    assert playtests.thinking().loc["action", ["decisions", "median"]].tolist() == [3, 2]  # of 2, 10 and 1
    assert playtests.stumbles()[["times", "players"]].to_dict("index") == {
        "egg-asleep": {"times": 3, "players": 2},
        "cost": {"times": 1, "players": 1},
    }
    assert playtests.ratings().loc["fun"].tolist() == [2, 3.5]
    assert playtests.flags[["name", "step", "note"]].to_numpy().tolist() == [["@Red", 2, FORMULA]]


def test_bots_scenarios_and_unfinished_games_are_not_peoples_results(store):
    bots = open_table(store, ["heuristic"] * 2, mythicals_to_win=1)
    play_to_the_end(bots)
    play_to_the_end(open_table(store, game=petlab.scenario("petopolis", hands=[[], []], turn_cap=2)))
    move(open_table(store, one_screen=True))
    playtests = load_playtests(store)
    assert playtests.tables.finished.tolist() == [True, True, False]
    assert playtests.peoples_games.empty
    assert playtests.seats.won.tolist()[:2] == [seat in bots.game.outcome.winners for seat in (0, 1)]
    assert load_playtests(store, solo=False).tables.table_id.tolist() == [1, 2]
    assert set(load_playtests(store, variant=bots.table.variant).answers.table_id) == {1}


def test_the_export_holds_no_formula_and_its_games_open(store, played):
    with zipfile.ZipFile(io.BytesIO(export(store))) as archive:
        texts = [
            archive.read(name).decode("utf-8-sig") for name in archive.namelist() if name.endswith(".csv")
        ]
        assert petlab.load(archive.read("games/table-1.json")).steps == played.game.steps
    cells = {cell for text in texts for row in csv.reader(io.StringIO(text)) for cell in row}
    assert len(texts) == 6
    assert {f"'{FORMULA}", "'@Red", "'+1", "'-1"} <= cells
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert not cells & {str(played.game.seed), played.table.watch_key, played.table.seats[0].key}


def test_deleting_a_table_deletes_its_feedback_and_no_other(store, played):
    other = open_table(store)
    feedback.flag(other, 1, "great")
    store.delete_table(played.id)
    names = [
        row[0] for row in store.rows("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%table_id%'")
    ]
    assert {row[0] for name in names for row in store.rows(f"SELECT table_id FROM {name}")} == {other.id}
    with pytest.raises(petlab.PetlabError, match="deleted"):
        feedback.flag(played, 0, "bored")


def test_feedback_has_limits(store, monkeypatch):
    shared = open_table(store)
    monkeypatch.setattr(feedback, "MAX_FLAGS", 1)
    monkeypatch.setattr(feedback, "MAX_REFUSALS", 1)
    refused = {
        "too long": lambda: feedback.flag(shared, 0, "bug", "x" * 501),
        "Unknown flag": lambda: feedback.flag(shared, 0, "angry"),
        "when the game is over": lambda: feedback.answer_survey(shared, 0, {"fun": 3}),
        "from 1 to 5": lambda: feedback.answer_survey(shared, 0, {"fun": 6}),
        "Unknown question": lambda: feedback.answer_survey(shared, 0, {"at": 1}),
        "at least one": lambda: feedback.answer_survey(shared, 0, {}),
    }
    for why, attempt in refused.items():
        with pytest.raises(petlab.PetlabError, match=why):
            attempt()
    feedback.flag(shared, 0, "bug", "half \ud83d\0")
    with pytest.raises(petlab.PetlabError, match="full"):
        feedback.flag(shared, 0, "bug")
    for _ in range(2):
        feedback.count_refusal(shared, 0, "cost", "use Owl")
    playtests = load_playtests(store)
    assert (playtests.flags.note.tolist(), len(playtests.refusals)) == (["half ?"], 1)
