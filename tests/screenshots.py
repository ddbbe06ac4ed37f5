"""`python -m tests.screenshots [NAME ...]` takes the pictures in docs/pictures from the running product."""

import base64
import io
import os
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import petlab
from petlab.course.lessons import find_lesson
from petlab.playtest.shared_game import SharedGame, join_class
from petlab.playtest.store import Store
from tests import classes
from tests.browser import pages
from tests.browser.playing import click_a_move
from tests.servers import Server
from tests.tables import move

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NICKNAMES = ("Fox", "Owl", "Hen", "Yak", "Emu")
LOW = {"width": 1100, "height": 520}  # for a page that would leave most of a laptop's screen bare
MOST_PNG, MOST_GIF = 120_000, 900_000  # bytes


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def scroll_to(part):
    part.evaluate("part => { part.style.scrollMargin = '20px'; part.scrollIntoView() }")


def sit_at(page, server, game):
    """Take seat A of a game, against bots."""
    with Store(server.data) as store:
        bots = [None, *["heuristic"] * (game.players - 1)]
        key = store.open_table(game, bots, one_screen=True).screen_key
    pages.visit(page, f"{server.url}play?key={key}").wait_for_selector("[data-move]")


def play(page, text):
    click_a_move(page, page.locator(f'[data-move="{text}"]').first)


def table(page, server):
    game = petlab.scenario(
        "petopolis",
        names=["Fox", "Bot B", "Bot C"],
        hands=[["Rockslide", "Tempting Treat", "Lullaby", "Phoenix", "Turtle"], ["Gust", "Goat"], ["Sloth"]],
        pets=[
            ["Unicorn", "Snake", "Cheetah"],
            ["Dragon", "Kitsune", "Tiger", "Skunk", "Monkey"],
            ["Kraken", "Dog", "Rabbit", "Squirrel", "Crab"],
        ],
        trash=["Gust"],
        eggs=[[], ["Hen"], ["Owl"]],
        stones=[1, 0, 2],
        seed=1,
    )
    sit_at(page, server, game)


def stepper(page, server):
    pages.visit(page, f"{server.url}stepper?game=petopolis&scenario=order-matters")
    page.locator("button.st-row", has_text="Dragon").last.click()
    expect(page.locator(".st-event")).to_contain_text("Dragon")


def need_lab(page, server):
    pages.visit(page, f"{server.url}need-lab?example=doomed")
    for step in ("hunger", "poop", "play", "anger"):
        press(page, f"Next: {step}")
    page.wait_for_selector(".nl-stamp")


def balance(page, server):
    pages.visit(page, f"{server.url}balance?game=petopolis")
    press(page, "What if a rule changes?")
    page.get_by_label("Mythicals to win").fill("2")
    page.fill("[name=games]", "200")
    page.click(".bl-go")
    page.wait_for_selector("[data-state=done]", timeout=10 * pages.TIMEOUT)
    page.wait_for_selector(".petlab-plot .bars")
    scroll_to(page.locator(".bl-finding"))


def workshop(page, server):
    pages.visit(page, f"{server.url}workshop?game=petopolis")
    press(page, "New card")
    page.fill("[name=cell-name]", "Newt")
    page.fill("[name=cell-art]", "🦎")
    page.select_option("[name=cell-kind]", "defense")
    press(page, "Build one from menus")
    page.get_by_role("button", name="when a rival attacks you", exact=True).click()
    page.keyboard.press("Backspace")
    page.keyboard.type(", draw a card")
    expect(page.locator(".ws-picture")).to_contain_text("When a rival attacks you, draw a card.")


def host(page, server):
    page.set_viewport_size(LOW)
    pages.visit(page, f"{server.url}host?game=petopolis")
    press(page, "One link for a class")
    link = page.locator("a[href*='table?']").first.get_attribute("href")
    page.click("[data-act=links]")  # folds the QR code away
    rng = Random(1)
    with Store(server.data) as store:
        class_id = store.find_class(link.partition("key=")[2].partition("&")[0]).id
        tickets = [store.ticket(join_class(store, class_id, name)) for name in NICKNAMES]
        for ticket in tickets:
            shared = SharedGame(store, ticket.table)
            for _ in range(6):
                if not shared.let_bots_move(paced=False) and shared.game.decision:
                    move(shared, rng.choice(shared.game.decision.moves))
    expect(page.locator(".pt-host")).to_contain_text(NICKNAMES[-1])


def my_work(page, server):
    """Lists what the pictures before it have left."""
    pages.visit(page, server.url)
    scroll_to(page.get_by_role("heading", name="My work"))


