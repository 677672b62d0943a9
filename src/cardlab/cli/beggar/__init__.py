"""`cardlab beggar ...`"""

from cardlab.cli.beggar import backward, deals, forge, hunt, odds, watch
from cardlab.cli.options import command_group

app = command_group(
    "Beggar-my-neighbour: check deals, simulate, and hunt for long and endless games.\n\n"
    "Players take turns to lay their top card on a pile, until a jack, queen, king or ace makes "
    "the next player pay 1, 2, 3 or 4 cards. Another such card passes the debt on; otherwise "
    "whoever laid the last one takes the pile, and the last player with cards wins.",
    "beggar play casella-2024",
)
for commands in (deals, odds, hunt, backward, forge, watch):
    app.add_typer(commands.app)
