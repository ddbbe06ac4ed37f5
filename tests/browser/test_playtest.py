"""Stored tables in real browsers: separate devices, reloads, lost connections and a killed server."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

import petlab
from petlab.engine import Deck
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store
from tests.browser.pages import visit, wait_ready
from tests.browser.playing import click_a_move, open_log, play_to_the_end, tool
from tests.servers import free_port, wait_until
from tests.tables import move, open_table

FIRST_ART = 0x1F345  # from here on: food, which no page uses for itself


def sit_down(page, address, name):
    visit(page, address)
    page.fill("[name=name]", name)
    page.press("[name=name]", "Enter")
    page.wait_for_selector("[data-number]")
    return page


def caught_up(page, shared, seat):
    shared.refresh()
    page.wait_for_selector(f'[data-number="{shared.number(seat)}"]')
    return page


def marked_deck():
    """Every card has a name and a picture of its own, so that any trace of one can be told."""
    rows = [card for card in petlab.load_deck("petopolis") if card.count][:58]
    marks = [{"name": f"Mark{nth:02}x", "art": chr(FIRST_ART + nth), "count": 1} for nth in range(len(rows))]
    return Deck(
        "petopolis",
        {"cards": tuple(row.model_copy(update=mark) for row, mark in zip(rows, marks, strict=True))},
    )


def cards_in(text):
    pictures = {int(code, 16) - FIRST_ART for code in re.findall(r"pl-art-([0-9A-F]{5})", text)}
    return {int(nth) for nth in re.findall(r"Mark(\d\d)x", text)} | (pictures & set(range(58)))


def test_three_devices_play_a_game_and_one_receives_no_secret(start_server, new_page):
    port = free_port()
    server = start_server("--public-url", f"http://127.0.0.1:{port}/games/", port=port)
    with Store(server.data) as store:
        seed = 8_675_309_123_456_789
        shared = open_table(store, [None] * 3, seed=seed, deck=marked_deck(), turn_cap=9)
        host = visit(new_page(), f"{server.url}host?token={server.keys['host']}")
        host.click("[data-act=links]")
        links = [host.get_attribute(f'[data-link="{seat}"]', "href") for seat in range(3)]

        pages, received, responses = [new_page(width=390) for _ in links], [], []
        pages[0].on(
            "websocket", lambda socket: socket.on("framereceived", lambda data: received.append(str(data)))
        )
        pages[0].on("response", lambda response: responses.append(response))
        for seat, page in enumerate(pages):
            sit_down(page, links[seat], f"Tester {seat + 1}")
        received += [
            response.text() for response in responses if response.request.resource_type == "document"
        ]
        assert pages[1].request.get(f"{server.url}host").status == 403

        rng, known = Random(3), set()
        tool(pages[0], "[name=pace]").select_option(label="brisk")  # so that it gets each event's own frame
        pages[0].click("[data-value=tools]")
        while True:
            caught_up(pages[0], shared, 0)
            known |= cards_in(json.dumps(shared.game.view(0).to_dict()))
            assert cards_in("".join(received)) <= known
            frames = re.findall(r'data-event=\\*"(\d+)', "".join(received))
            assert max(map(int, frames)) <= len(shared.game.view(0).events)
            if shared.game.outcome:
                break
            if len(shared.game.steps) == 5:
                pages[0].reload()
                wait_ready(pages[0])
                received.append(pages[0].content())
            seat, steps = shared.game.decision.seat, len(shared.game.steps)
            caught_up(pages[seat], shared, seat).wait_for_selector(".pl-asking")
            moves = pages[seat].locator("[data-move]")
            click_a_move(pages[seat], moves.nth(rng.randrange(moves.count())))
            wait_until(lambda steps=steps: store.table(shared.id).steps > steps, "the move")

        everything = "".join(received)
        assert len(shared.game.steps) > 5
        assert "pt-caption" in everything, "The recording has no frame from the middle of a move."
        assert len(cards_in(everything)) >= 5, "The recording missed the seat's own hand."
        assert cards_in(json.dumps(shared.game.view("all").to_dict())) - known, "Nothing was hidden."
        secrets = [str(seed), server.keys["host"], *(seat.key for seat in shared.table.seats[1:])]
        assert [secret for secret in secrets if secret in everything] == []

        for page in pages:
            expect(page.locator("[data-over]")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
        pages[1].check('[name=fun][value="4"]')
        pages[1].click("[data-act=survey]")
        wait_until(lambda: store.value("SELECT fun FROM surveys WHERE seat = 1") == 4, "the survey")
        expect(host.locator("[data-table]")).to_contain_text("over:")


def test_a_class_link_outlives_a_sleeping_phone_and_a_killed_server(start_server, page):
    server = start_server(guarded=True)
    phone = {"is_asleep": False}

    def connect(socket):
        phone["line"] = socket, socket.connect_to_server()
        phone["line"][1].on_message(lambda message: phone["is_asleep"] or socket.send(message))

    with Store(server.data) as store:
        link = store.open_class(petlab.new_game("petopolis", players=2), [None, None])
        page.route_web_socket(re.compile("/channels"), connect)
        scanned = f"{server.url}table?key={link.key}&token={server.keys['guest']}"
        sit_down(page, scanned, "Red")
        visit(page, scanned).get_by_text("Back to Red's seat").click()
        shared = SharedGame(store, 1)
        page.dblclick('[data-move="collect stones"]')
        expect(page.locator(".pl-question")).to_contain_text("Waiting for B")

        phone["is_asleep"] = True
        move(shared, "collect stones")
        page.wait_for_timeout(1500)  # the update is sent, and lost
        phone["is_asleep"] = False
        for end in phone["line"]:
            end.close(code=4000)
        click_a_move(page, caught_up(page, shared, 0).locator("[data-move]").first)

        for process in [*server.kernels(), server.process]:
            process.kill()
        expect(page.locator("#petlab-lost")).to_be_visible()
        with page.expect_navigation():
            start_server(guarded=True, port=server.port)
        caught_up(wait_ready(page), shared, 0)
        assert len(shared.game.steps) == 3
        assert [seat.name for seat in shared.table.seats] == ["Red", "B"]


@pytest.mark.parametrize("name", ["mewmew", "petz"])
def test_the_slap_and_the_secret_groups_are_everyones_at_once(name, server, new_page):
    game = petlab.new_game(name, players=3, seed=2)
    while len(game.decisions) < 2:
        game.play(Random(len(game.steps)).choice(game.decision.moves))
    seats = [asked.seat for asked in game.decisions][:2]
    with Store(server.data) as store:
        shared = open_table(store, [None] * 3, game)
        address = f"{server.url}table?key="
        pages = {
            seat: sit_down(new_page(width=390), address + shared.table.seats[seat].key, f"Tester {seat}")
            for seat in seats
        }
        for page in pages.values():
            expect(page.locator(".pl-asking")).to_be_visible()
        for page in reversed(pages.values()):
            click_a_move(page, page.locator("[data-move]").first)
        mine = "SELECT seat FROM answers WHERE table_id = ? ORDER BY rowid"
        wait_until(lambda: [row[0] for row in store.rows(mine, shared.id)] == seats[::-1], "both answers")
        shared.refresh()
        notes = [made.note for _, made in shared.game.steps[len(game.steps) :]]
        assert [isinstance(note, int) for note in notes] == [game.decision.timed] * 2


def test_a_solo_game_is_set_up_reloaded_played_out_and_played_again(server, page):
    visit(page, f"{server.url}play?game=petopolis")
    page.fill("[name=name-0]", "Red")
    page.click(".pt-options summary")
    page.fill("[name=option-turn_cap]", "9")
    kernel = page.inner_text("#jupyter-config-data")
    page.click("[data-act=start]")
    page.select_option("[name=pace]", "0.0")
    assert page.inner_text("#jupyter-config-data") == kernel
    page.click('[data-move="collect stones"]')
    expect(open_log(page)).to_contain_text("Bot C")

    first = page.url
    page.reload()
    expect(open_log(wait_ready(page))).to_contain_text("Bot C")
    play_to_the_end(page)
    page.click("[data-act=step_through]")
    expect(page.locator("[data-act=forward]").first).to_be_visible()
    page.get_by_text("Back to the game").click()
    page.click("[data-act=again]")
    page.wait_for_url(lambda address: address != first)
    expect(page.locator("[data-move]").first).to_be_visible()
