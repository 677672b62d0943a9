"""`cardlab site`"""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.screen import wants_progress


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="A new folder, or that of an earlier export.")
    ],
    pyodide: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Pyodide, unpacked. By default npm gets it."),
    ] = None,
) -> None:
    """Write the web app as static files, which need no server of ours."""
    from cardlab.site.export import export_site

    size = export_site(folder, pyodide, wants_progress())
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    print(f"The site is in {folder} ({size / 1e6:.1f} MB). Copy it to any web host, or try it with")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {join([str(folder)])}")
