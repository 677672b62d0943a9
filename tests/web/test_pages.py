"""The pages, in Chromium. Any console error fails a test."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from cardlab import beggar, bus
from cardlab.acey.game import Game as AceyGame
from cardlab.bus.game import Game as BusGame
from cardlab.web import limits
from cardlab.web.app import PAGES


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settle(page):
    """Wait until the page has drawn the answer to its last request."""
    page.wait_for_selector('main:has([aria-busy="false"]):not(:has([aria-busy="true"]))')


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def sit_down(page, game, seed, rules=None):
    page.goto(f"/{game}")
    settle(page)
    if rules:
        page.get_by_label("Game", exact=True).select_option(rules)
    page.locator("form summary").click()
    page.get_by_label("Seed").fill(str(seed))
    press(page, "Enter")


def error_beside(page, label):
    field = page.get_by_label(label, exact=True)
    return page.locator(f"#{field.get_attribute('aria-describedby')}")


def expect_refusal(page, console_errors, status):
    while not console_errors:  # Chromium's note may arrive after the page has reacted
        page.wait_for_event("console")
    assert status in console_errors.pop()


def all_in(seed):
    """The game, and its moves, of staking everything on each favourable deal."""
    game, moves = AceyGame("deck", seed=seed), []
    while game.moves:
        hint = game.coach()
        moves.append("deal" if hint is None else "all" if hint.move else "pass")
        game.play(moves[-1])
    return game, moves


@pytest.mark.parametrize(
    ("ending", "title"), [("goal", "The bank is yours"), ("ruin", "Cleaned out")]
)
def test_acey_ducey_to_its_end_by_keyboard(page, ending, title):
    plays = ((*all_in(seed), seed) for seed in range(400))
    game, moves, seed = min(
        (play for play in plays if play[0].ending == ending), key=lambda play: len(play[1])
    )
    sit_down(page, "acey", seed)
    for move in moves:
        if move == "all":
            page.keyboard.type(move)
        press(page, "p" if move == "pass" else "Enter")
        if move == "pass":
            expect(page.locator(".speech q")).to_be_visible()
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator(".bankroll")).to_have_text(f"${game.bankroll:,}")
    expect(button(page, "Play again")).to_be_focused()


def test_a_bet_is_coached_checked_made_once_and_kept(page, console_errors):
    twin = AceyGame("deck", seed=5)
    twin.play("deal")
    sit_down(page, "acey", 5)
    press(page, "d")
    expect(page.locator(".verdict")).to_have_count(0)
    page.get_by_role("switch", name="Coach").check()
    expect(page.locator(".verdict")).to_have_text(twin.coach().text)

    page.get_by_label("Bet $").fill("<b>101</b>")
    press(page, "Enter")
    expect(error_beside(page, "Bet $")).to_contain_text("<b>101</b>")
    expect_refusal(page, console_errors, "422")

    twin.play(7)
    page.get_by_label("Bet $").fill("7")
    button(page, "Bet").dblclick()
    settle(page)
    page.reload()
    expect(page.locator(".bankroll")).to_have_text(f"${twin.bankroll}")
    expect(page.locator(".card:has(.face)")).to_have_count(3)


def test_a_slow_double_click_does_not_answer_the_next_question(page):
    sit_down(page, "bus", 3)
    button(page, "Red").hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        settle(page)
    expect(page.locator(".purse")).to_contain_text("Cards 1")


def test_a_move_whose_answer_was_lost_is_not_made_again(page, console_errors):
    sit_down(page, "bus", 3)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "r")
    expect(page.locator(".notice")).to_contain_text("The server did not answer")
    expect_refusal(page, console_errors, "ERR_FAILED")
    press(page, "r")
    expect(page.locator(".purse")).to_contain_text("Cards 1")
    expect_refusal(page, console_errors, "409")


def test_a_duplicated_tab_gets_a_game_of_its_own(page):
    sit_down(page, "bus", 3)
    press(page, "r")
    with page.expect_popup() as opened:
        page.evaluate("window.open(location.href)")
    other = opened.value
    expect(other.locator(".purse")).to_contain_text("Cards 0")
    page.reload()
    expect(page.locator(".purse")).to_contain_text("Cards 1")


def test_the_page_says_when_its_game_has_gone(page, console_errors, monkeypatch):
    sit_down(page, "acey", 1)
    monkeypatch.setattr(limits, "MAX_IDLE_SECONDS", -1)
    press(page, "d")
    expect(page.locator(".notice")).to_contain_text("That game has gone")
    expect_refusal(page, console_errors, "404")
    monkeypatch.undo()
    press(page, "Enter")
    press(page, "d")
    expect(button(page, "Bet")).to_be_visible()


def test_a_ride_ends_on_the_exact_distribution(page):
    twin = BusGame(seed=3)
    sit_down(page, "bus", 3)
    while twin.moves:
        guess = twin.hint().best
        twin.play(guess)
        press(page, guess[0])
    expect(page.locator(".ending")).to_contain_text(f"{twin.cards} cards and {twin.drinks} drinks")
    expect(page.get_by_role("img", name=f"of {twin.view.table[-1].suit}").last).to_be_visible()
    expect(page.get_by_text(twin.summary().verdict)).to_be_visible()
    expect(page.get_by_role("img", name=f"your ride: {twin.cards}")).to_be_visible()


def test_cashing_out_at_the_casino(page):
    sit_down(page, "bus", 3, "schedule-1")
    button(page, "Red").click()
    button(page, "Cash out 2×").click()
    expect(page.locator(".ending")).to_contain_text("You leave with 2× your stake")
    expect(page.locator(".afterwards .best")).to_contain_text("2×")


def test_the_adviser_remembers_the_cards(page):
    page.goto("/bus/adviser")
    settle(page)
    for card in ("4 of spades", "5 of hearts"):  # red is the guess, so the first is a miss
        page.get_by_role("radio", name="Red").check()
        button(page, card).click()
        settle(page)
    page.reload()
    chance = bus.advise("5h", seen="4s").options[0].chance
    expect(page.locator(".meters .best")).to_contain_text(str(chance))
    expect(button(page, "4 of spades")).to_be_disabled()
    button(page, "ace of clubs").focus()
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft", "Enter"):
        press(page, key)
    expect(page.locator(".route").get_by_role("img", name="queen of clubs")).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator(".speech")).to_contain_text("Higher or lower? Higher.")


def hands(page):
    return page.locator(".spread").evaluate_all(
        "rows => rows.map(row => [...row.children].map(c => c.textContent || '-').join(''))"
    )


def test_scrubbing_casellas_loop(page):
    game = beggar.play("casella-2024", tricks=True)
    page.goto("/beggar?deal=casella-2024")
    expect(page.locator(".about")).to_contain_text("Known: this is casella-2024")
    expect(page.locator(".scrubber")).to_contain_text("lead-in: 34period: 440")
    slider = page.get_by_role("slider", name="Cards laid")
    slider.fill("34")
    entering = hands(page)
    assert entering == game.history[3]["hands"]

    page.locator(".scrubber svg").hover()
    page.mouse.down()
    assert 200 < int(slider.input_value()) < 270
    assert hands(page) != entering
    page.mouse.move(page.viewport_size["width"] - 1, 400)
    page.mouse.up()
    expect(slider).to_have_value("474")
    assert hands(page) == entering

    button(page, "Step").click()
    expect(slider).to_have_value("35")
    expect(page.locator(".speech")).to_contain_text("Lap 2")


def test_a_pasted_deal_plays_to_its_end_and_its_address_shares_it(page, console_errors):
    page.goto("/beggar?deal=<img src=x>")
    label = "Or paste a deal, in any notation"
    expect(error_beside(page, label)).to_contain_text("<img src=x>")
    expect_refusal(page, console_errors, "422")

    typed = "2h 9s Jd 4c Qs\n3d Kh 7c 8s 5d"
    game = beggar.play(typed)
    page.get_by_label(label).fill(typed)
    button(page, "Deal it").click()
    expect(page.locator(".about")).to_contain_text("Not known")
    assert parse_qs(urlsplit(page.url).query) == {"deal": [game.deal]}
    page.reload()
    expect(page.get_by_label(label)).to_have_value(game.deal.replace("/", "/\n"))
    assert beggar.play(page.get_by_label(label).input_value()) == game
    expect(page.locator(".about")).to_be_visible()
    page.get_by_label("Speed").select_option("A blur")
    button(page, "Play").click()
    expect(page.locator(".speech")).to_have_text(
        f"Player {game.winner} holds every card, and wins."
    )
    expect(button(page, "Play")).to_be_visible()


def test_the_buss_odds_follow_the_settings(page, console_errors):
    page.goto("/bus/odds")
    results = page.locator(".results")
    expect(results).to_contain_text("1/2 × 160/221 × 197/300 × 1/4")
    page.get_by_label("Player").select_option("observant")
    expect(results).to_contain_text("exactly 788/12495")
    page.get_by_label("Shuffle").select_option("empty")
    expect(results.locator(".tiles")).to_contain_text("±")
    page.reload()
    expect(page.get_by_label("Player")).to_have_value("observant")
    settle(page)
    page.get_by_label("Decks").fill("many")
    press(page, "Tab")
    expect(error_beside(page, "Decks")).to_contain_text("whole number")
    expect_refusal(page, console_errors, "422")


@pytest.mark.parametrize(
    ("address", "figure"),
    [
        ("/acey/odds?rules=bank&deals=50&games=100", "Best possible play11.02%"),
        ("/acey/odds?rules=shoe&deals=50&games=100", "each point is simulated"),
        ("/acey/odds?rules=red-dog&deals=5&games=100", "House edge, per ante3.16%"),
        ("/bus/odds?rules=schedule-1", "exactly 18019/12495"),
        ("/beggar/odds?rules=jacks", "14! / (10! × 4!) = 1,001"),
    ],
)
def test_other_odds(page, address, figure):
    page.goto(address)
    settle(page)
    expect(page.locator(".results")).to_contain_text(figure)


def test_every_page_fits_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    for address in PAGES:
        page.goto(address)
        page.locator(".card, .spread i, .chart").first.wait_for()
        page.wait_for_selector('[aria-busy="true"]', state="detached")
        assert page.evaluate("document.documentElement.scrollWidth") == 375, address
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 23, 20)")


def test_cards_turn_over_unless_motion_is_reduced(page):
    sit_down(page, "bus", 3)
    press(page, "r")
    expect(page.locator(".turning")).to_have_css("animation-name", "none")
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator(".turning")).to_have_css("animation-name", "turn")
