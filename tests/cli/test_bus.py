import csv

import pytest

from cardlab import bus


def test_odds_json(cli):
    shape = cli("bus", "odds", "--explain", "--at-least", "676", "--json").json
    assert [stage["exact"] for stage in shape["stages"]] == ["1/2", "160/221", "197/300", "1/4"]
    assert (shape["player"], shape["rules"]["shuffle"]) == ("dumb", "attempt")
    assert shape["working"]["cases"]["exact"] == "120"
    assert 1 / shape["at_least"]["chance"]["value"] == pytest.approx(879.9e6, rel=1e-4)
    assert "payout" not in shape


@pytest.mark.parametrize("command", [["odds"], ["advise"], ["chart"], ["simulate", "--games", "9"]])
def test_every_rule_flag_arrives(cli, command):
    flags = "--ties win --shuffle card --ace high --drinks 1,2,3,4 --decks 3 --ranks 4"
    flags += " --memory 5 --payouts"
    assert cli("bus", *command, *flags.split(), "1.5,2,3,4", "--json").json["rules"] == {
        "unit": "drink",
        "name": "classic",
        "ties": "win",
        "shuffle": "card",
        "ace": "high",
        "drinks": [1, 2, 3, 4],
        "decks": 3,
        "ranks": 4,
        "payouts": [1.5, 2, 3, 4],
        "memory": 5,
    }


def test_warnings_leave_the_json_clean(cli):
    outcome = cli(
        "bus", "odds", "--shuffle=empty", "--memory=3", "--games=9", "--explain", "--json"
    )
    assert outcome.err.count("warning:") == len(outcome.json["notes"]) == 2


def test_simulate_json(cli):
    shape = cli("bus", "simulate", "--games", "1_000", "--seed", "5", "--json").json
    assert (shape["games"], shape["seed"], shape["rules"]["shuffle"]) == (1000, "5", "empty")
    assert sum(games for _, games in shape["cards"]["counts"]) == 1000
    assert shape["win"]["stderr"] > 0


def test_odds_says_when_it_simulates(cli):
    flags = [
        "--player",
        "smart",
        "--shuffle",
        "empty",
        "--games",
        "200",
        "--seed",
        "1",
        "--at-least",
        "53",
    ]
    odds, simulated = cli("bus", "odds", *flags), cli("bus", "simulate", *flags)
    assert "simulated odds" in odds.out
    tail = next(line for line in odds.out.splitlines() if line.startswith("53 cards or more"))
    assert "±" in tail
    assert tail in simulated.out


def test_compare_keeps_every_repeated_flag(cli):
    shape = cli("bus", "compare", "--ties", "lose", "--ties", "lose,inside", "--json").json
    assert shape["labels"] == ["ties lose", "ties lose,inside"]
    assert cli("bus", "compare", *["--drinks", "1"] * 4).status == 2


def test_advise_json(cli):
    shape = cli("bus", "advise", "nine", "of", "spades", "--rules", "schedule-1", "--json").json
    assert shape["best"] == "cash-out"
    assert [option["guess"] for option in shape["options"]] == ["higher", "lower", "cash-out"]
    assert shape["options"][2]["payout"]["exact"] == "2"
    assert cli("bus", "advise", "--seen", "2h", "--seen", "3d", "--json").json["cards_left"] == 50


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        ("odds --drinks 0,0,0,0", "quantity"),
        ("simulate --games 50 --rules schedule-1", "quantity"),
        ("compare --games 500 --rules classic --rules schedule-1", "rules"),
        ("compare --decks 1 --decks 2 --decks 3 --ranks 3", "rules"),
        ("advise 9 --rules schedule-1", "guess"),
        ("chart --rules schedule-1", "question"),
    ],
)
def test_reports_plots_and_tables(cli, tmp_path, command, heading):
    plot, table = tmp_path / "plot.svg", tmp_path / "table.csv"
    outcome = cli("bus", *command.split(), "--plot", plot, "--csv", table)
    assert (outcome.status, "Rules" in outcome.out) == (0, True)
    assert "<svg" in plot.read_text("utf-8")
    assert next(csv.reader(table.read_text("utf-8-sig").splitlines()))[0] == heading


def test_an_output_cannot_replace_the_rule_file(cli, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text("decks = 2")
    assert cli("bus", "chart", "--rules", rules, "--csv", rules).status == 2
    assert rules.read_text() == "decks = 2"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("odds --player smrt", "Did you mean 'smart'?"),
        ("odds --rules schedule1", "Did you mean 'schedule-1'?"),
        ("odds --at-least -1", "at-least must be"),
        ("simulate --games 0", "games must be"),
        ("advise 3d 3h", "already lost"),
        ("advise 3d 3d", "the deck holds only 1"),
        ("play --ranks 2", "Nobody can ever win"),
    ],
)
def test_bad_input(cli, command, message):
    outcome = cli("bus", *command.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_playing_to_the_end_with_first_letters(cli):
    game, typed = bus.start(seed=3), ["purple", "", "?"]
    while game.moves:
        typed.append(game.hint().best)
        game.play(typed[-1])
    outcome = cli("bus", "play", "--seed", "3", typed="\n".join(word[:1] for word in typed))
    assert outcome.status == 0
    assert outcome.out.count("Answer red or black") == 2
    assert "50% (1/2)" in outcome.out
    assert "Ties lose." in " ".join(outcome.out.split())
    assert "Off the bus!" in outcome.out
    assert game.summary().verdict[:25] in outcome.out


@pytest.mark.parametrize(("typed", "summary"), [("", False), ("q\n", False), ("red\n", True)])
def test_leaving(cli, typed, summary):
    outcome = cli("bus", "play", "--seed", "1", typed=typed)
    assert (outcome.status, outcome.err, "The game so far" in outcome.out) == (0, "", summary)


def test_cashing_out_and_playing_again(cli):
    first, second = (
        "r" if bus.start("schedule-1", seed=seed).play("red")[0].card.is_red else "b"
        for seed in (1, 2)
    )
    typed = f"{first}\n$\nyes\n{second}\ncash out\nno\n"
    outcome = cli("bus", "play", "--rules", "schedule-1", "--seed", "1", typed=typed)
    assert "Staked 2, paid 4." in outcome.out
    assert "Poor moves" in outcome.out
