"""`cardlab beggar ...`"""

from cardlab.cli.beggar import backward, deals, forge, hunt, odds, watch
from cardlab.cli.options import command_group

app = command_group(
    "Beggar-my-neighbour: check deals, simulate, and hunt for long and endless games.",
    "beggar play casella-2024",
)
for commands in (deals, odds, hunt, backward, forge, watch):
    app.add_typer(commands.app)