def lesson(page, server):
    pages.visit(page, f"{server.url}lessons/1-rules-as-a-system")
    experiment = page.locator("[data-experiment]").first
    experiment.get_by_role("radio").first.check()
    press(experiment, "Lock in my prediction")
    page.wait_for_selector(".ls-figure .main-svg")
    scroll_to(experiment)


def classroom(page, server):
    with patch.dict(os.environ, PETLAB_DATA=str(server.data)):
        teacher = classes.teacher_of("Example class")
        guesses = find_lesson(1).experiments["rulings"].guesses
        wrong = [classes.WRONG | {"top": f"{element} Fox"} for element in ("Tree", "Fire", "Water")]
        for nth, name in enumerate(NICKNAMES):
            student = classes.join(teacher, name)
            if nth < 4:
                classes.do(student, "experiment-rulings", "predict", **{"guess-rulings": guesses[nth % 2]})
            for cards in ([classes.RIGHT], wrong, [classes.WRONG, classes.RIGHT], [], [])[nth]:
                classes.do(student, "form-position", "check", **cards)
    page.set_viewport_size(LOW)
    pages.visit(page, f"{server.url}classroom")
    press(page, "Who is where")
    expect(page.get_by_text(NICKNAMES[-1]).first).to_be_visible()


def chain(page, server):
    """Two Snakes feud at the table. Returns each frame that Chromium painted, with its time."""
    game = petlab.scenario(
        "petopolis",
        names=["Fox", "Bot B"],
        hands=[["Rockslide", "Phoenix"], []],
        pets=[["Snake", "Unicorn", "Hen"], ["Snake", "Dragon", "Owl"]],
    )
    sit_at(page, server, game)
    frames, camera = [], page.context.new_cdp_session(page)

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "png"})
    for text in ("play Rockslide", "trash B's Dragon", "react with Snake", "trash B's Snake"):
        page.wait_for_selector(f'[data-move="{text}"]')
        page.wait_for_timeout(900)  # time to read the question
        play(page, text)
    page.wait_for_selector(".pl-asking")
    page.wait_for_timeout(900)
    camera.send("Page.stopScreencast")
    return frames


def small_gif(frames):
    """As smooth as its size allows."""
    for shortest in (0.06, 0.08, 0.1, 0.13, 0.17):
        if len(gif := as_gif(frames, shortest)) <= MOST_GIF:
            break
    return gif


def as_gif(frames, shortest, longest=1.2):
    """One palette for all frames, so that each stores only what has changed."""
    kept = frames[:1]
    for frame, following in pairwise(frames[1:]):
        if following[0] - kept[-1][0] >= 2 * shortest:
            kept.append(frame)
    kept.append(frames[-1])
    pictures = [Image.open(io.BytesIO(png)).convert("RGB") for _, png in kept]
    width, height = pictures[0].size
    samples = Image.new("RGB", (width, 6 * height))
    for nth in range(6):
        samples.paste(pictures[nth * len(pictures) // 6], (0, nth * height))
    palette = in_colours(samples, 127)
    first, *rest = [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]
    seconds = [min(longest, after - before) for (before, _), (after, _) in pairwise(kept)] + [2 * longest]
    durations = [max(20, round(1000 * time)) for time in seconds]
    first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return gif.getvalue()


def in_colours(picture, count):
    return picture.quantize(count, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)


def as_png(page):
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    in_colours(picture, 256).save(png := io.BytesIO(), "PNG", optimize=True)
    return png.getvalue()


def take(scene, browser, server):
    name, faults = scene.__name__.replace("_", "-"), []
    if scene is chain:
        page = pages.watched_page(browser, faults, 800, 660, reduced_motion="no-preference")
        path, content, most = FOLDER / f"{name}.gif", small_gif(chain(page, server)), MOST_GIF
    else:
        scene(page := pages.watched_page(browser, faults, 1366, 768), server)
        path, content, most = FOLDER / f"{name}.png", as_png(page), MOST_PNG
    pages.leave(page)
    assert not faults, faults
    path.write_bytes(content)
    print(
        f"{path.name}: {len(content) // 1000} KB{', which is too large' * (len(content) > most)}", flush=True
    )


SCENES = (table, stepper, need_lab, workshop, balance, my_work, host, lesson, classroom, chain)


def main(names):
    scenes = {scene.__name__.replace("_", "-"): scene for scene in SCENES}
    if unknown := set(names) - set(scenes):
        sys.exit(f"No picture is called {min(unknown)}. Choose from {', '.join(scenes)}.")
    FOLDER.mkdir(exist_ok=True)
    expect.set_options(timeout=pages.TIMEOUT)
    with tempfile.TemporaryDirectory() as data, Server(data=data) as server, sync_playwright() as playwright:
        browser = pages.launch(playwright)
        for name in names or scenes:
            take(scenes[name], browser, server)


if __name__ == "__main__":
    main(sys.argv[1:])
