"""`cardlab acey ...`"""

from cardlab.cli.options import command_group

app = command_group("Acey Ducey.")
