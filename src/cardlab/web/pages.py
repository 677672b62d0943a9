"""The pages' addresses and their one HTML file. js/main.js picks the page by its address."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
PAGES = (
    "/", "/acey", "/acey/odds", "/bus", "/bus/adviser", "/bus/odds", "/beggar", "/beggar/odds",
    "/class", "/result",
)  # fmt: skip


def page_html(path: str) -> str:
    """For the page at `path`. Its base leads back to the front page, in whatever folder that is."""
    base = "../" * (path.count("/") - 1) or "./"
    html = (STATIC / "index.html").read_text("utf-8")
    return html.replace('<base href="./">', f'<base href="{base}">')
