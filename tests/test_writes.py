"""Every file that petlab writes goes through `write_file`, whole or not at all."""

import ast
import os
import re
import stat
from pathlib import Path

import pytest

import petlab
from petlab.cli.lab import write_missing
from petlab.engine.files import MAX_UPLOAD, write_file
from petlab.pages.window import Window
from petlab.pages.workshop.page import WorkshopPage
from petlab.playtest.shelf import shelve
from petlab.server.access import load_keys
from petlab.sheets.writing import write_files
from tests.visits import click, fill_disk

PACKAGE = Path(petlab.__file__).parent
WRITERS = re.compile(
    r".*\.(write_text|write_bytes|write_html|write_image|touch)|shutil\.(copy\w*|move)"
    r"|os\.(open|fdopen|replace|rename)|(json|pickle|np|numpy|nbformat)\.(dump|save\w*|write)"
)


def writes(source):
    """The calls that write a file by themselves."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name, given = ast.unparse(call.func), [*call.args, *(word.value for word in call.keywords)]
            texts = [
                one.value for one in given if isinstance(one, ast.Constant) and isinstance(one.value, str)
            ]
            to_write = any(re.fullmatch(r"[wxa][bt+]*|r[bt]?\+b?", text) for text in texts)
            if WRITERS.fullmatch(name) or (name.rpartition(".")[2] == "open" and to_write):
                yield name


def test_no_other_code_writes_a_file():
    assert len(list(writes("a.write_text(t); open(p, 'w'); p.open(mode='xb'); p.open('rb')"))) == 3
    writers = {path for path in PACKAGE.rglob("*.py") if any(writes(path.read_text("utf-8")))}
    assert writers == {PACKAGE / "engine" / "files.py"}


WRITES = {
    "game": lambda old: petlab.new_game("shapeshift").save(old),
    "CSV": lambda old: petlab.simulate("shapeshift", games=1).to_csv(old),
    "report": lambda old: petlab.simulate("shapeshift", games=1).to_html(old),
    "sheet": lambda old: write_files({old: b"new"}, overwrite=True),
    "deck": lambda old: shelve(petlab.load_deck("shapeshift")),
    "keys": lambda old: load_keys(old.parent),
    "notebook": lambda old: write_missing({"tour.ipynb": b"{}"}, old.parent),
}


@pytest.mark.parametrize("kind", WRITES)
def test_a_full_disk_is_said_and_leaves_only_the_old_file(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    (old := tmp_path / "old").write_bytes(b"old")
    fill_disk(monkeypatch)
    with pytest.raises(petlab.PetlabError, match="No space left"):
        WRITES[kind](old)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == {old: b"old"}


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(tmp_path):
    write_file(real := tmp_path / "real", "old", private=True)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, "néw")
    assert (link.is_symlink(), real.read_bytes()) == (True, "néw".encode())
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_page_refuses_an_upload_past_the_limit():
    shop = WorkshopPage(Window(), "petopolis")
    assert "the limit is 10 MB" in click(shop, "upload", "cards.csv", bytes(MAX_UPLOAD + 1))
