"""What one request may ask for. A server is shared, so these are far below the library's."""

MAX_BODY_BYTES = 64_000
# For /api/class/results, whose body is a whole chat or form.
MAX_PASTED_BYTES = 2_000_000
MAX_BODY_SECONDS = 10

MAX_OPEN_GAMES = 2000
MAX_IDLE_SECONDS = 4 * 3600

# For each of the two workers.
MAX_WAITING_REQUESTS = 64
# Of processor time, not counting a simulation's first compilation.
MAX_WORK_SECONDS = 20
# By the clock, for a turn in the queue and again for the answer.
MAX_WAIT_SECONDS = 180

MAX_DECKS = 8
MAX_DRINKS = 10
MAX_BUS_GAMES = 2_000_000
MAX_ADVISER_TURNS = 1000

# Also of the starting bankroll.
MAX_ACEY_GOAL = 10_000
MAX_ACEY_DEALS = 1000
# Deals × goal², which a plan's time follows.
MAX_ACEY_PLAN_WORK = 3 * 10**10
MAX_ACEY_GAMES = 100_000

MAX_BEGGAR_DECK_CARDS = 104
# Of a simulated game, and of one that is watched.
MAX_BEGGAR_GAME_CARDS = 50_000
MAX_BEGGAR_REPLAY_CARDS = 100_000
MAX_BEGGAR_GAMES = 10_000_000
