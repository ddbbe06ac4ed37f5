"""The picture of a trained bot: how it did as it learnt."""

from typing import Any

from petlab.display.templating import render, with_styles

LEFT, RIGHT, TOP, BOTTOM = 52, 400, 14, 196


def picture(bot: Any) -> str:
    schooling = bot.schooling
    curve, is_scored = schooling.curve, schooling.scores is not None
    least, most = 0.0, 1.0
    if is_scored and curve:
        least, most = min(point.low for point in curve), max(point.high for point in curve)
    last = max([1, *[point.games for point in curve]])

    def across(games: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * games / last, 1)

    def down(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - least) / (most - least or 1), 1)

    drawn = render(
        "learning_curve.html.j2",
        schooling=schooling,
        across=across,
        down=down,
        say=("{:.3g}" if is_scored else "{:.0%}").format,
        levels=[least + (most - least) * step / 4 for step in range(5)],
        last=last,
    )
    return with_styles(drawn)
