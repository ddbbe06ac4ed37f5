"""Pages with no widget around them."""

from markupsafe import escape

from petlab.engine.errors import PetlabError
from petlab.pages.page import FAULT, Page
from petlab.pages.window import Click, Window
from petlab.playtest.visit import Visit


class Counter(Page):
    def __init__(self, window):
        super().__init__(window)
        self.count = 0
        self.redraw()

    def draw(self):
        return f"{self.count} {escape(self.notice)} {self.figure('bars', {'data': [self.count]})}"

    def act_add(self, click):
        self.count += 1

    def act_refuse(self, click):
        raise PetlabError(click.value)

    def act_crash(self, click):
        raise KeyError("a secret")


class Frame(Page):
    def __init__(self, window):
        super().__init__(window)
        self.counter, self.is_open = self.open_inner("counter", Counter), True
        self.redraw()

    def draw(self):
        return f"{escape(self.notice)}[{self.region('counter') if self.is_open else ''}]"

    act_refuse = Counter.act_refuse


def test_an_inner_page_gets_its_own_clicks_and_sends_its_own_figures():
    frame = Frame(Window())
    frame.handle(Click(act="add", region=("counter",)))
    assert frame.html.startswith('[<div data-region="counter">1 ')
    assert 'data-figure="counter/bars"' in frame.html
    assert frame.window.drawing.figures == {"counter/bars": {"data": [1]}}


def test_a_page_that_is_not_shown_sends_nothing_and_takes_no_click():
    frame = Frame(Window())
    with frame.changing():
        frame.is_open = False
    frame.handle(Click(act="add", region=("counter",)))
    frame.handle(Click(act="refuse", value="<!--region counter-->"))
    assert (frame.counter.count, frame.window.drawing.figures) == (0, {})


def test_a_refusal_is_shown_and_a_fault_is_only_logged(caplog):
    page = Counter(Window())
    page.handle(Click(act="refuse", value="Not now."))
    assert "Not now." in page.html
    page.handle(Click(act="crash"))
    assert FAULT in page.html and "a secret" not in page.html and "a secret" in caplog.text


def test_only_the_latest_wait_of_each_name_rings_and_none_after_closing():
    rings, done = [], []
    frame = Frame(Window(timer=lambda seconds, ring: rings.append(ring) or True))
    for name, number in [("a", 1), ("a", 2), ("b", 3)]:
        frame.counter.later(1, lambda number=number: done.append(number), name)
    for ring in rings:
        ring()
    frame.close()
    rings[-1]()
    assert done == [2, 3]


def test_an_inner_page_offers_no_way_home_and_leaves_the_address_alone():
    frame = Frame(Window(Visit(page="lessons/one")))
    frame.counter.remember(game="petz")
    assert (frame.home, frame.counter.home, frame.window.address) == ("../", None, "")
