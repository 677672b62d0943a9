import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from cardlab import InputError
from cardlab.site import browser, export, pyodide
from cardlab.web.pages import PAGES, STATIC


@pytest.fixture
def runtime(tmp_path, monkeypatch):
    """Stands in for Pyodide, and skips the stored answers and the bytecode, which take seconds."""
    monkeypatch.setattr(export, "stored_answers", lambda progress: {"index.json": b"[]"})
    monkeypatch.setattr(shutil, "which", lambda name: None)
    (folder := tmp_path / "runtime").mkdir()
    for name in pyodide.FILES:
        (folder / name).write_text(name)
    return folder


def test_the_site_has_every_page_and_the_servers_own_files(cli, tmp_path, runtime):
    site = tmp_path / "my site"
    assert cli("site", site, "--pyodide", runtime).status == 0
    assert all((site / page.strip("/") / "index.html").is_file() for page in PAGES)
    assert '<base href="../../">' in (site / "bus/odds/index.html").read_text()
    assert "Mozilla Public License" in (site / "pyodide/LICENSE.txt").read_text()
    differing = [
        path.name
        for path in STATIC.glob("*/**/*.*")
        if path.read_bytes() != (site / "static" / path.relative_to(STATIC)).read_bytes()
    ]
    assert differing == ["transport.js"]


@pytest.mark.parametrize(
    ("node", "cause"), [(None, "Node.js is not installed"), (sys.executable, "could not run")]
)
def test_without_a_working_node_the_code_stays_as_source_and_it_says_so(
    cli, tmp_path, runtime, monkeypatch, node, cause
):
    monkeypatch.setattr(shutil, "which", lambda name: node)
    outcome = cli("site", site := tmp_path / "site", "--pyodide", runtime)
    assert outcome.status == 0
    assert all(words in " ".join(outcome.err.split()) for words in (cause, "The site works"))
    assert (site / "pyodide/python_stdlib.zip").read_text() == "python_stdlib.zip"
    wanted = {"cardlab/site/browser.py", "cardlab/beggar/catalogue.toml", "segno/LICENSE"}
    assert wanted <= set(zipfile.ZipFile(site / "cardlab.zip").namelist())


def test_starting_imports_no_package_that_a_browser_lacks():
    script = (
        "import sys; before = set(sys.modules); import cardlab.site.browser; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in imported if name[0] != "_"} - sys.stdlib_module_names == {"cardlab"}


def test_a_new_export_replaces_its_own_files_and_no_others(tmp_path, runtime, monkeypatch):
    site = tmp_path / "site"

    def version():
        export.export_site(site, runtime)
        return (site / "service-worker.js").read_text().split("\n")[0]

    first = version()
    (site / "CNAME").write_text("ours")
    assert version() == first
    monkeypatch.setattr(export, "stored_answers", lambda progress: {"other.json": b"[]"})
    assert version() != first
    assert [path.name for path in (site / "answers").iterdir()] == ["other.json"]
    assert (site / "CNAME").read_text() == "ours"


@pytest.mark.parametrize("listing", [None, "{", '["../thesis.txt"]', "{}"])
def test_a_folder_that_it_did_not_write_is_refused(tmp_path, runtime, listing):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("mine")
    if listing:
        (site / ".cardlab-site.json").write_text(listing)
    for folder in (site, site / "index.html"):
        with pytest.raises(InputError, match="not a site that cardlab wrote"):
            export.export_site(folder, runtime)
    assert (site / "index.html").read_text() == "mine"


def test_without_pyodide_it_says_both_ways_to_get_it(cli, tmp_path, runtime, monkeypatch):
    monkeypatch.setattr(pyodide.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    (runtime / "pyodide.asm.wasm").unlink()
    for flags, cause, way in [
        ([], "npm is not installed", "install Node.js"),
        (["--pyodide", runtime], "asm.wasm", "leave out --pyodide"),
        (["--pyodide", tmp_path / "none"], "it is no folder", "leave out --pyodide"),
    ]:
        outcome = cli("site", tmp_path / "site", *flags)
        assert outcome.status == 2
        assert all(words in outcome.err for words in (cause, way, "unpack", "--pyodide"))
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise SystemExit('no network')", "no network"),
        (f"open('pyodide-{pyodide.VERSION}.tgz', 'w')", "checksum is wrong"),
    ],
)
def test_a_failed_or_wrong_download_is_refused(tmp_path, monkeypatch, script, cause):
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda npm, **options: run([sys.executable, "-c", script], **options)
    )
    monkeypatch.setattr(pyodide.platformdirs, "user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    with pytest.raises(InputError, match=cause):
        pyodide.find_pyodide(None)


def respond(go_on=lambda share: True, **message):
    return json.loads(browser.respond(json.dumps(message), go_on))


def test_long_work_stops_when_it_is_not_wanted():
    stopped = respond(lambda share: False, path="bus/simulate", body={"games": 100})
    assert stopped["answer"]["error"] == "Stopped."
