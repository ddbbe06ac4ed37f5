"""The plot widget in each place where it has to find plotly.js."""

from playwright.sync_api import expect

from tests.browser.pages import visit
from tests.servers import write_notebook

PLOTS = """
import ipywidgets, numpy, plotly.graph_objects as go
from petlab.widgets.plot import Plot

first = Plot({"data": [{"type": "bar", "y": [3], "customdata": ["Snake"]}]})
second = Plot(go.Figure(go.Bar(y=numpy.array([1, 2]), customdata=numpy.array([[5, 6], [7, 8]]))))
said = ipywidgets.Label("nothing")
first.on_click(lambda name: 1 / 0)
first.on_click(lambda name: first.show({"data": [{"type": "bar", "y": [1, 2, 3]}]}))
for plot in (first, second):
    plot.on_click(lambda data: setattr(said, "value", f"clicked {data}"))
ipywidgets.VBox([said, ipywidgets.Tab([first, second], titles=["First", "Second"])])
"""


def narrow(page, width):
    """Make the window narrower, and wait for the plot to follow."""
    plot = page.locator(".petlab-plot:visible")
    before = plot.evaluate("plot => plot.clientWidth")
    page.set_viewport_size({"width": width, "height": 900})
    page.wait_for_function(
        """([plot, before]) => plot.clientWidth < before
            && plot.querySelector('svg').clientWidth === plot.clientWidth""",
        arg=[plot.element_handle(), before],
    )


def use_plots(page):
    bars = page.locator(".petlab-plot:visible .bars .point")
    expect(bars).to_have_count(1)
    bars.first.click(force=True)  # plotly's own layer lies over the bar, and takes the click
    expect(page.locator(".widget-label", has_text="clicked Snake").first).to_be_visible()
    expect(bars).to_have_count(3)

    page.locator(".lm-TabBar-tab", has_text="Second").click()
    expect(bars).to_have_count(2)
    narrow(page, 1000)
    bars.last.click(force=True)
    expect(page.locator(".widget-label", has_text="clicked [7, 8]").first).to_be_visible()


def test_a_click_counts_however_soon_it_follows_a_move_or_a_redraw(scratchpad, page):
    visit(page, scratchpad.add(PLOTS))
    page.locator(".lm-TabBar-tab", has_text="Second").click()
    bars, said = page.locator(".petlab-plot:visible .bars .point"), page.locator(".widget-label").first
    expect(bars).to_have_count(2)
    boxes = [bar.bounding_box() for bar in bars.all()]
    left, right = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

    page.clock.install(time=0)
    page.clock.pause_at(3600)  # so that no time passes between the mouse's steps
    page.mouse.move(*left)
    page.mouse.click(*right)
    page.clock.resume()
    expect(said).not_to_have_text("nothing")
    expect(said).to_have_text("clicked [7, 8]", timeout=1)

    page.mouse.move(*left)
    page.mouse.down()
    narrow(page, 1240)
    page.mouse.up()
    expect(said).to_have_text("clicked [5, 6]")


def test_served(scratchpad, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    use_plots(visit(page, scratchpad.add(PLOTS)))
    assert sum("plotly" in url for url in requests) == 1
    assert "A click on a plot failed" in scratchpad.log


def test_in_jupyterlab_dark(lab, page):
    outputs = lab(PLOTS, dark=True)
    use_plots(page)
    expect(outputs.locator(".petlab-plot").first).to_have_css("background-color", "rgb(255, 253, 248)")


def test_under_jupyterlabs_voila_by_a_link(lab_server, browser):
    home = "from petlab.playtest import visit; import ipywidgets\n"
    home += """ipywidgets.HTML(f'<a href="{visit.link("plots", game="petz")}">Onward</a>')"""
    check = "from petlab.playtest import visit; print('Game:', visit.query()['game'])"
    write_notebook(lab_server.folder / "dashboards/home.ipynb", home)
    write_notebook(lab_server.folder / "dashboards/plots.ipynb", check, PLOTS)
    # Not the watched page: stock Voila links a CDN's stylesheets, which this browser cannot reach.
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{lab_server.url}voila/render/dashboards/home.ipynb?token={lab_server.token}")
        page.get_by_role("link", name="Onward").click()
        expect(page.get_by_text("Game: petz")).to_be_visible()
        use_plots(page)
