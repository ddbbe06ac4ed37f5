"""What every page relies on: redraws that disturb nothing, regions, and never looking alive when dead."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SLOW_START, visit

# Draws whatever HTML a click's value holds, or else shows the click.
PUPPET = """
import ipywidgets
from petlab.pages.window import Drawing
from petlab.widgets.screen import Screen

def answer(click):
    if click.act == "draw":
        screen.show_drawing(Drawing(click.value, figures={"bars": BARS}))
    else:
        said.value = click.model_dump_json(include={"act", "value", "fields", "region", "panel"})

BARS = {"data": [{"type": "bar", "y": [3], "customdata": [["Owl", 2]]}]}
screen, remote, said = Screen(answer), Screen(answer), ipywidgets.Label()
remote.show_drawing(Drawing('<button id="remote" data-act="draw">Draw</button>'))
ipywidgets.VBox([remote, said, screen])
"""
COUNTER = """
from petlab.pages.window import Drawing
from petlab.widgets.screen import Screen

def add(click=None):
    counts.append(1)
    screen.show_drawing(Drawing(f'<button data-act="add">Count {len(counts)}</button>'))

counts, screen = [], Screen(add)
add()
screen
"""
# Each widget's script takes longer to load than anywidget waits.
SLOW_SCRIPTS = """
window.Blob = class extends Blob {
  constructor(parts, options) {
    const slow = options?.type === "text/javascript";
    super(slow ? ["await new Promise((done) => setTimeout(done, 2500));", ...parts] : parts, options);
  }
};
"""


@pytest.fixture
def draw(scratchpad, page):
    visit(page, scratchpad.add(PUPPET))
    count = iter(range(100))

    def show(html):
        mark = f"drawn-{next(count)}"
        send = "(button, html) => { button.dataset.value = html; button.click() }"
        page.locator("#remote").evaluate(send, f'{html}<hr id="{mark}">')
        page.wait_for_selector(f"#{mark}", state="attached")

    return show


def test_a_redraw_keeps_typing_focus_scrolling_and_open_details(draw, page):
    notice = '<div class="panel">Careful!</div>\n'
    log = '<div class="log" style="height: 40px; overflow: auto"><p style="height: 400px">Log</p></div>\n'
    more = "<details><summary>More</summary>Hidden</details>\n"
    form = '<div class="panel"><input name="who" value="{}"></div>\n'.format
    draw(log + more + form(""))
    page.get_by_text("More").click()
    page.locator(".log").evaluate("log => log.scrollTop = 100")
    field = page.locator("[name=who]")
    field.press_sequentially("Al")

    for html in (notice + log + notice + more + form(""), log + more + form("") + notice):
        draw(html)
        expect(field).to_be_focused()
        expect(field).to_have_value("Al")
        expect(page.get_by_text("Hidden")).to_be_visible()
        assert page.locator(".log").evaluate("log => log.scrollTop") == 100
    draw(form("") + log + more)
    page.keyboard.type("ex")
    expect(field).to_have_value("Alex")
    draw(form("Python's"))
    expect(field).to_have_value("Python's")


def test_keyed_elements_keep_who_they_are_in_any_order(draw, page):
    def hand(names):
        draw(" ".join(f'<b data-key="{name}">{name}</b>' for name in names))
        return page.locator(".petlab b").evaluate_all("cards => cards.map(card => card.was ?? '+').join('')")

    hand("abcda")
    page.locator(".petlab b").evaluate_all("cards => cards.forEach(card => card.was = card.textContent)")
    assert hand("bcda") == "bcda"
    assert hand("daecb") == "da+cb"
    assert "".join(page.locator(".petlab b").all_inner_texts()) == "daecb"


def test_a_click_names_its_regions_and_carries_only_their_fields(draw, page):
    html = """<input name="top" value="1"><button data-act="top" data-value="">Top</button>
        <div data-region="outer"><input name="middle" value="2">
          <div data-region="inner" data-panel="side"><input name="deep" value="3">
            <div data-figure="bars" data-point="pick"></div></div></div>"""
    draw(html)
    said = page.locator(".widget-label").first
    page.get_by_text("Top").click()
    expect(said).to_contain_text('"act":"top"')
    told = {"act": "top", "value": "", "fields": {"top": "1"}, "region": [], "panel": ""}
    assert json.loads(said.inner_text()) == told

    bar = page.locator(".bars .point").element_handle()
    draw(f"<p>Something new</p>{html}")
    bar.click(force=True)  # the same element: the figure was left alone
    expect(said).to_contain_text('"act":"pick"')
    told = {"act": "pick", "value": '["Owl",2]', "fields": {"deep": "3"}, "panel": "side"}
    assert json.loads(said.inner_text()) == told | {"region": ["outer", "inner"]}


def test_a_lesson_that_starts_slowly_answers_in_every_part(server, page):
    complaints = []
    page.on("pageerror", lambda error: SLOW_START in error.message and complaints.append(error))
    page.add_init_script(SLOW_SCRIPTS)
    visit(page, f"{server.url}lessons/1-rules-as-a-system")
    visit_config = page.evaluate("document.getElementById('jupyter-config-data').textContent")
    page.locator("[name^=guess-]").first.check()
    page.locator("[data-act=predict]").first.click()
    expect(page.locator(".petlab-plot .gtitle")).to_be_visible()
    table = page.locator(".pl-table").first
    before = table.inner_text()
    table.locator("[data-move]").first.click()
    expect(table).not_to_have_text(before, use_inner_text=True)
    assert complaints
    assert page.evaluate("document.getElementById('jupyter-config-data').textContent") == visit_config


def test_a_kernel_that_is_slow_to_answer_still_gives_a_live_page(scratchpad, page):
    # Voila waits 4 s for the widgets' state, and then asks another way.
    dawdle = """
import time
from ipywidgets import Widget
answer = Widget._handle_control_comm_msg
Widget._handle_control_comm_msg = lambda message: (time.sleep(4.5), answer(message))
"""
    button = visit(page, scratchpad.add(COUNTER, dawdle)).locator(".petlab button")
    button.click()
    expect(button).to_have_text("Count 2")


def test_in_jupyterlab_a_slow_start_loses_nothing_and_a_lost_kernel_shows(lab, page):
    page.add_init_script(SLOW_SCRIPTS)
    lab(COUNTER, "add()")  # the second cell draws while the script is still loading
    button = page.locator(".petlab button")
    expect(button).to_have_text("Count 2")
    button.click()
    expect(button).to_have_text("Count 3")

    page.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }")
    expect(button).to_have_css("pointer-events", "none")
    assert "lost its kernel" in page.locator(".petlab").evaluate("e=>getComputedStyle(e,':before').content")
