"""What goes wrong at a projector: stray keys, crowded screens, ties and a server that stops.

The demo page is slow to open, so all these tests share one.
"""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.card_table import Table, overflows, overflows_of, pictures
from tests.browser.projector import SCREENS, Projector
from twentyone.blackjack import TABLES
from twentyone.grading.tournament.standings import hold_tournament
from twentyone.hosting.registry import GAMES, load_game
from twentyone.strategies import stop_at

WINNERS = [f"Synthetic Winner {number}" for number in range(12)]


@pytest.fixture(scope="module")
def server():
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def room(browser, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("classroom")
    others = {f"Synthetic Student {n}": stop_at(n % 9 + 3) for n in range(18)}
    hold_tournament(dict.fromkeys(WINNERS, stop_at(14)) | others, folder)
    results = json.loads((folder / "tournament.json").read_text("utf-8"))
    results["broken"] = [{"name": "Synthetic Absentee", "cause": "No entry."}]
    next(entry for entry in results["entries"] if entry["rank"] == 1)["estimated"] = True
    (folder / "tournament.json").write_text(json.dumps(results), "utf-8")
    address = server.enter_context(harness.demo_server(folder, "--seed=21", "--tournament=."))
    with harness.new_page(browser) as page:
        page.goto(address)
        yield Projector(page)


@pytest.fixture(scope="module")
def table(room):
    room.open("Table")
    room.page.set_viewport_size(SCREENS[0])
    return Table(room.page)


# The labs


def test_an_arrow_after_a_menu_leaves_the_menu_alone(room):
    game = room.page.get_by_label("Game", exact=True)
    for menu in (game, room.control("House")):
        chosen = menu.input_value()
        menu.focus()
        room.press("ArrowRight", "PageDown", "z")
        expect(menu).to_have_value(chosen)
    room.open("Stepper")
    room.choose("House", "louis")
    room.press("ArrowRight")
    room.shows("Hit or stay?")
    expect(room.control("House")).to_have_value("louis")


def test_the_seed_box_gives_the_keys_back(room):
    room.open("Stepper")
    for key, seed in (("Enter", "5"), ("Escape", "5"), ("PageDown", "7")):
        room.control("Seed").click(click_count=3, position={"x": 8, "y": 8})
        room.press("5" if key == "Enter" else "7", key, "3")
        room.shows("you win, exactly")
        room.press("2")
        expect(room.control("Seed")).to_have_value(seed)
    room.shows("Hit or stay?")


def test_the_chart_is_one_stop_for_tab_and_a_clicked_cell_does_not_keep_the_clicker(room):
    room.open("Strategy lab")
    room.click("13 against 4")
    room.shows("total == 13")
    room.press("ArrowRight")
    room.shows("%")
    room.press("Tab")
    expect(room.stage.locator(".t-cell-buttons :focus")).to_have_count(0)
    room.press("Shift+Tab", "ArrowDown", "Enter")
    room.shows("total == 14 and opponent_up_card == 4")
    room.click("majority")
    for total in range(15, 22):
        room.click(f"{total} against 2")
    room.shows("total == 21", "majority(")
    room.fits()


def test_the_stepper_fits_with_a_majority_and_seven_calls(room):
    room.open("Stepper")
    room.choose("Player", "majority(stop_at(14), stop_at(18), louis)")
    room.control("Seed").fill("43")
    room.press("Enter")
    room.shows("Each side is dealt")
    room.clicker(13)
    expect(room.stage.locator(".t-call")).to_have_count(7)
    room.fits()


def test_twelve_joint_winners_stay_secret_and_are_then_all_named(room):
    room.open("Leaderboard")
    room.shows("Entries: 30.", "1 more could not play", "≈ marks a random strategy")
    room.click("Skip to the top 10")
    room.shows("share place 13", "± does some of each")
    room.hides("Winner")
    room.fits()
    room.clicker()
    room.shows("12 joint winners!", *WINNERS)
    room.fits()


def test_the_rules_explorer_asks_first_and_every_table_fits(room):
    room.open("Rules explorer")
    edge = room.stage.locator(".t-accent b")
    room.control("Dealer hits soft 17").check()
    room.shows("Who gains")
    room.hides("%")
    room.clicker()
    room.shows("to the house")
    for name in TABLES:
        room.choose("Table", name)
        room.shows("Who gains")
        expect(room.button("Show")).to_be_enabled()
        room.clicker()
        expect(edge).to_have_text(re.compile(r"\d%"))
        room.shows("Hard")
        room.fits()


# At a card table, the room can follow


def test_each_ochko_duel_stays_in_view_with_its_own_banker(table):
    table.open("ochko").finish_round()
    expect(table.page.locator(".t-house .t-total")).to_have_text(["20", "18"])
    expect(table.spot("Seat 1")).to_contain_text("Loses 1: 15 loses to 20")
    house, player = (table.page.locator(f".t-{s} .t-spot").first for s in ("house", "players"))
    assert house.bounding_box()["x"] == pytest.approx(player.bounding_box()["x"], abs=1)
    expect(table.page.locator(".t-you")).to_have_count(1)
    expect(table.spot("Seat 2")).to_contain_text("You")


def test_a_long_story_says_that_there_is_more_until_it_is_scrolled_up(table):
    table.open("ochko").finish_round()
    story = table.page.locator(".t-story")
    on_top = """(story) => { const box = story.getBoundingClientRect();
        return document.elementFromPoint(box.x + 20, box.y + 8).textContent; }"""
    assert story.evaluate(on_top) == "▲ Scroll up for the start"
    story.hover()
    table.page.mouse.wheel(0, -2000)
    table.page.wait_for_function(f"({on_top})(document.querySelector('.t-story')) == 'This round'")


def test_dominoes_show_what_they_count_and_why_they_pay(table):
    table.open("domino").finish_round()
    expect(table.spot("Seat 2").locator(".t-counts")).to_have_text(["14", "5"])  # 0-0 and 2-3
    expect(table.spot("Seat 2")).to_contain_text("Loses 2: 19 loses to 21; 2 tiles cost 2")
    expect(table.page.locator(".t-facts")).to_contain_text("n tiles: win n × n, or lose n")


def test_chantal_shows_her_value_and_a_swap_its_reason(table):
    table.open("pub", seed=81).press("Stake")
    table.press("Hit")
    expect(table.spot("Seat 1").locator(".t-total")).to_have_text("21")
    expect(table.spot("Seat 1").locator(".t-counts")).to_have_text(["11"])
    table.open("pub", seed=4).press("Stake")
    expect(table.status).to_contain_text("With a first 7 you may swap")
    table.press("Swap")
    expect(table.page.locator(".t-story")).to_contain_text("as anyone may with a first 7.")


def test_the_back_pass_says_what_it_means(table):
    table.open("pub", Seat_3="person")
    expect(table.status).to_contain_text("Banker (Seat 3), your bank holds 10")
    table.press("Back pass")
    expect(table.page.locator(".t-story")).to_contain_text("will cash the bank when")
    expect(table.page.locator(".t-facts")).to_contain_text("Back pass: the bank is cashed")
    table.set(Seat_3="careful")


def test_a_tie_says_who_wins_it(table):
    table.open("domino", seed=7).finish_round()
    expect(table.spot("Seat 1")).to_contain_text(re.compile(r"both hold \d+, and the banker wins"))


def test_even_money_is_a_win_and_the_menu_says_where_to_surrender(table):
    table.open("blackjack", seed=419).press("Bet")
    table.press("Yes")
    expect(table.spot("Box 1").locator(".t-note")).to_have_text(
        "Even money: wins 10, whatever the dealer has"
    )
    menu = table.page.locator(".t-explained option")
    expect(menu.nth(0)).to_contain_text(re.compile(r"american.*Surrender:\snone"))
    expect(menu.nth(1)).to_contain_text(re.compile(r"european.*Surrender:\searly"))


def test_a_team_is_told_why_its_list_is_doubled(table):
    table.open("team").finish_round()
    expect(table.page.locator(".t-notices")).to_contain_text(re.compile("for losing, .* twice"))


# Nothing happens unasked


@pytest.mark.parametrize(
    ("game", "settings", "label", "pause", "next_question"),
    [
        ("ochko", {}, "Stake", 200, "Seat 2, you hold"),
        ("blackjack", {}, "Bet", 300, "Box 1, you hold"),
        ("twenty-one", {"House": "person"}, "Stay", 0, "House, you hold"),
        ("twenty-one", {"House": "person"}, "Stay", 200, "House, you hold"),
    ],
)
def test_a_double_click_answers_one_question(table, game, settings, label, pause, next_question):
    table.open(game, **settings)
    first_question = table.status.inner_text()
    table.double_click(label, pause)
    expect(table.status).to_contain_text(next_question)
    table.click("Undo")
    expect(table.status).to_have_text(first_question)


def test_a_game_by_hotkeys_and_then_a_burst_of_clicks(table):
    page, status = table.open("twenty-one", seed=3, House="stop_at(16)").page, table.status
    expect(status).to_have_text("Player, you hold 3 against a 10.")
    page.keyboard.press("h")
    expect(status).to_have_text("Player, you hold 5 against a 10.")
    page.keyboard.press("s")
    expect(status).to_have_text("House wins, 18 to 5.")
    expect(page.get_by_role("button", name="Deal")).to_be_enabled()
    page.keyboard.press("PageDown")
    expect(status).to_contain_text("you hold")
    hit = page.get_by_role("button", name="Hit")
    expect(hit).to_be_enabled()
    hit.evaluate("button => { for (let n = 0; n < 30; n++) button.click(); }")
    expect(status).to_have_text("Player, you hold 4 against a 7.")  # they answered one question
    expect(page.locator(".t-scores b")).to_have_text(["0", "1"])


def test_a_move_that_ended_the_round_is_taken_back_with_its_score(table):
    table.open("twenty-one", seed=3, House="stop_at(16)").press("Stay")
    expect(table.scores).to_have_text(["0", "1"])
    table.page.keyboard.press("PageUp")
    expect(table.status).to_have_text("Player, you hold 3 against a 10.")
    expect(table.scores).to_have_text(["0", "0"])


@pytest.mark.parametrize(
    ("typed", "key", "stake"),
    [("7.50", "Enter", "7.5"), ("", "Enter", "10"), ("12,25", "", "12.25")],
)
def test_a_bet_is_what_was_typed(table, typed, key, stake):
    box = table.open("blackjack").page.locator(".t-amount input:visible")
    box.click(click_count=3)
    table.page.keyboard.type(typed)
    table.page.keyboard.press(key) if key else table.click("Bet")
    expect(table.spot("Box 1").locator(".t-stake")).to_have_text(stake)
    table.set(force=True)
    expect(table.status).to_contain_text("Box 1, you hold")


def test_digits_typed_while_a_bet_is_awaited_go_into_its_box(table):
    box = table.open("blackjack").page.locator(".t-amount input:visible")
    box.blur()
    table.page.keyboard.type("25")
    expect(box).to_have_value("25")


def test_a_stake_that_the_game_cannot_take_is_refused_in_words(table):
    box = table.open("ochko").page.locator(".t-amount input:visible")
    box.fill("7.50")
    box.press("Enter")
    expect(table.page.get_by_role("alert")).to_contain_text("Type a whole number from 1 to")
    expect(table.status).to_contain_text("what do you stake")


@pytest.mark.parametrize(
    ("game", "change"), [("blackjack", {"Side_bets": True}), ("team", {"Clubs": "burpees"})]
)
def test_an_option_says_that_it_ends_the_game_and_can_be_undone(table, game, change):
    table.open(game).finish_round()
    scores = table.scores.all_inner_texts()
    table.set(**change)
    expect(table.page.get_by_role("alert")).to_contain_text("the scores start again at 0")
    assert table.scores.all_inner_texts() != scores
    table.click("Undo")
    expect(table.scores).to_have_text(scores)
    expect(table.page.locator(".t-drawer input:checked")).to_have_count(0)
    expect(table.page.locator(".t-scene")).not_to_contain_text("burpees")


# Everything fits


@pytest.mark.parametrize("name", GAMES)
def test_a_full_table_fits_both_screens(table, name):
    game = load_game(name)
    most, strategies = game.seats[-1], list(game.strategies)[:3]
    settings = {"Seats": most} if len(game.seats) > 1 else {}
    table.open(name, **settings, **({"Side_bets": True} if name == "blackjack" else {}))
    if game.has_coach:
        table.page.get_by_label("Coach").check()
    for _ in range(3):
        assert overflows(table.page) == []
        table.press(
            "Deal" if table.button("Deal").is_enabled() else "Bet|Stake|Hit|No|Play on|Over 13|Keep"
        )
    table.finish_round("Stake|Bet|Stay|Stand|Keep|No|Play on|Take the bank|No side bet")
    assert overflows(table.page) == []

    # A click takes too long for a whole evening, so these are played here and drawn there.
    full = ["person", *(strategies * most)[: most - 1]]
    evenings = [pictures(name, game.lineup, 21, 10), pictures(name, full, 1, 15)]
    if name == "blackjack":
        evenings += [
            pictures(name, ["person"], 153, 1),
            pictures(name, ["person", "basic", "basic"], 21, 5),
            pictures(name, ["person"] * 7, 2, 6, table="european", side_bets=True),
        ]
    if name == "team":
        evenings += [pictures(name, full, 2, 9, clubs="slow mountain climbers, left and right")]
    assert overflows_of(table.page, evenings) == []


# This comes last, since it ends the page


def test_a_stopped_server_is_noticed(room, server):
    notice = room.page.get_by_text("The demos have stopped")
    with room.page.expect_response(re.compile("api/kernels/")) as answer:
        pass
    assert answer.value.ok
    expect(notice).to_have_count(0)
    server.close()
    expect(notice).to_be_visible()
