"""Plays a game in a page, as a person would: by clicking what is lit."""

from random import Random

ONWARD = "[data-act=uncover], [data-act=go_on]"
READY = f"[data-move], {ONWARD}, [data-over]"


def click_a_move(page, move):
    """Click, and wait for the page to answer. If it reads the card out or asks first, go through with it."""
    while True:
        before = page.locator("[data-number]").first.inner_html()
        move.click()
        page.wait_for_function("old => document.querySelector('[data-number]').innerHTML !== old", arg=before)
        move = page.locator(".pl-explained [data-move], [data-act=confirm][data-value=yes]")
        if not move.count():
            return


def open_log(page):
    """Open the drawer, and return the log in it."""
    page.wait_for_selector(".pl-fit")
    if not page.locator(".pl-log").count():
        page.click("[data-act=panel][data-value=log]")
    return page.locator(".pl-log")


def tool(page, selector):
    """One of the table's tools, whose drawer is opened if need be."""
    found = page.locator(selector)
    found.wait_for(state="attached")
    if not found.is_visible():
        page.click("[data-act=panel][data-value=tools]")
    return found


def play_to_the_end(page, seed=0, most=2000, prefer=()):
    """Click random moves until the game is over, and return how many clicks that took.

    A move whose text starts with one of `prefer` goes first. Set the bots' pace to instant beforehand.
    """
    rng = Random(seed)
    for clicks in range(most):
        page.wait_for_selector(READY)
        if page.locator("[data-over]").count():
            return clicks
        cover, moves = page.locator(ONWARD), page.locator("[data-move]")
        if cover.count():
            click_a_move(page, cover.first)
            continue
        texts = moves.evaluate_all("found => found.map(move => move.dataset.move)")
        liked = [nth for nth, text in enumerate(texts) if text.startswith(tuple(prefer))]
        click_a_move(page, moves.nth(rng.choice(liked or range(len(texts)))))
    raise AssertionError(f"The game did not end in {most} clicks.")
