"""`cardlab beggar ...`"""

from cardlab.cli.options import command_group

app = command_group("Beggar-my-neighbour.")
