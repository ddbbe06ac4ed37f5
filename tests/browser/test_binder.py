"""The pages as Binder opens them: through JupyterLab's Voila extension, under a base URL.

Set PETLAB_BINDER_BIN to the `bin` folder of an environment made from binder/requirements.txt to try that one.
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser import pages
from tests.browser.test_lessons import predict
from tests.servers import free_port, wait_until

POST_BUILD = Path(__file__).parents[2] / "binder" / "postBuild"
BASE = "/user/someone-petlab/"


@pytest.fixture
def binder(tmp_path):
    """The address of a JupyterLab that postBuild has prepared, and its token."""
    if os.name != "posix":
        pytest.skip("postBuild is a shell script.")
    programs = os.environ.get("PETLAB_BINDER_BIN") or str(Path(sys.executable).parent)
    home, port, token = tmp_path / "home", free_port(), secrets.token_hex(16)
    home.mkdir()
    env = os.environ | {"PATH": programs + os.pathsep + os.environ["PATH"], "JUPYTER_TOKEN": token}
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        env[name] = str(tmp_path / name.lower())
    subprocess.run(["bash", POST_BUILD], cwd=home, env=env, check=True)
    command = [shutil.which("jupyter-lab", path=programs), "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    process = subprocess.Popen(
        [*command, f"--port={port}", f"--ServerApp.base_url={BASE}"], cwd=home, env=env
    )
    url = f"http://127.0.0.1:{port}{BASE}"

    def answers():
        assert process.poll() is None, "JupyterLab stopped."
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"{url}api"):
            return True

    try:
        wait_until(answers, "JupyterLab to start")
        yield url, token
    finally:
        process.terminate()
        process.wait(60)


def test_the_pages_link_to_each_other_under_jupyterlab(browser, binder):
    (url, token), faults = binder, []
    page = pages.watched_page(browser, faults)
    home = f"{url}voila/render/pages/dashboards/home.ipynb"
    page.goto(f"{home}?token={token}")
    page.get_by_role("link", name="Play MewMew Woof").click()
    expect(page).to_have_url(f"{url}voila/render/pages/dashboards/play.ipynb?game=mewmew")
    expect(page.locator(".petlab h1").first).to_contain_text("MewMew Woof")

    page.goto(home)
    page.get_by_role("link", name="Rules as a system").last.click()
    predict(page, "rulings")
    expect(page.locator(".petlab-plot .gtitle")).to_be_visible()
    shown = page.locator("body").inner_text()
    assert "Your answer" in shown and "open_lesson" not in shown and "Common mistakes" not in shown
    page.get_by_role("link", name="All lessons").click()
    expect(page).to_have_url(home)
    expect(page.get_by_role("link", name="Play MewMew Woof")).to_be_visible()
    pages.leave(page)
    # Stock Voila's own page asks a CDN for icon fonts and MathJax. The pages work without them.
    assert [fault for fault in faults if not re.search("another host.*(fontawesome|mathjax)", fault)] == []
