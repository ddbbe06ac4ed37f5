"""Plays a game in a page, as a person would: by clicking what is lit."""

from random import Random

READY = "[data-move], [data-act=uncover], [data-over]"


def click_a_move(page, move):
    """Click, and wait for the page to answer."""
    before = page.locator("[data-number]").first.inner_html()
    move.click()
    page.wait_for_function("old => document.querySelector('[data-number]').innerHTML !== old", arg=before)


def play_to_the_end(page, seed=0, most=2000, prefer=()):
    """Click random moves until the game is over, and return how many clicks that took.

    A move whose text starts with one of `prefer` goes first. Set the bots' pace to instant beforehand.
    """
    rng = Random(seed)
    for clicks in range(most):
        page.wait_for_selector(READY)
        if page.locator("[data-over]").count():
            return clicks
        cover, moves = page.locator("[data-act=uncover]"), page.locator("[data-move]")
        if cover.count():
            click_a_move(page, cover.first)
            continue
        texts = moves.evaluate_all("found => found.map(move => move.dataset.move)")
        liked = [nth for nth, text in enumerate(texts) if text.startswith(tuple(prefer))]
        click_a_move(page, moves.nth(rng.choice(liked or range(len(texts)))))
    raise AssertionError(f"The game did not end in {most} clicks.")
