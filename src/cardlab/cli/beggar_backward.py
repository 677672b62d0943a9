"""`cardlab beggar relatives`, `identify` and `forge`."""

import typer

app = typer.Typer()
