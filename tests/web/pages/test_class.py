"""A lesson in the browser: the teacher's link, a pupil's game, and the pooled results."""

import csv
from pathlib import Path

import pytest
import segno
from playwright.sync_api import expect
from web.pages.steps import button, click, enter, error_beside, field, follow, press, settle, visit

pytestmark = pytest.mark.slow

HOSTILE_NAME = "=<img src=x> & Zoë"


def link_on(page):
    settle(page)
    return page.locator("a.long-link").get_attribute("href")


def pass_every_deal(page, deals):
    for _ in range(deals):
        press(page, "d")
        click(page, "Pass")


def paste(page, text):
    field(page, "Result links").fill(text)
    settle(page)


def test_a_lesson_from_its_link_to_its_csv(page, context):
    visit(page, "class/?game=acey&deals=2&seed=4")
    class_link = link_on(page)
    drawn = page.locator(".handout .qr path").evaluate(
        "(path, size) => [...Array(size ** 2).keys()].map((n) => +path.isPointInFill("
        "new DOMPoint(n % size + 0.5, Math.floor(n / size) + 0.5)))",
        len(matrix := segno.make_qr(class_link, error="m").matrix),
    )
    assert drawn == [square for row in matrix for square in row]

    pupil = context.new_page()
    visit(pupil, class_link)
    pass_every_deal(pupil, 1)
    pupil.reload()
    settle(pupil)
    pass_every_deal(pupil, 1)
    enter(pupil, "Your name, if you like", HOSTILE_NAME)
    first = link_on(pupil)
    click(pupil, "Play again")
    assert link_on(pupil) == first
    visit(pupil, class_link)
    pass_every_deal(pupil, 2)
    second = link_on(pupil)

    paste(page, f"Ben: {second}\n{first}, {first}\nCy: {second[:-9]}")
    page.reload()
    settle(page)
    assert link_on(page) == class_link
    expect(page.locator(".pupils tbody tr")).to_contain_text([HOSTILE_NAME, "in 1 other game"])
    expect(page.locator(".left-out li")).to_contain_text(["twice", "cut short"])
    with page.expect_download() as download:
        button(page, "Save as CSV").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [row[:3] for row in csv.reader(lines[1:])] == [
        [f"'{HOSTILE_NAME}", "1", "100"],
        ["", "1", "100"],
    ]

    visit(pupil, first)
    expect(pupil.locator("h1")).to_contain_text(HOSTILE_NAME)
    click(pupil, "Next")
    expect(pupil.locator(".speech")).to_contain_text("You have $100 after 2 deals.")


def test_rides_in_points_never_say_drink(phone, context):
    visit(phone, "class/?game=bus&rides=2&ranks=1&ties=win&drinks=1,2,3,4&seed=64")
    pupil = context.new_page()
    visit(pupil, link_on(phone))
    texts = []
    while not pupil.locator(".result-link form").is_visible():
        pupil.locator(".moves button").first.click()
        settle(pupil)
        texts.append(pupil.locator("main").inner_text())
    assert "Ride 2 of 2" in texts[-1]
    result = link_on(pupil)
    for name in ["Adviser", "Odds", "cardlab"]:
        follow(pupil, name)
        texts.append(pupil.locator("main").inner_text())
    paste(phone, result)
    expect(phone.locator(".pupils th")).to_contain_text(["Points"])
    visit(pupil, result)
    texts += [each.locator("main").inner_text() for each in (phone, pupil)]
    assert "drink" not in " ".join(texts).lower()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_rules_that_would_change_the_cards_give_no_link(page):
    visit(page, "class/?game=bus&shuffle=attempt")
    expect(error_beside(page, "Shuffle")).to_contain_text("guesses change the cards")
    expect(page.locator("a.long-link")).to_be_hidden()
    field(page, "Cards").select_option("own")
    assert "seed" not in link_on(page)
