"""Calls and requests that between them show every JSON key, and the shapes that those share."""

CALLS = """
beggar.play("casella-2024", tricks=True)
beggar.check("claims.txt")
beggar.play_many(["casella-2024"])
beggar.records()
beggar.simulate(2000, deck="8,4", seed=1)
beggar.odds("J?-?/?", deck="8,4", by="J")
beggar.odds("JJ??/?", games=500, seed=1)
beggar.sample(3, seed=1)
beggar.compare(deck=["8,4", "6,2"])
beggar.search("hunt.db", games=10_000, seed=1)
beggar.ledger.show("hunt.db")
beggar.ledger.verify("hunt.db")
beggar.ledger.merge("pool.db", "hunt.db")
beggar.census("8,4")
beggar.relatives("casella-2024")
beggar.identify("casella-2024")
beggar.forge("8,4", time="1h")
beggar.narrate(turn=5)
bus.odds(explain=True, at_least=50)
bus.odds("schedule-1")
bus.odds(player="smart", shuffle="empty", games=100, seed=1)
bus.simulate(500, rules="schedule-1", seed=1)
bus.simulate(500, at_least=53, seed=1)
bus.compare(["dumb", "observant"])
bus.advise("9", rules="schedule-1")
bus.chart("schedule-1")
acey.odds("A", "K", explain=True)
acey.odds(rules="red-dog")
acey.plan(3, goal=200)
acey.advise("3", "Q", deals=3, goal=200)
acey.outlook(goal=200)
acey.outlook(goal=200, deals=5)
acey.simulate(50, goal=200, seed=1)
acey.simulate(50, rules="pot", seed=1)
acey.compare(["kelly", "bold"], goal=200)
""".strip().splitlines()

REQUESTS = [
    ("presets", None),
    ("forms", None),
    ("acey/rules", {}),
    ("acey/odds", {"rules": "red-dog"}),
    ("acey/odds", {"decks": 100}),
    ("acey/plan", {"deals": 3, "goal": 200}),
    ("acey/outlook", {"deals": 3, "goal": 200}),
    ("acey/simulate", {"deals": 9, "games": 9, "seed": 1}),
    ("acey/lesson", {"address": "https://example.org/", "deals": 20}),
    ("bus/lesson", {"address": "https://example.org/"}),
    ("bus/rules", {}),
    ("bus/odds", {}),
    ("bus/simulate", {"games": 9, "seed": 1}),
    ("bus/advise", {"table": "3d", "guess": "higher", "card": "9s"}),
    ("beggar/rules", {}),
    ("beggar/records", None),
    ("beggar/shuffle", {"seed": 1}),
    ("beggar/play", {"deal": "casella-2024"}),
    ("beggar/odds", {"deck": "8,4"}),
    ("beggar/odds", {"games": 99, "seed": 1}),
]
GAMES = [
    ("bus", {"seed": 3}),
    ("bus", {"seed": 1, "rules": "schedule-1"}),
    ("acey", {"seed": 10, "rules": "in-between"}),
    ("acey", {"seed": 1, "rules": "pot", "deals": 12}),
]

# Members that the manual describes, beside the attributes that are named as in a result's JSON.
PLAYABLE = "moves play hint view outcome rules to_json"
DOCUMENTED = {
    "cardlab.bus.View": "table seen cards_left guesses moves chances unseen rules",
    "cardlab.bus.Game": f"{PLAYABLE} cards drinks payout summary",
    "cardlab.bus.Odds": "to_json to_markdown to_latex columns plot",
    "cardlab.acey.Situation": "bankroll goal largest_bet between win lose ev kelly deals_left "
    "pot cards seen view",
    "cardlab.acey.Game": PLAYABLE,
    "cardlab.beggar.Game": "deal outcome cards tricks winner loop history",
    "cardlab.gym.RideTheBus": "actions action_masks observe",
    "cardlab.gym.AceyDucey": "actions action_masks observe",
}

# The keys that mark each shape, and those that it sometimes has.
SHAPES = {
    "number": ("value", "exact stderr"),
    "distribution": ("mean std median quantiles pmf tail", "counts"),
    "game": ("deal outcome cards tricks winner loop", "history evenly_split"),
    "lengths": (
        "deck players games games_per_second cards tricks wins first_player_wins loops undecided "
        "longest most_tricks endless",
        "tail rules",
    ),
    "bus-rules": ("name ties shuffle ace drinks decks ranks payouts", "memory unit"),
    "bus-answer": ("rules player stages win cards drinks notes", "payout player_payout"),
    "bus-advice": ("rules table question cards_left best equally_good options notes", "move"),
    "acey-rules": (
        "name bankroll goal decks shuffle ace post pair pair_post pair_payout adjacent "
        "payouts ante",
        "seats pot_ante order match max_bet empty_pot third_card",
    ),
    "acey-chances": ("between win lose push ev kelly working", ""),
    "beggar-rules": ("name deck players pile ending", ""),
    "open-game": ("id turn rules_in_words", ""),
}
