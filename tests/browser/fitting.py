"""Whether a table fits its screen."""

SIZES = {"phone": {"width": 390, "height": 720}, "laptop": {"width": 1366, "height": 768}}

MISFITS = """async smallest => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const faults = [], all = selector => [...document.querySelectorAll(selector)];
    for (const box of [document.documentElement, ...all('.pl-board, .pl-prompt, .pt-last')]) {
        if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            faults.push(`${box.className || 'the page'} scrolls`);
    }
    const zoom = document.querySelector('.pl-board')?.fitted;
    if (zoom < smallest) faults.push(`the board is shrunk to ${zoom}`);
    const wanted = '[data-move], .pl-question, .pl-prompt .pl-button, .pl-board .pl-nameplate:has(.pl-you)';
    for (const element of all(document.querySelector('.mm-race') ? '.mm-race [data-move]' : wanted)) {
        const {left, top, width, height} = element.getBoundingClientRect();
        if (!element.contains(document.elementFromPoint(left + width / 2, top + height / 2)))
            faults.push(`${element.dataset.move ?? element.className} is covered or out of sight`);
    }
    const isShown = ({parentElement: bar}) => bar.offsetWidth > 2 && bar.offsetHeight > 5;
    for (const name of all('.pl-card-name > span').filter(isShown)) {
        for (const word of name.textContent.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(name.firstChild, word.index);
            range.setEnd(name.firstChild, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`${word[0]} breaks in the middle`);
        }
    }
    return faults;
}"""


def misfits(page, smallest=0.8):
    """What scrolls, is covered or breaks mid-word, at each size. A board may shrink to `smallest`."""
    found = []
    for name, size in SIZES.items():
        page.set_viewport_size(size)
        found += [f"{name}: {fault}" for fault in page.evaluate(MISFITS, smallest)]
    return found
