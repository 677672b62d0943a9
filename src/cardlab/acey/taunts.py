"""What the dealer says to a player who passes."""

# For a deal that was right to pass.
GRUDGING = (
    "Sensible. I hate sensible.",
    "Correct, and no fun at all.",
    "Your accountant would be so proud.",
    "Fine. I was only going to spend it on felt.",
    "You have been reading the odds again, haven't you?",
    "Another thrilling round of Not Playing.",
    "The chair is for customers, you know.",
    "I shuffled for this.",
    "Shall I fetch you a blanket while you wait?",
    "Your wallet sends its thanks. I do not.",
    "A bold display of sitting still.",
    "Take your time. The cards are only paper, and I am only ageing.",
    "Spoken like someone who packs an umbrella for the desert.",
    "And the crowd goes mild.",
)

# For a deal that favoured the player.
GLEEFUL = (
    "You could have parked a bus in that gap.",
    "I will tell the bank that it can sleep soundly.",
    "Were you waiting for a written invitation?",
    "That was the good one. I thought you should know.",
    "Opportunity knocked, and you hid behind the sofa.",
    "Somewhere a mathematician just dropped a teacup.",
    "Is that clucking? I could swear I heard clucking.",
    "How kind of you to leave my money where it is.",
    "I would have bet on that, and I work here.",
    "Keep your dollars warm, then. They may hatch.",
)


def taunt(favourable: bool, turn: int) -> str:
    """Successive turns go through a whole set before any line comes back."""
    lines = GLEEFUL if favourable else GRUDGING
    return lines[turn % len(lines)]
