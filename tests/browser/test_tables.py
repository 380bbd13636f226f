"""The card tables on the demo page, with real clicks and keys."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from twentyone.hosting.host import Host
from twentyone.hosting.registry import GAMES, load_game
from twentyone.widgets.card_table.scene_html import aside_html, scene_html

SCREENS = ({"width": 1280, "height": 720}, {"width": 1024, "height": 768})

# All that sticks out of its place, is covered by a neighbour, or is too small to read.
OVERFLOWS = """() => {
  const found = [], all = (s) => [...document.querySelectorAll(s)].filter((e) => e.offsetParent);
  const page = document.querySelector(".t-demo");
  if (page.scrollHeight > page.clientHeight || page.scrollWidth > page.clientWidth)
    found.push("the page scrolls");
  const within = (inner, outer) => {
    for (const e of all(inner)) {
      const a = e.getBoundingClientRect(), b = e.parentNode.closest(outer).getBoundingClientRect();
      const by = Math.max(b.top - a.top, b.left - a.left, a.right - b.right, a.bottom - b.bottom);
      if (by > 1.5) found.push(`${inner} (${e.textContent}) leaves ${outer} by ${by}`);
    }
  };
  within(".t-spot, .t-notice, .t-facts span", ".t-fitted");
  within(".t-label > *, .t-pieces > *, .t-note", ".t-spot");
  within(".t-aside .t-figure, .t-advice, .t-coach", ".t-aside");
  within(".t-aside .t-figure > *", ".t-figure");
  within(".t-card-table button, .t-card-table select, .t-card-table input", ".t-demo");
  for (const story of all(".t-story"))
    if (story.clientHeight < 50) found.push("the story has no room");
  for (const text of all(".t-note, .t-name, .t-counts"))
    if (parseFloat(getComputedStyle(text).fontSize) < 9) found.push(`${text.textContent}: tiny`);
  return found;
}"""
SHOW_EACH = f"""(pictures) => {{
  const [scene, aside] = document.querySelectorAll(".t-card-table .t-split .widget-html-content");
  const before = [scene.innerHTML, aside.innerHTML];
  const found = pictures.flatMap(([name, ...html]) => {{
    [scene.innerHTML, aside.innerHTML] = html;
    return ({OVERFLOWS})().map((fault) => `${{name}}: ${{fault}}`);
  }});
  [scene.innerHTML, aside.innerHTML] = before;
  return found;
}}"""


class Table:
    def __init__(self, page):
        self.page, self.status = page, page.get_by_role("status")

    def open(self, name, seed=21, **settings):
        game = load_game(name)
        self.page.get_by_label("Game", exact=True).select_option(game.title)
        expect(self.page.locator(".t-drawer")).to_contain_text(game.rules)
        self.set(**settings)
        self.page.get_by_label("Seed").fill(str(seed))
        self.click("Start again")
        # The kernel answers in order, so all before has been drawn once the drawer has answered.
        self.set(force=True)
        return self

    def set(self, force=False, **settings):
        if not (settings or force):
            return
        handle = self.page.get_by_role("button", name=re.compile("^(Seats and r|R)ules$"))
        handle.click()
        expect(self.page.locator(".t-drawer")).to_be_in_viewport(ratio=1)
        for label, value in settings.items():
            control = self.page.get_by_label(label.replace("_", " "), exact=True)
            if isinstance(value, bool):
                control.set_checked(value)
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(str(value))
            else:
                control.fill(value)
                control.blur()
        handle.click()
        expect(self.page.locator(".t-drawer")).to_be_hidden()

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(rf"^({name})( ?[A-Z])?$")).first

    def click(self, name):
        self.button(name).click()

    def press(self, name):
        """Answer by Enter on a button, and wait for the next question."""
        controls = self.page.locator(".t-controls:visible").element_handle()
        self.button(name).press("Enter")
        controls.wait_for_element_state("hidden")
        expect(self.page.locator(".t-controls:visible")).to_have_count(1)

    def finish_round(self, answers="Stake|Bet|Stay|Stand|Keep|No|Play on|Take the bank"):
        while self.button("Deal").is_disabled():
            self.press(answers)

    def double_click(self, name, pause):
        """The second click comes at once, or when the next question has shown for `pause` ms."""
        self.button(name).hover()  # which waits until the button can be clicked
        controls = self.page.locator(".t-controls:visible").element_handle()
        clock = f"animation-play-state: paused !important; animation-delay: -{pause}ms !important"
        stopped = self.page.add_style_tag(content=f".t-controls:not(#x) {{ {clock} }}")
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            if pause:
                controls.wait_for_element_state("hidden")
        stopped.evaluate("style => style.remove()")
        self.set(force=True)

    def spot(self, name):
        return self.page.locator(".t-spot", has=self.page.get_by_text(name, exact=True))

    @property
    def scores(self):
        return self.page.locator(".t-scores b")


@pytest.fixture(scope="module")
def table(browser, demo):
    with harness.new_page(browser) as page:
        page.goto(demo)
        yield Table(page)


# The room can follow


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


def overflows(page, script=OVERFLOWS, *arguments):
    found = []
    for screen in reversed(SCREENS):
        page.set_viewport_size(screen)
        found += [f"{screen['width']}: {fault}" for fault in page.evaluate(script, *arguments)]
    return found


def pictures(name, seats, seed, rounds, **options):
    """The table at each question and each round's end, for a person who splits and draws a lot."""
    game, rng = load_game(name), Random(seed)
    host = Host(game, seats, options, seed)
    while host.round <= rounds:
        scene = scene_html(host.scene, projector=game.projector)
        aside = aside_html(host.scene, host.coaching() if host.round < 3 else None, host.story)
        yield f"{len(seats)} seats, seed {seed}, round {host.round}", scene, aside
        if question := host.question:
            choices = {choice.label: choice.value for choice in question.choices}
            bold = [choices[label] for label in ("Split", "Yes") if label in choices]
            usual = [question.amount.default] if question.amount else []
            host.answer((bold or usual or [rng.choice(list(choices.values()))])[0])
        else:
            host.deal()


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
    evenings = [pictures(name, game.lineup, 21, 25), pictures(name, full, 1, 25)]
    if name == "blackjack":
        evenings += [
            pictures(name, ["person"], 153, 1),
            pictures(name, ["person", "basic", "basic"], 21, 5),
            pictures(name, ["person"] * 7, 2, 6, table="european", side_bets=True),
        ]
    if name == "team":
        evenings += [pictures(name, full, 2, 9, clubs="slow mountain climbers, left and right")]
    assert overflows(table.page, SHOW_EACH, [p for evening in evenings for p in evening]) == []
