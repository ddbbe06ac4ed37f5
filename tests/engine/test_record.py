import json

import pytest

import petlab
from petlab.engine import record
from petlab.engine.typed import read_position, write_position
from petlab.games import find_game, game_names


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    petlab.scenario("petopolis", "snake-duel", played=True, names=["Rød", "<b>&"]).save(path)
    return path


def edited(path, change):
    data = json.loads(path.read_text("utf-8"))
    change(data)
    path.write_text(json.dumps(data), "utf-8")
    return path


def test_a_save_holds_its_cards_and_every_option(tmp_path):
    deck = petlab.load_deck("petopolis").changed("Snake", count=9)
    game = petlab.play_out(petlab.new_game("petopolis", seed=3, deck=deck, turn_cap=9))
    game.save(tmp_path / "game.json")
    loaded = petlab.load(tmp_path / "game.json")
    assert (loaded.variant.deck, loaded.events, loaded.divergence) == (deck, game.events, None)
    assert json.loads((tmp_path / "game.json").read_text("utf-8"))["options"]["hand_size"] == 5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_notepad_still_opens(saved, encoding):
    saved.write_bytes(saved.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert petlab.load(saved).names == ("Rød", "<b>&")


@pytest.mark.parametrize(
    ("change", "steps", "why"),
    [
        (lambda data: data["transcript"][5].update(text="It rained."), 3, "It said 'It rained.'"),
        (lambda data: data["moves"][3].update(move="trash A's Yeti"), 3, "next move is refused"),
        (lambda data: data["moves"].pop(), 7, "nothing follows"),
    ],
)
def test_a_save_that_replays_differently_opens_whole_and_says_where(saved, change, steps, why):
    stored = json.loads(edited(saved, change).read_text("utf-8"))
    with pytest.warns(UserWarning, match=why):
        game = petlab.load(saved)
    assert len(game.steps) == steps
    assert [event.text for event in game.divergence.transcript] == [
        event["text"] for event in stored["transcript"]
    ]
    assert "they part here" in game._repr_html_()
    game.save(saved)
    assert json.loads(saved.read_text("utf-8")) == stored


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda data: data.update(format=99), "newer petlab"),
        (lambda data: data.update(format=0), "format"),
        (lambda data: data.update(game="os.system"), "Unknown game"),
        (lambda data: data.pop("seed"), "'seed' is missing"),
        (lambda data: data.update(players=99), "2 to 7"),
        (lambda data: data["options"].update(hand_size="many"), "hand_size"),
        (lambda data: data["cards"]["cards"][0].update(count=10**9), "count"),
        (lambda data: data["moves"][0].update(seat=5), "impossible seat"),
        (lambda data: data.update(names=["\ud800", "B"]), "damaged"),
    ],
)
def test_a_damaged_save_names_the_cause(saved, change, complaint):
    with pytest.raises(petlab.SaveError, match=complaint):
        petlab.load(edited(saved, change))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "empty"),
        (b'{"petlab": "sa', "not valid JSON"),
        (b"[]", "not a saved game"),
        (b"[" * 10**5, "JSON"),
    ],
    ids=range(4),
)
def test_other_files_are_refused(content, complaint):
    with pytest.raises(petlab.SaveError, match=complaint):
        petlab.load(content)


def test_oversized_and_missing_files_are_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(record.MAX_BYTES + 1)
    with pytest.raises(petlab.SaveError, match="too large"):
        petlab.load(tmp_path / "huge.json")
    with pytest.raises(petlab.SaveError, match="Cannot read"):
        petlab.load(tmp_path / "missing.json")


def test_a_failed_save_says_so_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    for path in (tmp_path / "taken", tmp_path / "no" / "game.json"):
        with pytest.raises(petlab.SaveError, match="cannot be written"):
            petlab.new_game("petopolis").save(path)
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


@pytest.mark.parametrize("name", game_names())
def test_every_named_position_can_be_typed(name):
    definition = find_game(name)
    for scenario in definition.scenarios:
        position = definition.position(**scenario.position)
        assert definition.position(**read_position(definition.position, write_position(position))) == position


def test_a_typed_position_reads_loosely_and_fails_clearly():
    model = find_game("petopolis").position
    typed = read_position(model, "\ufeff Pets = snake , Owl|\r\n\n# note\nstones: 1 | 2")
    assert model(**typed) == model(pets=[["snake", "Owl"], []], stones=[1, 2])
    for text, complaint in (("pet: Owl", "Line 1: .*'pets'"), ("\nOwl", "Line 2"), ("top: [", "JSON")):
        with pytest.raises(petlab.SetupError, match=complaint):
            read_position(model, text)
