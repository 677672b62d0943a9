"""`cardlab serve`."""

import contextlib
import io
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from cardlab.cli import screen
from cardlab.cli.options import examples
from cardlab.core.values import whole_number

EXAMPLES = examples("serve", "serve --host 0.0.0.0 --port 8000 --no-browser")

_EXPOSURE = (
    "Anyone who can reach this machine can now play, and can keep two of its processor cores "
    "busy. There is no password and no encryption. They cannot read or write your files. "
    "Use this on a network that you trust, and not on the internet."
)


def serve(
    port: Annotated[
        str, typer.Option("--port", metavar="N", help="The port; 0 picks a free one.")
    ] = "8052",
    host: Annotated[
        str,
        typer.Option(
            "--host", metavar="ADDRESS", help="Let others in: 0.0.0.0 serves your whole network."
        ),
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address without opening it.")
    ] = False,
) -> None:
    """Play the games and explore their odds in a browser."""
    from cardlab.web.listening import open_port
    from cardlab.web.server import Server

    opened = open_port(host, whole_number(port, "port", 0, 65_535))
    server = Server(opened)
    print(f"cardlab is at {opened.url} (Ctrl-C stops it)", flush=True)
    if opened.public_url:
        print(f"Others on your network can open {opened.public_url}", flush=True)
        _print_qr_code(opened.public_url)
        screen.tell("warning", _EXPOSURE, "yellow")
    if not no_browser:
        # On a thread, because some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[opened.url], daemon=True).start()
    server.serve_until_stopped()


def _print_qr_code(url: str) -> None:
    """White on black, whatever the terminal's colours: the blocks are the code's light squares."""
    import segno

    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty():
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    # A terminal that cannot show the blocks still has the address.
    with contextlib.suppress(UnicodeEncodeError):
        print("\n".join(lines), flush=True)
