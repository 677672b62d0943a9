"""The routes that compute, against the commands that they mirror."""

import pytest

from cardlab import beggar
from cardlab.bus.game import Game

SAME_AS_THE_COMMAND = [
    ("acey/odds", {"rules": "red-dog", "decks": 8}, []),
    ("acey/plan", {"deals": 20, "goal": "$400"}, []),
    ("acey/outlook", {"deals": 30, "player": "flat", "stake": 20, "goal": 400}, []),
    ("acey/simulate", {"games": "1e3", "deals": 50, "rules": "shoe", "seed": 4}, []),
    ("bus/odds", {"player": "observant", "ties": "win", "drinks": "1,2,3,4"}, ["--explain"]),
    ("bus/simulate", {"games": "2,000", "player": "smart", "seed": 4}, []),
]


def without_speed(answer):
    return {key: value for key, value in answer.items() if key != "games_per_second"}


@pytest.mark.parametrize(("route", "fields", "more_flags"), SAME_AS_THE_COMMAND)
def test_a_route_answers_as_its_command(ask, cli, route, fields, more_flags):
    flags = [f"--{name}={value}" for name, value in fields.items()]
    printed = cli(*route.split("/"), *flags, *more_flags, "--json").json
    assert without_speed(ask(route, **fields)) == without_speed(printed)


def test_a_small_deck_is_counted_and_any_other_sampled(ask):
    counted = without_speed(ask("beggar/odds", deck="8,2,1"))
    about = {"counts": [8, 2, 1], "distinct_deals": "495"}
    assert counted == without_speed(beggar.census("8,2,1").to_json()) | about
    sampled = ask("beggar/odds", games=1000, seed=2)
    assert sampled["cards"] == beggar.simulate(1000, seed=2).cards.to_json()
    assert "stderr" in ask("beggar/odds", deck="8,2,1", players=3, games=100)["cards"]["mean"]


def test_every_catalogue_entry_replays_within_the_limits_and_is_known(ask, client):
    catalogue = client.get("/api/beggar/records").json()
    assert catalogue == beggar.records().to_json()
    for entry in catalogue["records"] + catalogue["cycles"]:
        game = ask("beggar/play", deal=entry["name"])
        assert game["history"][-1]["cards"] == entry["cards"]
        assert entry["name"] in game["known"]


def test_a_shuffled_deal_follows_its_seed_and_is_not_known(ask):
    shuffled = ask("beggar/shuffle")
    assert ask("beggar/shuffle", seed=shuffled["seed"]) == shuffled
    game = ask("beggar/play", deal=ask("beggar/shuffle", seed=1)["deal"])
    assert (game["known"], game["notes"]) == ([], [])
    assert "missing" in ask("beggar/play", deal="J--/Q--")["notes"][0]


@pytest.mark.parametrize(
    "rules",
    [{}, {"shuffle": "attempt"}, {"shuffle": "card"}, {"ties": "redraw", "ranks": 3}, {"ranks": 4}],
)
def test_the_adviser_follows_a_real_game_through_its_shuffles(ask, rules):
    game, advice = Game(seed=93, **rules), ask("bus/advise", **rules)
    while game.moves and game.cards < 60:
        assert advice["options"] == game.hint().to_json()["options"]
        assert sorted(advice["gone"]) == sorted(map(str, game.view.seen))
        # Poor play at the last question, to make the ride outlast the deck.
        guess = min(game.hint().options, key=lambda option: option.chance).guess
        guess = guess if len(game.view.table) == 3 else game.hint().best
        for event in (event for event in game.play(guess) if event.card):
            position = {"table": advice["table"], "seen": advice["seen"], **rules}
            advice = ask("bus/advise", guess=guess, card=str(event.card), **position)
            won = game.outcome and event.kind == "right"
            assert advice["verdict"] == ("won" if won else event.kind)
    assert game.cards > game.rules.size
