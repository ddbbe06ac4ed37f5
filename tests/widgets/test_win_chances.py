import asyncio

import petlab
from petlab.pages.window import Click
from tests.bots.toys import NIM


def opened():
    game = petlab.new_game(NIM).renamed(["<b>Red", "Blue"])
    for move in ("take 2", "take 3", "take 1"):
        game.play(move)
    stepper = petlab.Stepper(game)
    stepper.handle(Click(act="tab", value="chances"))
    return stepper


def test_a_click_on_the_chart_moves_the_stepper_and_its_mark():
    stepper = opened()
    line = stepper.screen.figures["side"]["data"][0]
    stepper.handle(Click(act="point", value=str(line["customdata"][2])))
    assert stepper.view.turn == 3
    assert stepper.screen.figures["side"]["layout"]["shapes"][-1]["x0"] == line["x"][2] == 3
    assert line["name"] == "&lt;b&gt;Red"


def test_the_chances_are_refined_in_the_background():
    async def watch():
        stepper = opened()
        first = stepper.html
        for _ in range(400):
            await asyncio.sleep(0.05)
            if "Provisional" not in stepper.html:
                break
        return first, stepper.html

    first, last = asyncio.run(watch())
    assert "Provisional" in first and "0 times" in first
    assert "100 times" in last and "Turning point 1" in last and "&lt;b&gt;Red goes from" in last
