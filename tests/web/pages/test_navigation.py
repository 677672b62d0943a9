"""Moving between pages, and what holds on all of them."""

from playwright.sync_api import expect
from web.pages.steps import button, click, field, follow, press, settle, visit

from cardlab.web.pages import PAGES


def test_links_and_back_never_reload_and_a_page_leaves_nothing_behind(page, app_url):
    visit(page, "bus/?seed=3")
    page.evaluate("window.sameDocument = true")
    follow(page, "Odds")
    assert page.url == f"{app_url}bus/odds/"
    press(page, "r")  # a guess, if the table were still listening
    follow(page, "Beggar-my-neighbour")
    expect(page).to_have_title("Beggar-my-neighbour: Watch · cardlab")
    page.go_back()
    page.go_back()
    expect(page.locator(".purse")).to_contain_text("Cards 0")
    assert page.evaluate("window.sameDocument")


def test_an_address_works_without_its_last_slash(page):
    visit(page, "bus/odds?ranks=8")
    expect(field(page, "Ranks")).to_have_value("8")
    follow(page, "Adviser")
    expect(button(page, "Undo")).to_be_visible()


def test_the_app_works_in_a_subfolder(page, app_url, served):
    asked = []

    def proxy(route):
        asked.append(route.request.url)
        route.fulfill(response=route.fetch(url=route.request.url.replace("/class/7b/", "/")))

    page.route("**/*", proxy)
    visit(page, "class/7b/bus/odds/?ranks=4")
    follow(page, "Play")
    click(page, "Red")
    assert all(url.startswith(f"{app_url}class/7b/") for url in [page.url, *asked])


def test_a_page_draws_its_frame_before_any_answer(page, served):
    page.route("**/api/**", lambda route: None)
    for address, part in [("acey/", ".felt"), ("bus/adviser/", ".felt"), ("beggar/", "textarea")]:
        page.goto(address)
        expect(page.locator(part)).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")


def test_a_wrong_address_leads_home(page, served):
    assert page.goto("bus/ods/more").status == 404
    expect(page.get_by_role("heading", name="Nothing is here")).to_be_visible()
    follow(page, "Go to the front page")
    expect(page.get_by_role("link", name="Take a seat")).to_be_visible()


def test_every_page_fits_a_phone_in_the_dark(phone):
    phone.emulate_media(color_scheme="dark")
    phone.set_viewport_size({"width": 320, "height": 568})
    for address in PAGES:
        phone.goto(f".{address}?games=20&deals=5")
        settle(phone)
        expect(phone.locator(".card, .spread i, .chart, .lesson .notice").first).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 320, address
    expect(phone.locator("body")).to_have_css("background-color", "rgb(17, 23, 20)")
