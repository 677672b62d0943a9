"""`cardlab bus ...`"""

from cardlab.cli.options import command_group

app = command_group("Ride the Bus.")
