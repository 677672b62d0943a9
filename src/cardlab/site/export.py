"""Writing the site: the pages of `serve`, Pyodide, this package and the stored answers."""

import base64
import contextlib
import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardlab.core.errors import InputError
from cardlab.core.files import FilePath, as_path, reason
from cardlab.runs.progress import Progress, watching
from cardlab.site import pyodide
from cardlab.site.archives import LIBRARY_ZIP, PACKAGE_ZIP, python_archives
from cardlab.site.stored_answers import stored_answers
from cardlab.web.pages import PAGES, STATIC, page_html

# Contents by path within the site.
Files = dict[str, bytes]

_SITE_FILES = Path(__file__).parent / "files"
_SERVICE_WORKER = "service-worker.js"
# Lists the files of the last export, which are all that the next one may replace.
_FILE_LIST = ".cardlab-site.json"
# What the site adds to each page, before its title. The check is inline, because it must run when
# the host's scripts cannot.
_EARLY_HEAD = """\
<meta http-equiv="Content-Security-Policy"
      content="default-src 'self'; script-src 'self' '{check_digest}'">
    <meta name="python-bytes" content="{python_bytes}">
    <script>{check}</script>
    <script type="module" async src="static/js/site/launch.js"></script>
    <title>"""
_LATE_HEAD = """\
  <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="static/icon-192.png">
    <link rel="stylesheet" href="static/css/site.css">
    <script type="module" src="static/js/parts/transport.js"></script>
  </head>"""


def export_site(
    folder: FilePath, pyodide_folder: FilePath | None = None, progress: Progress = False
) -> int:
    """Write the web app as static files.

    Args:
        folder: A new or empty folder, or that of an earlier export.
        pyodide_folder: Pyodide, unpacked. By default npm gets it.
        progress: True for a progress bar, or a function to call with the work done and in all.

    Returns:
        The site's size in bytes.
    """
    target = as_path(folder)
    try:
        old_names = _last_export(target)
        runtime = pyodide.find_pyodide(pyodide_folder)
        with watching(progress, "Working out the stored answers") as tell:
            answers = stored_answers(tell)
        files = _site_files(runtime, answers)
        _replace(target, old_names, files)
    except OSError as error:
        raise InputError(f"Cannot write the site in {target}: {reason(error)}.") from error
    return sum(map(len, files.values()))


def _site_files(runtime: Path, answers: Mapping[str, bytes]) -> Files:
    # The site's own files come second, so that its transport.js replaces the server's.
    files = _read_tree(STATIC, "static/") | _read_tree(_SITE_FILES, "")
    del files["static/index.html"]
    files |= {f"answers/{name}": contents for name, contents in answers.items()}
    files |= {f"pyodide/{name}": (runtime / name).read_bytes() for name in pyodide.FILES}
    files[PACKAGE_ZIP], files[f"pyodide/{LIBRARY_ZIP}"] = python_archives(runtime)
    pages = _pages(files)
    # The service worker is written last, so that it never names a file that is still to come.
    script = files.pop(_SERVICE_WORKER)
    return {
        **files,
        **{f"{folder}index.html": html.encode() for folder, html in pages.items()},
        ".nojekyll": b"",
        _SERVICE_WORKER: _description(files, pages) + script,
    }


def _read_tree(folder: Path, prefix: str) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _pages(files: Files) -> dict[str, str]:
    """Each page's HTML, by its folder, such as "bus/odds/"."""
    check = (_SITE_FILES / "static/js/site/startup-check.js").read_text("utf-8")
    # The files that python-loader.js counts as it downloads them.
    counted = (name for name in files if name.endswith((".wasm", ".zip", "-lock.json")))
    head = _EARLY_HEAD.format(
        check=check,
        check_digest=_digest(check.encode()),
        python_bytes=sum(len(files[name]) for name in counted),
    )
    addresses = (page.rstrip("/") + "/" for page in PAGES)
    return {
        address[1:]: page_html(address).replace("<title>", head).replace("</head>", _LATE_HEAD)
        for address in addresses
    }


def _description(files: Files, pages: Mapping[str, str]) -> bytes:
    """The service worker's first line. Browsers learn of a new export when it changes."""
    export = {"digests": {name: _digest(files[name]) for name in files}, "pages": pages}
    version = hashlib.sha256(json.dumps(export).encode()).hexdigest()[:16]
    return f"const EXPORT = {json.dumps({'version': version, **export})};\n\n".encode()


def _digest(contents: bytes) -> str:
    """In the form in which browsers check it."""
    return f"sha256-{base64.b64encode(hashlib.sha256(contents).digest()).decode()}"


def _last_export(folder: Path) -> list[str]:
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    with contextlib.suppress(FileNotFoundError, NotADirectoryError, ValueError):
        names = json.loads((folder / _FILE_LIST).read_bytes())
        if isinstance(names, list) and all(_is_within(folder, name) for name in names):
            return names
    raise InputError(
        f"{folder} exists, and is not a site that cardlab wrote. Name a new or empty folder."
    )


def _is_within(folder: Path, name: object) -> bool:
    return isinstance(name, str) and folder.resolve() in (folder / name).resolve().parents


def _replace(folder: Path, old_names: Iterable[str], files: Files) -> None:
    """Files that others added, such as a CNAME or a git repository, stay."""
    outdated = sorted(set(old_names) - set(files))
    folder.mkdir(parents=True, exist_ok=True)
    # Listed first, so that an export that is cut short can be run again.
    (folder / _FILE_LIST).write_text(json.dumps([*files, *outdated]), "utf-8")
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents)
    for name in outdated:
        (folder / name).unlink(missing_ok=True)
    (folder / _FILE_LIST).write_text(json.dumps(list(files)), "utf-8")
