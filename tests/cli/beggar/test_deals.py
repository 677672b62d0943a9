import json
import signal
import subprocess
import sys

import pytest

CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"


@pytest.mark.parametrize(
    "arguments",
    [
        [CASELLA, "--json"],
        ["--json", *CASELLA.split("/")],
        ["--json", "--", CASELLA],
        [CASELLA.lower(), "--max-cards", "1e3", "--json"],
        ["--max-cards=1000", CASELLA.replace("/", ""), "--json"],
        ["-", "--json"],
    ],
)
def test_a_deal_that_starts_with_dashes(cli, arguments):
    assert cli("beggar", "play", *arguments, typed=CASELLA + "\r\n").json == {
        "deal": CASELLA,
        "outcome": "loop",
        "cards": 474,
        "tricks": 66,
        "winner": None,
        "loop": {"lead_in": {"cards": 34, "tricks": 4}, "period": {"cards": 440, "tricks": 62}},
        "evenly_split": True,
    }


def test_short_hands_that_look_like_flags(cli):
    assert cli("beggar", "play", "-j", "--", "--jack", "--json").status == 2
    outcome = cli("beggar", "play", "-j", "--", "--qa", "--json")
    assert outcome.json["deal"] == "-J/--/--QA"
    assert outcome.err.startswith("warning: This deal of 8 cards is not from a named deck")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "--j-x/--"], "--j-x/--\n      ^"),
        (["play", CASELLA, "--trick"], "No such option"),
        (["play", CASELLA, "--max-cards"], "requires an argument"),
        (["play"], "Missing argument"),
        (["check", "absent.csv"], "Cannot read absent.csv"),
        (["simulate", "--games", "lots"], "whole number"),
        (["simulate", "--games", "1e15", "--plot", "no/such/folder.png"], "no folder"),
        (["simulate", "--games", "1e15", "--plot", "lengths.gif"], ".png, .svg or .pdf"),
    ],
)
def test_bad_input_exits_2_with_a_message(cli, arguments, cause):
    outcome = cli("beggar", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith("error: ")
    assert cause in outcome.err


def test_tricks_are_ready_to_print(cli):
    lines = cli("beggar", "play", "nessler-2022", "--tricks").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line[:5].strip().replace(",", "").isdigit() for line in lines) == 1165


def test_a_wrong_claim_exits_1(cli):
    outcome = cli("beggar", "check", "-", typed="paulhus-1999 4791\n\npaulhus-1999 4792\n")
    assert outcome.status == 1
    assert "counting the failed draw" in outcome.out


def test_our_csv_is_safe_in_a_spreadsheet_and_reads_back(cli, tmp_path):
    table = tmp_path / "records.csv"
    cli("beggar", "records", "--csv", table)
    assert ",-" not in table.read_text()
    deals = cli("beggar", "check", table, "--json").json["deals"]
    assert [deal["claim"]["holds"] for deal in deals] == [True] * (12 + 18 + 23)
    assert cli("beggar", "check", table, "--csv", table).status == 2


@pytest.mark.parametrize(
    "command",
    [
        "records",
        "sample --games 60 --seed 1",
        "sample --games 60 --seed 1 --players 7 --max-cards 300",
        "sample --games 60 --seed 1 --pile reversed --ending empty",
        "check - --ending empty",
    ],
)
def test_our_tables_read_back_with_no_flags_and_no_warnings(cli, tmp_path, command):
    table = tmp_path / "deals.csv"
    cli("beggar", *command.split(), "--csv", table, typed="casella-2024\nkleber-1999")
    outcome = cli("beggar", "check", table, "--json")
    assert (outcome.json["claims"], outcome.err) == (len(table.read_text().splitlines()) - 1, "")
    table.write_text(table.read_text().replace("finished,1", "finished,2", 1))
    assert cli("beggar", "check", table).status == 1


def test_house_rules_from_flags_and_from_a_file(cli, tmp_path):
    (rules := tmp_path / "ours.toml").write_text("pile = 'reversed'\n")
    for flags in ["--pile", "reversed"], ["--rules", rules]:
        assert cli("beggar", "play", CASELLA, *flags, "--json").json["cards"] == 141
        assert cli("beggar", "check", "-", *flags, typed=f"{CASELLA} 141 21").status == 0
        assert "wins the game" in cli("beggar", "narrate", "--turn", 141, *flags).out
        assert "after 141 cards" in cli("beggar", "watch", CASELLA, *flags).out
        refused = cli("beggar", "relatives", CASELLA, *flags)
        assert "needs the standard rules, not --pile reversed" in refused.err


def test_a_deck_in_dealing_order(cli):
    order = "".join(map("".join, zip(*CASELLA.split("/"), strict=True)))
    assert cli("beggar", "play", order, "--dealt", "alternate", "--json").json["deal"] == CASELLA


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("PDF", b"%PDF")]
)
def test_plots(cli, tmp_path, suffix, start):
    for command in (
        ["play", "casella-2024", "--distinct"],
        ["simulate", "--games", "500"],
        ["records"],
        ["relatives", "casella-2024"],
    ):
        plot = tmp_path / f"{command[0]}.{suffix}"
        assert cli("beggar", *command, "--plot", plot).status == 0
        assert plot.read_bytes().startswith(start)


def test_a_drawn_seed_repeats_the_run(cli, tmp_path):
    first = cli(
        "beggar", "simulate", "--games", "1_000", "--json", "--csv", tmp_path / "t.csv"
    ).json
    again = cli("beggar", "simulate", "--games", "1e3", "--seed", first["seed"], "--json").json
    assert first["cards"] == again["cards"]
    rows = (tmp_path / "t.csv").read_text().splitlines()
    assert rows[0] == "quantity,outcome,chance,games,stderr"
    assert sum(int(row.split(",")[3]) for row in rows[1:]) == 2000


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_shows_what_was_finished():
    # The bar's place is taken by a line that says when the first chunk is in.
    program = (
        "import sys; from cardlab.cli import app, screen;"
        "screen.wants_progress = lambda: lambda *_: print(file=sys.stderr, flush=True);"
        "sys.exit(app.main('beggar simulate --games 1e15 --json'.split()))"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        try:
            while process.stderr.readline().strip():
                pass
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "Traceback" not in err
    assert 0 < json.loads(out)["games"] < 10**15
