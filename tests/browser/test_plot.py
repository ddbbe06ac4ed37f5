"""The plot widget in each place where it has to find plotly.js."""

from playwright.sync_api import TimeoutError, expect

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


def click_bar(page, bar):
    bar.hover(force=True)
    page.wait_for_selector(".hovertext")
    bar.click(force=True)


def use_plots(page):
    bars = page.locator(".petlab-plot:visible .bars .point")
    expect(bars).to_have_count(1)
    click_bar(page, bars.first)
    expect(page.locator(".widget-label", has_text="clicked Snake").first).to_be_visible()
    expect(bars).to_have_count(3)

    page.locator(".lm-TabBar-tab", has_text="Second").click()
    expect(bars).to_have_count(2)
    for width in (1000, 1200):
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function(
            """() => { const plot = document.querySelectorAll('.petlab-plot')[1];
                return plot.clientWidth > 300
                    && plot.querySelector('svg').clientWidth === plot.clientWidth }"""
        )
    said = page.locator(".widget-label", has_text="clicked [7, 8]").first
    click_bar(page, bars.last)
    try:
        said.wait_for(timeout=5000)
    except TimeoutError:
        click_bar(page, bars.last)  # JupyterLab may still have been resizing the plot under the first click
    expect(said).to_be_visible()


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
