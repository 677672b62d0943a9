"""How the exported site starts and updates, on hosts that do not always behave."""

import functools
import http.server
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect
from web.pages.steps import button, settle, visit, wait_until_kept

from cardlab.site import archives, export, pyodide

pytestmark = pytest.mark.site

ASK = """async ([path, body]) => {
  const { request } = await import(new URL("static/js/parts/transport.js", document.baseURI));
  return request(path, body).catch(({ message }) => message);
}"""
# Waits until a sound snapshot is kept, and then replaces some text in it.
EDIT_SNAPSHOT = """async ([from, to]) => {
  const cache = await caches.open(`cardlab-snapshot ${document.baseURI}`);
  let kept, memory, text;
  while (!text?.includes("hiwireKeys")) {
    kept = await cache.match("snapshot");
    memory = new Uint8Array(await kept?.arrayBuffer());
    text = new TextDecoder("latin1").decode(memory);
  }
  for (const { index } of text.matchAll(from)) memory.set(new TextEncoder().encode(to), index);
  await cache.put("snapshot", new Response(memory, { headers: kept.headers }));
}"""
# Resolves when the service worker that the host now has is either in use or rejected.
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  while (installing && !["activated", "redundant"].includes(installing.state)) {
    await new Promise((changed) => (installing.onstatechange = changed));
  }
}"""


class Files(http.server.SimpleHTTPRequestHandler):
    def guess_type(self, path):
        wrong = (kind for end, kind in self.server.types.items() if str(path).endswith(end))
        return next(wrong, None) or super().guess_type(path)

    def copyfile(self, source, connection):
        if self.path.endswith(".wasm"):
            connection.write(source.read(5_000_000))
            self.server.flowing.wait()
        shutil.copyfileobj(source, connection)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def folder(site_folder, tmp_path):
    return shutil.copytree(site_folder, tmp_path / "site")


@pytest.fixture
def files(folder):
    """A host of its own for each test, with `types` to get wrong and a download to hold up."""
    handler = functools.partial(Files, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        host.types, host.flowing = {}, threading.Event()
        host.flowing.set()
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.flowing.set()
        host.shutdown()


@pytest.fixture
def app_url(files):
    return f"http://127.0.0.1:{files.server_port}/"


@pytest.fixture
def tab(context):
    """Unlike `page`, it may log errors."""
    return context.new_page()


@pytest.fixture
def export_again(folder, site_folder, monkeypatch):
    """With one more stored answer, and the same Python code unless `as_source`."""
    answers = {path.name: path.read_bytes() for path in (folder / "answers").iterdir()}
    names = ("cardlab.zip", "pyodide/python_stdlib.zip")
    code = [(site_folder / name).read_bytes() for name in names]

    def write(as_source=False):
        monkeypatch.setattr(export, "stored_answers", lambda tell: answers | {"new.json": b"7"})
        if as_source:
            monkeypatch.setattr(archives.shutil, "which", lambda name: None)
        else:
            monkeypatch.setattr(export, "python_archives", lambda runtime: code)
        export.export_site(folder, pyodide.find_pyodide(None))

    return write


def ask(page, path, body=None):
    return page.evaluate(ASK, [path, body] if body is not None else [path])


def site_caches(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("cardlab ")]


def test_later_visits_start_from_a_snapshot_and_draw_their_own_seeds(page):
    page.goto("./")
    expect(page.locator(".banner")).to_contain_text("ready for use offline")
    page.evaluate(EDIT_SNAPSHOT, ["Nothing is here", "Nothing is HERE"])
    draws = []
    for _ in range(2):
        page.reload()
        assert "Nothing is HERE" in ask(page, "nowhere")
        draws += [ask(page, "bus/simulate", {"games": 2})["seed"], ask(page, "bus/games", {})["id"]]
    assert len(set(draws)) == 4


def test_a_damaged_snapshot_is_replaced(tab):
    tab.goto("./")
    wait_until_kept(tab)
    tab.evaluate(EDIT_SNAPSHOT, ["hiwireKeys", "damagedKey"])
    tab.reload()
    assert "Nothing is here" in ask(tab, "nowhere")
    tab.evaluate(EDIT_SNAPSHOT, ["Nothing is here", "Nothing is HERE"])
    tab.reload()
    assert "Nothing is HERE" in ask(tab, "nowhere")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("static makeMemorySnapshot", "static renamed"),
        ("API.config._makeSnapshot&&(", "API.config._makeSnapshot&&(gone(),"),
    ],
)
def test_a_pyodide_whose_snapshots_have_changed_starts_plainly(tab, folder, old, new):
    script = folder / "pyodide/pyodide.asm.mjs"
    assert old.encode() in script.read_bytes()
    script.write_bytes(script.read_bytes().replace(old.encode(), new.encode()))
    tab.goto("bus/")
    expect(button(tab, "Red")).to_be_enabled()


def test_an_export_without_node_works_and_does_not_use_the_snapshot_of_another(page, export_again):
    page.goto("./")
    wait_until_kept(page)
    page.evaluate(EDIT_SNAPSHOT, ["Nothing is here", "Nothing is HERE"])
    export_again(as_source=True)
    page.evaluate(UPDATE)
    page.reload()
    assert "Nothing is here" in ask(page, "nowhere")


def test_a_new_export_takes_over_only_when_it_is_whole(page, folder, export_again):
    visit(page, "./")
    wait_until_kept(page)
    before = site_caches(page)
    export_again()
    (folder / "answers/new.json").write_bytes(b"6")
    page.evaluate(UPDATE)
    assert site_caches(page) == before
    expect(button(page, "Reload")).to_have_count(0)

    # The host now says that the file has not changed if it is asked, since its date has not.
    (folder / "right.json").write_bytes(b"7")
    shutil.copystat(folder / "answers/new.json", folder / "right.json")
    (folder / "right.json").replace(folder / "answers/new.json")
    page.evaluate(UPDATE)
    expect(button(page, "Reload")).to_be_visible()
    # Any link loads the new pages afresh, as the button does.
    with page.expect_event("load"):
        page.get_by_role("link", name="Ride the Bus", exact=True).click()
    settle(page)
    expect(button(page, "Reload")).to_have_count(0)
    assert len(site_caches(page)) == 1
    assert site_caches(page) != before
    assert page.evaluate("caches.match('answers/new.json').then((kept) => kept.json())") == 7


def test_python_loads_whatever_types_the_host_gives_it_and_then_works_offline(tab, files):
    files.types = {".wasm": "application/octet-stream", ".mjs": "text/plain", ".zip": "text/plain"}
    tab.goto("bus/")
    expect(button(tab, "Red")).to_be_enabled()
    wait_until_kept(tab)
    files.verify_request = lambda *request: False
    tab.reload()
    expect(button(tab, "Red")).to_be_enabled()


def test_a_page_whose_scripts_cannot_run_names_the_cause(tab, files, folder):
    (folder / "static/js/parts/dom.js").write_text("syntax from the future")
    tab.goto("./")
    expect(tab.get_by_role("alert")).to_contain_text("This browser may be too old")
    files.types = {".js": "text/plain"}
    tab.context.new_cdp_session(tab).send("Network.clearBrowserCache")
    tab.goto("bus/odds/")
    expect(tab.get_by_role("alert")).to_contain_text("The host sends .js files as text/plain")
    tab.goto((folder / "index.html").as_uri())
    expect(tab.get_by_role("alert")).to_contain_text("It was opened as a file")


def test_a_visitor_can_leave_during_the_download_and_come_back(tab, files):
    files.flowing.clear()
    tab.goto("bus/")
    tab.wait_for_function("() => document.querySelector('.banner progress')?.value > 0.6")
    tab.goto("manifest.json")
    files.flowing.set()
    tab.go_back(wait_until="commit")
    expect(button(tab, "Red")).to_be_enabled()


def test_a_download_shows_its_progress_and_a_stall_and_can_go_on(page, files):
    files.flowing.clear()
    page.clock.install()
    page.goto("bus/")
    page.wait_for_function("() => document.querySelector('.banner progress')?.value > 0.6")
    while "stalled" not in (said := page.locator(".banner").inner_text()):
        page.clock.fast_forward(10_000)
    assert "stalled at 6" in said
    files.flowing.set()
    expect(button(page, "Red")).to_be_enabled()
    expect(page.locator(".banner")).not_to_contain_text("stalled")


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("pyodide/pyodide.mjs", None, "The host answered 404 for pyodide.mjs"),
        ("cardlab.zip", None, "The host answered 404 for cardlab.zip"),
        ("pyodide/pyodide.asm.wasm", b"half", "being updated"),
    ],
)
def test_a_failure_to_load_is_told_and_can_be_tried_again(tab, folder, name, contents, cause):
    whole = (folder / name).rename(folder / "whole")
    if contents:
        (folder / name).write_bytes(contents)
        os.utime(folder / name, (10**9, 10**9))  # older than the whole file
    tab.goto("./")
    expect(tab.locator(".banner")).to_contain_text("Python could not be loaded")
    expect(tab.locator(".banner")).to_contain_text(cause)
    whole.replace(folder / name)
    with tab.expect_event("load"):
        button(tab, "Try again").click()
    assert "Nothing is here" in ask(tab, "nowhere")
