"""A real server that has preheated for a class: who gets which page, and which kernel."""

import asyncio
import re
from urllib.parse import quote

import pytest

from petlab.course import copies
from petlab.playtest import shipped
from petlab.playtest.store import Store
from petlab.playtest.store.classrooms import Classrooms, LessonState
from petlab.server.voila_app import MAX_MESSAGE
from petlab.widgets.rehearsal import rehearse
from tests.benchmarks.load import Student
from tests.server.clients import WEBSOCKET, Client
from tests.servers import Server, free_port, wait_until

pytestmark = pytest.mark.slow

FOR_GUESTS = {"home", "class", "table"}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    port = free_port()
    flags = "--public-url", f"http://127.0.0.1:{port}", "--preheat", 2
    with (
        Server(*flags, data=tmp_path_factory.mktemp("school"), port=port) as server,
        Store(server.data) as store,
    ):
        server.rooms = Classrooms(store)
        server.room = server.rooms.make("Period 3", server.keys["guest"])
        yield server


def kernel_ids(server):
    return {re.search(r"kernel-([\w-]{36})", kernel.cmdline()[-1])[1] for kernel in server.kernels()}


def reach(client, kernel):
    """What asking after a kernel, connecting to it and ending it come to."""
    path = f"api/kernels/{kernel}"
    return [
        client.ask(path).status,
        client.ask(f"{path}/channels?session_id=1", headers=WEBSOCKET).status,
        client.close(kernel),
    ]


def test_no_token_or_code_of_a_class_opens_a_page_of_the_hosts(school):
    student = school.rooms.enrol(school.room.id, "Hen")
    school.rooms.store.rows("UPDATE students SET token = ?", school.keys["guest"])
    pages = shipped.pages(shipped.root()).keys()
    assert {"classroom", "projector", "host", *FOR_GUESTS} < pages
    for page in pages:
        for query in ("", "code=222-222-222", f"class={school.room.id}"):
            reply = Client(school).ask(f"{page}?{query}")
            assert reply.status == 403 and "You need an invitation" in reply.text, page
    for page in pages - FOR_GUESTS:
        for query in (f"token={school.keys['guest']}", f"code={school.room.code}", f"code={student.code}"):
            reply = Client(school).ask(f"{page}?{query}")
            assert reply.status == 403 and "You need an invitation" not in reply.text, page
    school.rooms.remove(student.id)
    assert "You need an invitation" in Client(school).ask(f"class?code={student.code}").text
    assert not school.kernels()


def test_a_preheated_kernel_has_one_visitor_and_runs_no_code_of_theirs(school, tmp_path):
    school.rooms.set_lesson(school.room.id, 1, LessonState(is_open=True))
    wait_until(lambda: "Pages preheated: 2." in school.log, "preheating")
    warm, proof = kernel_ids(school), tmp_path / "ran"
    code = f"open({str(proof)!r}, 'w').close()"
    for role in ("guest", "host"):
        client = Client(school)
        client.ask(f"classroom?token={school.keys[role]}")
        client.cookies["_xsrf"] = "ab" * 16
        assert [reach(client, kernel) for kernel in warm] == [[404, 403, 404]] * 2

    async def take_the_lesson():
        fox, owl = (Student(school, school.room.code, 1) for _ in range(2))
        owl.link += "&PETLAB_ROLE=host&note=" + quote(f"'}}); {code} #\n{code}")
        await asyncio.gather(fox.arrive("Fox"), owl.arrive("Owl"))
        assert {fox.kernel, owl.kernel} == warm
        assert "<bdi>Fox<" in fox.html and "<bdi>Owl<" in owl.html and "<bdi>Fox<" not in owl.html
        owners = [row[0] for row in school.rooms.store.rows("SELECT DISTINCT owner FROM devices")]
        assert [owner[:6] for owner in owners] == ["guest-"] * 2

        rival = Client(school)
        rival.cookies = owl.cookies
        assert reach(rival, fox.kernel) == [404, 403, 404]
        owl.send("execute_request", {"code": code, "silent": False})
        owl.send("kernel_info_request", {})
        await owl.until(lambda: owl.answered)
        assert owl.answered == ["kernel_info_request"] and not proof.exists()

        # A message past the limit costs its sender the connection, and a classmate nothing.
        owl.click("open", region=["lesson", "hand_in-"], value="x" * MAX_MESSAGE)
        await owl.until(lambda: not owl.is_connected)
        fox.click("enter", region=["lesson", fox.box.place], fields={"text": "Still here"})
        await fox.until(lambda: fox.saved == "Still here")
        await asyncio.gather(fox.leave(), owl.leave())

    asyncio.run(take_the_lesson())
    wait_until(lambda: (now := kernel_ids(school)) and not now & warm, "used kernels to end, and a new one")


def test_preheating_leaves_nothing_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    rehearse(copies.sources(), ["petopolis", "a game that is gone"])
    assert not list(tmp_path.iterdir())
