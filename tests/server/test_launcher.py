"""The real server, over HTTP."""

import asyncio
import gzip
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from tornado.websocket import websocket_connect

from tests.server.clients import WEBSOCKET, Client
from tests.servers import PATIENCE, Scratchpad, wait_until, write_notebook

pytestmark = pytest.mark.slow

REPORT = """
import json, sys
from petlab.playtest import visit
print(json.dumps({
    "host": visit.is_host(), "query": visit.query(), "share": visit.share_link("play", seat=1),
    "data": str(visit.data_folder()),
    "python": sys.executable, "opens": [visit.can_open(page) for page in ("home", "results")],
}))
"""


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server as for testers, whose user has a broken kernelspec of their own."""
    folder = tmp_path_factory.mktemp("guarded")
    (folder / "kernels/python3").mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Mine", "language": "python"}
    (folder / "kernels/python3/kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    write_notebook(folder / "notebooks/lessons/one.ipynb", "1")
    flags = "--public-url", "http://petlab.example/games"
    with Scratchpad(folder, *flags, env={"JUPYTER_PATH": str(folder)}) as server:
        server.add(REPORT, name="home", petlab={"guests": True})
        server.add(REPORT, name="results")
        yield server


def test_on_loopback_a_visitor_is_the_host(scratchpad):
    scratchpad.add(REPORT, name="home")
    client = Client(scratchpad)
    page = client.open("?game=caf%C3%A9+%26+co")
    assert page.report["host"] and page.report["query"] == {"game": "café & co"}
    assert page.report["share"] == f"{scratchpad.url}play?seat=1"
    assert "import json" not in page.text and '<html lang="en">' in page.text
    assert client.ask(f"voila/api/shutdown/{page.kernel}", "POST").status == 403  # no xsrf token
    assert client.close(page.kernel) == 204
    assert client.ask("", headers={"Sec-Fetch-Mode": "no-cors"}).status == 404

    script = client.ask(page.config["plotlyUrl"][1:], headers={"Accept-Encoding": "gzip"})
    assert b"plotly.js" in gzip.decompress(script.body)[:200]
    assert "jupyterlab-plotly" not in page.text
    listening = [link for link in psutil.Process(scratchpad.process.pid).net_connections() if not link.raddr]
    assert {link.laddr.ip for link in listening} == {"127.0.0.1"}


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"X-Forwarded-For": "192.0.2.7"}])
def test_an_unknown_name_or_undeclared_proxy_is_refused(scratchpad, headers):
    reply = Client(scratchpad).ask("", headers=headers)
    assert reply.status == 403 and "--public-url" in reply.text


@pytest.mark.parametrize(
    ("error", "shown"), [("ValueError", "Something went wrong"), ("SetupError", "no &lt;b&gt;such game")]
)
def test_only_petlabs_own_errors_reach_the_page(scratchpad, error, shown):
    code = f"from petlab.engine.errors import SetupError\nraise {error}('no <b>such game')"
    scratchpad.add(code, name="failing")
    client = Client(scratchpad)
    page = client.open("failing")
    assert shown in page.text and error not in page.text
    assert ("such game" in page.text) == (error == "SetupError")
    assert ("ValueError: no <b>such" if error == "ValueError" else "refused: no <b>such") in scratchpad.log
    client.close(page.kernel)


@pytest.mark.parametrize("path", ["", "?token=wrong", "?token=", "results", "absent"])
def test_nobody_gets_in_without_a_key(guarded, path):
    reply = Client(guarded).ask(path)
    assert reply.status == 403 and "invitation" in reply.text


def test_what_each_key_opens(guarded):
    guest, rival, host = Client(guarded), Client(guarded), Client(guarded)
    token = guarded.keys["guest"]
    page = guest.open(f"?token={token}&seat=2")
    assert page.report == {
        "host": False,
        "query": {"seat": "2"},
        "share": f"http://petlab.example/games/play?seat=1&token={token}",
        "data": str(guarded.data.resolve()),
        "python": sys.executable,
        "opens": [True, False],
    }
    assert [guest.ask(path).status for path in ("results", "lessons/one", "absent")] == [403, 403, 404]
    assert guest.ask("?seat=" + "1" * 9000).status == 414

    assets = page.config["fullStaticUrl"].removeprefix("/games/")
    assert guest.ask(f"{assets}/voila.js").status == 200
    for path in (
        *("api/kernels", "api/contents", "voila/tree", "voila/files/data/keys.json", "home.ipynb"),
        *("voila/render/results.ipynb", "lessons/..%2F..%2Fdashboards%2Fresults"),
        *(f"{assets}/../static/voila.js", f"{assets}/%2e%2e/static/voila.js"),
    ):
        assert guest.ask(path).status == 404, path

    second = rival.open(f"?token={token}")
    status, channels = f"api/kernels/{page.kernel}", f"api/kernels/{page.kernel}/channels?session_id=1"
    assert [rival.ask(status).status, rival.close(page.kernel)] == [404, 404]
    assert guest.ask(status, "DELETE", {"X-XSRFToken": guest.cookies["_xsrf"].value}).status == 405
    assert Client(guarded).ask(status).status == 403
    assert Client(guarded).ask(channels, headers=WEBSOCKET).status == 403
    assert rival.ask(channels, headers=WEBSOCKET).status == 403
    assert guest.ask(channels, headers=WEBSOCKET | {"Origin": "http://other.example"}).status == 403
    assert guest.ask(channels, headers=WEBSOCKET | {"Origin": "http://petlab.example"}).status == 101

    entry = host.ask(f"results?token={guarded.keys['host']}&table=3")
    assert entry.headers["Location"] == "/games/results?table=3"
    results = host.open(f"results?token={token}")  # trying a tester's link does not demote the host
    assert results.report["host"] and guarded.keys["host"] not in results.text
    assert [guest.close(page.kernel), rival.close(second.kernel), host.close(results.kernel)] == [204] * 3


def test_the_cap_holds_for_a_crowd_and_abandoned_kernels_free_their_places(start_server, tmp_path):
    prose = {"cell_type": "markdown", "metadata": {}, "source": "# Dice"}
    write_notebook(tmp_path / "notebooks/lessons/one.ipynb", prose)
    flags = "--pages", tmp_path, "--lessons", "--max-kernels", 1, "--grace", 2
    server = start_server(*flags, guarded=True)
    link = f"lessons/one?token={server.keys['guest']}"
    with ThreadPoolExecutor() as crowd:
        replies = sorted(crowd.map(lambda _: Client(server).ask(link), range(4)), key=lambda one: one.status)
    assert [reply.status for reply in replies] == [200, 503, 503, 503]
    assert ">Dice<" in replies[0].text and "The server is full" in replies[1].text
    wait_until(lambda: not server.kernels(), "the abandoned kernel to end")

    Client(server).open(link)
    host = Client(server)
    host.ask(f"lessons/one?token={server.keys['host']}")
    page = host.open("lessons/one")  # the host has a place beyond the cap
    kernels, statuses = server.kernels(), host.keep_asking(f"api/kernels/{page.kernel}")
    assert next(statuses) == 200
    server.process.terminate()
    assert set(statuses) <= {200}, "A page that hears of its kernel's end reloads, and finds no server."
    server.process.wait(PATIENCE)
    assert kernels and not psutil.wait_procs(kernels, timeout=PATIENCE)[1]
    assert "Traceback" not in server.log
    assert os.name != "posix" or server.process.returncode == 0


def test_a_visitor_cannot_run_code(scratchpad, tmp_path):
    client, proof = Client(scratchpad), tmp_path / "ran"
    kernel = client.open(scratchpad.add("pass").removeprefix(scratchpad.url)).kernel
    code = f"open({str(proof)!r}, 'w').close()"
    requests = {
        "execute_request": {"code": code, "silent": False},
        "inspect_request": {"code": code, "cursor_pos": 4, "detail_level": 1},
        "complete_request": {"code": "open('/", "cursor_pos": 7},
        "kernel_info_request": {},  # answered after the others would have been
    }

    async def answers():
        socket = await websocket_connect(f"ws{scratchpad.url[4:]}api/kernels/{kernel}/channels?session_id=s")
        for kind, content in requests.items():
            header = {"msg_id": kind, "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
            message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
            await socket.write_message(json.dumps(message | {"channel": "shell"}))
        answered = []
        while "kernel_info_request" not in answered:
            reply = json.loads(await asyncio.wait_for(socket.read_message(), PATIENCE))
            answered += [reply["parent_header"]["msg_id"]] if reply["channel"] == "shell" else []
        socket.close()
        return answered

    assert asyncio.run(answers()) == ["kernel_info_request"]
    assert not proof.exists()
    client.close(kernel)
