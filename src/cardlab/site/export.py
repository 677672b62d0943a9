"""Writing the site: the pages of `serve`, Pyodide, this package and the stored answers."""

import contextlib
import hashlib
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from cardlab.core.errors import InputError
from cardlab.core.files import FilePath, as_path, reason
from cardlab.runs.progress import Progress, watching
from cardlab.site import pyodide
from cardlab.site.stored_answers import stored_answers
from cardlab.web.pages import PAGES, STATIC, page_html

# Contents by path within the site.
Files = dict[str, bytes]

_PACKAGE = Path(__file__).parent.parent
_SITE_FILES = Path(__file__).parent / "files"
_NOT_IN_A_BROWSER = ("cli", "web")
# Lists the files of the last export, which are all that the next one may replace.
_FILE_LIST = ".cardlab-site.json"
_HEAD = """\
  <meta http-equiv="Content-Security-Policy" content="default-src 'self'">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="static/icon-192.png">
    <link rel="stylesheet" href="static/css/site.css">
    <script type="module" src="static/js/parts/transport.js"></script>
  </head>"""


def export_site(
    folder: FilePath, pyodide_folder: FilePath | None = None, progress: Progress = False
) -> int:
    """Write the site, and return its size in bytes."""
    target = as_path(folder)
    try:
        old_names = _last_export(target)
        runtime = pyodide.find_pyodide(pyodide_folder)
        with watching(progress, "Working out the stored answers") as tell:
            files = _site_files(runtime, stored_answers(tell))
        _replace(target, old_names, files)
    except OSError as error:
        raise InputError(f"Cannot write the site in {target}: {reason(error)}.") from error
    return sum(map(len, files.values()))


def _site_files(runtime: Path, answers: Mapping[str, bytes]) -> Files:
    # The site's own files come second, so that its transport.js replaces the server's.
    files = _read_tree(STATIC, "static/") | _read_tree(_SITE_FILES, "")
    del files["static/index.html"]
    for page in PAGES:
        address = page.rstrip("/") + "/"
        files[f"{address[1:]}index.html"] = page_html(address).replace("</head>", _HEAD).encode()
    files |= {f"answers/{name}": contents for name, contents in answers.items()}
    files |= {f"pyodide/{name}": (runtime / name).read_bytes() for name in pyodide.FILES}
    files["cardlab.zip"] = _package_zip()
    files["service-worker.js"] = _with_file_list(files)
    return files | {".nojekyll": b""}


def _read_tree(folder: Path, prefix: str) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _package_zip() -> bytes:
    """Without dates, so that the same code gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.toml")]):
            inner = path.relative_to(_PACKAGE)
            if inner.parts[0] not in _NOT_IN_A_BROWSER:
                entry = zipfile.ZipInfo(f"cardlab/{inner.as_posix()}")
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _with_file_list(files: Files) -> bytes:
    """The service worker changes whenever any file does, which is how browsers learn of it."""
    digests = {
        name: hashlib.sha256(contents).hexdigest()
        for name, contents in files.items()
        if name != "service-worker.js"
    }
    version = hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]
    constants = f'const VERSION = "{version}";\nconst FILES = {json.dumps(list(digests))};\n\n'
    return constants.encode() + files["service-worker.js"]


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
