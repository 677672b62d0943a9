"""What only the exported site does. The other tests of the pages run against it too."""

import re

import pytest
from playwright.sync_api import expect
from surface.samples import REQUESTS
from web.pages.steps import button, click, follow, press, settle, visit

from cardlab.api.open_games import OpenGames
from cardlab.api.routes import answer
from cardlab.site import export

pytestmark = pytest.mark.site

ASK = """async ([path, body]) => {
  const { request } = await import(new URL("static/js/parts/transport.js", document.baseURI));
  return request(path, body ?? undefined).catch(({ message }) => ({ error: message }));
}"""


@pytest.fixture(scope="module")
def app_url(site_url):
    return site_url


def wait_until_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


def comparable(shape):
    """Without timings, and to the digits on which two machines' logarithms agree."""
    if isinstance(shape, dict):
        return {key: comparable(shape[key]) for key in shape if "second" not in key}
    if isinstance(shape, list):
        return list(map(comparable, shape))
    return float(f"{shape:.11g}") if isinstance(shape, float) else shape


def test_it_gives_the_json_that_the_server_gives(page):
    visit(page, "./")
    requests = [
        *((path, body) for path, body in REQUESTS if path not in ("acey/plan", "acey/outlook")),
        ("acey/plan", {"rules": "in-between", "deals": "300"}),
        ("acey/simulate", {"rules": "pot", "deals": 30, "games": 20, "seed": 2}),
        ("bus/simulate", {"player": "smart", "games": 50, "seed": 2**100}),
        ("beggar/odds", {"games": 50, "seed": 2, "players": 4, "pile": "reversed"}),
    ]
    for path, body in requests:
        body = body | {"seed": str(body["seed"])} if body and "seed" in body else body
        status, served = answer(
            "GET" if body is None else "POST", f"/api/{path}", body, OpenGames()
        )
        expected = served if status == 200 else {"error": served["error"]}
        got = page.evaluate(ASK, [path, body])
        assert comparable(got) == comparable(expected), path


def test_each_pages_first_figures_show_before_python_has_loaded(page):
    page.context.route("**/pyodide.mjs", lambda route: None)  # never answered
    for address in ("acey/odds/", "bus/odds/", "beggar/odds/", "bus/adviser/", "beggar/"):
        visit(page, address)
        expect(page.locator(".banner")).to_contain_text("Loading Python")
        expect(page.locator("main")).to_contain_text(re.compile(r"\d%|never ends"))
        expect(page.locator(".results .notice")).to_have_count(0)


def test_python_loads_once_and_then_all_works_with_the_network_off(page, file_server, monkeypatch):
    started = []
    page.on("worker", lambda worker: started.append(worker.url))
    visit(page, "bus/?seed=3")
    press(page, "r")
    table = page.locator(".felt").inner_text()
    follow(page, "Acey Ducey")
    follow(page, "Odds")
    assert len(started) == 1
    wait_until_kept(page)
    context = page.context
    page.close()

    context.set_offline(True)
    # The browser's switch may not reach a service worker, so the server hangs up too.
    monkeypatch.setattr(file_server, "verify_request", lambda *request: False)
    page = context.new_page()
    visit(page, "bus/")
    assert page.locator(".felt").inner_text() == table
    visit(page, "bus/odds?ranks=8&ties=lose,inside")
    expect(page.locator("main")).to_contain_text("23/372")


def test_what_needs_a_compiler_gives_its_command(page):
    visit(page, "acey/odds/?post=2")
    expect(page.locator(".command").last).to_contain_text("cardlab acey plan --rules=deck --post=2")
    expect(page.locator("main")).to_contain_text("Games that went broke")


def test_stop_frees_python_for_the_next_request(page):
    page.goto("beggar/odds/?games=1e7")
    page.wait_for_function("() => document.querySelector('progress')?.value > 0")
    click(page, "Stop")
    follow(page, "Ride the Bus")
    expect(button(page, "Red")).to_be_enabled()


def test_a_new_export_replaces_the_cached_one(page, site_folder, monkeypatch):
    visit(page, "./")
    wait_until_kept(page)
    before = page.evaluate("caches.keys()")
    answers = {path.name: path.read_bytes() for path in (site_folder / "answers").iterdir()}
    monkeypatch.setattr(export, "stored_answers", lambda progress: answers | {"new.json": b"7"})
    export.export_site(site_folder)
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    with page.expect_navigation():
        button(page, "Reload").click()
    settle(page)
    page.wait_for_function("() => navigator.serviceWorker.controller.state === 'activated'")
    after = page.evaluate("caches.keys()")
    assert len(after) == len(before) == 1
    assert after != before
    assert page.evaluate("caches.match('answers/new.json').then((kept) => kept.json())") == 7
