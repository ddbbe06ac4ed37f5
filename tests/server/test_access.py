import os

import pytest

from petlab.engine.errors import PetlabError
from petlab.playtest import shipped, visit
from petlab.server import launcher
from petlab.server.access import answers_to, load_keys
from petlab.server.settings import Settings


def settings(**flags):
    return Settings(port=8866, max_kernels=40, **flags)


def test_keys_are_separate_private_and_kept(tmp_path):
    keys = load_keys(tmp_path / "new")
    assert keys == load_keys(tmp_path / "new") != load_keys(tmp_path / "other")
    assert [keys.role_of(key) for key in (keys.host, keys.guest, "", "é")] == ["host", "guest", None, None]
    if os.name == "posix":
        assert (tmp_path / "new/keys.json").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("text", ["", "[]", '{"host": "", "guest": "a"}', '{"host": 1, "guest": 2}'])
def test_damaged_keys_are_refused_and_left_alone(tmp_path, text):
    (tmp_path / "keys.json").write_text(text, encoding="utf-8")
    with pytest.raises(PetlabError, match="damaged"):
        load_keys(tmp_path)
    assert (tmp_path / "keys.json").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("name", "flags", "answered"),
    [
        ("localhost", {}, True),
        ("[::1]", {}, True),
        ("192.0.2.7", {}, False),
        ("127.0.0.1.example.org", {}, False),
        ("192.0.2.7", {"network": True}, True),
        ("example.org", {"network": True}, False),
        ("example.org", {"public_url": "https://Example.org:8443/games"}, True),
        ("example.com", {"public_url": "https://example.org"}, False),
    ],
)
def test_host_names(name, flags, answered):
    assert answers_to(name, settings(**flags)) is answered


@pytest.mark.parametrize(
    ("public", "base"), [("https://example.org:443/games", ""), ("https://EXAMPLE.org", "games")]
)
def test_public_and_base_url_agree(public, base):
    given = settings(public_url=public, base_url=base)
    assert (given.public_url, given.base_url, given.guarded) == (
        "https://example.org/games/",
        "/games/",
        True,
    )


def test_network_says_who_can_come(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "network_addresses", lambda: ["192.0.2.7"])
    keys, given = load_keys(tmp_path), settings(network=True)
    words = launcher.welcome(given, keys)
    assert given.guarded and not settings().guarded
    assert "Anyone on a network with this computer" in words
    assert f"http://192.0.2.7:8866/?token={keys.guest}" in words
    assert f"http://127.0.0.1:8866/?token={keys.host}" in words


@pytest.mark.parametrize(
    ("variable", "here", "links"),
    [
        ("PETLAB_PAGE", "play", "./ play?game=a%26b lessons/one"),
        ("PETLAB_PAGE", "lessons/two", "../ ../play?game=a%26b ../lessons/one"),
        (
            "SCRIPT_NAME",
            "/user/x/voila/render/dashboards/play.ipynb",
            "home.ipynb play.ipynb?game=a%26b ../notebooks/lessons/one.ipynb",
        ),
        (
            "SCRIPT_NAME",
            "/voila/render/notebooks/lessons/two.ipynb",
            "../../dashboards/home.ipynb ../../dashboards/play.ipynb?game=a%26b one.ipynb",
        ),
    ],
)
def test_links_between_pages(monkeypatch, variable, here, links):
    monkeypatch.setenv(variable, here)
    made = [visit.link("home"), visit.link("play", game="a&b", seed=None), visit.link("lessons/one")]
    assert made == links.split()


def test_a_served_visitor_is_a_guest_unless_the_server_says_otherwise(monkeypatch):
    assert visit.is_host()
    monkeypatch.setenv("PETLAB_PAGE", "play")
    assert not visit.is_host()


def test_shipped_files_are_found_in_a_clone_and_in_a_wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "__file__", str(tmp_path / "petlab/playtest/shipped.py"))
    assert shipped.root() == tmp_path
    (tmp_path / "petlab/_shipped").mkdir(parents=True)
    assert shipped.notebooks() == tmp_path / "petlab/_shipped/notebooks"


def test_windows_gets_no_more_pages_than_it_has_sockets_for(capsys):
    assert [launcher.pages_allowed(*asked) for asked in [(60, "linux"), (30, "win32")]] == [60, 30]
    assert not capsys.readouterr().out
    pages_and_the_hosts = launcher.pages_allowed(60, "win32") + 2
    assert 30 < pages_and_the_hosts < 512 / 12
    assert "not 60" in capsys.readouterr().out
