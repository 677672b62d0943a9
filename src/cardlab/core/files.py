"""Reading text as people save it, and writing files that are safe to open."""

import codecs
import contextlib
import csv
import io
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from cardlab.core.errors import InputError, quoted

FilePath = str | os.PathLike[str]

HOW_TO_SAVE = "Save it as CSV or plain text, in UTF-8."

# Given a free choice, the detector takes short Windows files for Korean or Central European.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_CSV_BATCH_ROWS = 10_000
_CSV_BYTES_IN_MEMORY = 1 << 23
_FORMULA_STARTS = ("=", "+", "-", "@")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# These name a file that the process has open, which must stay the same file.
_OPEN_FILES = ("/dev/std", "/dev/fd/", "/proc/")


def as_path(path: FilePath) -> Path:
    try:
        return Path(path).expanduser()
    except (TypeError, RuntimeError):
        raise InputError(f"{quoted(path)} is not the path of a file.") from None


def read_text(path: FilePath, most_bytes: int) -> str:
    try:
        with as_path(path).open("rb") as file:
            return read_stream(file, str(path), most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.") from error


def read_stream(file: IO[Any], name: str, most_bytes: int) -> str:
    """The text, from whichever encoding it was saved in, with its lines ending in \\n."""
    data: bytes | str = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{name} is larger than the limit of {most_bytes:,} bytes.")
    text = data if isinstance(data, str) else _decoded(data, name)
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _decoded(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # here, because the site does not have it

    # Dashes and suit signs look like noise to the detector, and it then prefers a misreading.
    # With no sample to judge, it takes the first encoding that fits the bytes.
    best = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{name} is not text that cardlab can read. {HOW_TO_SAVE}")
    return str(best)


def reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower().rstrip(".")


def check_writable(path: Path) -> None:
    """Refuse an output path before the work starts, and leave what is there untouched."""
    try:
        if path.exists():
            if not path.is_fifo():  # opening a pipe would wait for its reader, then end it
                path.open("ab").close()
        elif not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        elif not path.is_symlink():
            path.touch(exist_ok=False)
            path.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}.") from error


@contextlib.contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """A file whose bytes reach `path` only once all are written, so a failure spoils nothing.

    They go to a draft beside the file, which then takes its place and its permissions.
    What cannot be replaced, such as a pipe, gets a copy of the finished draft instead.
    """
    try:
        with _replacing(path.resolve()) if _can_replace(path) else _copying_to(path) as draft:
            yield draft
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}.") from error


def _can_replace(path: Path) -> bool:
    if str(path).startswith(_OPEN_FILES) or not os.access(path.resolve().parent, os.W_OK):
        return False
    if not path.exists():
        return True
    # A new file would lose the other names of a hard link.
    return path.is_file() and path.stat().st_nlink == 1 and os.access(path, os.W_OK)


@contextlib.contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".cardlab-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # a new file, or a disk without permissions
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _copying_to(path: Path) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as draft:
        yield draft
        draft.seek(0)
        with path.open("wb") as file:
            shutil.copyfileobj(draft, file)


def as_rows(columns: Mapping[str, Sequence[object]]) -> Iterator[Sequence[object]]:
    """The headings, and then each row."""
    return itertools.chain([list(columns)], zip(*columns.values(), strict=True))


def write_csv(rows: Iterable[Sequence[object]], path: Path) -> None:
    """The rows wait in a temporary file, because the last may decide how the first starts."""
    with writing(path) as file, tempfile.SpooledTemporaryFile(_CSV_BYTES_IN_MEMORY) as body:
        is_ascii, unwritten = True, iter(rows)
        while batch := list(itertools.islice(unwritten, _CSV_BATCH_ROWS)):
            text = io.StringIO()
            csv.writer(text).writerows(map(safe_cell, row) for row in batch)
            is_ascii = is_ascii and text.getvalue().isascii()
            body.write(text.getvalue().encode(errors="replace"))
        body.seek(0)
        # Without a byte-order mark, Excel reads suit signs in the system's own code page.
        file.write(b"" if is_ascii else codecs.BOM_UTF8)
        shutil.copyfileobj(body, file)


def safe_cell(cell: object) -> object:
    """Text gets spaces for its control characters, and an apostrophe if it looks like a formula.

    A spreadsheet would otherwise try to calculate a deal such as --J-Q.
    """
    if not isinstance(cell, str):
        return cell
    text = cell if cell.isprintable() else _CONTROL.sub(" ", cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
