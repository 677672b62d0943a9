import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardlab import InputError, acey, bus

CLEAN = 'preset = "deck"\nace = "high"\ngoal = 8344\n'


def rules_in(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return acey.odds(rules=path).rules


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.upper().replace(" ", "\t"),
        CLEAN.replace('"deck"', "“deck”").replace('"high"', "'high'"),
        CLEAN.replace("8344", '"8,344"'),
        f"# Our house\n[rules]\n{CLEAN}",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_people_save_them(tmp_path, text, encoding):
    path = tmp_path / "ours.toml"
    assert rules_in(path, text, encoding) == rules_in(path, CLEAN)
    assert rules_in(path, CLEAN).goal == 8344


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "bankrol = 5", "line 4: 'bankrol' is not a rule.*Did you mean 'bankroll'"),
        (CLEAN.replace("deck", "shoo"), "line 1: .*Did you mean 'shoe'"),
        (CLEAN.replace("8344", "8,344"), "line 3: cannot read 'goal = 8,344'"),
        (CLEAN.replace("\n", ";\n"), "line 1: cannot read"),
        ("Our house\n" + CLEAN, "line 1: .*Start a title or a remark with #"),
        (CLEAN + "ACE = 'low'", "line 4: ace is set twice"),
        ("goal = 5.000", "line 1: goal '5.000' is ambiguous"),
        ("", "sets no rules"),
        ("goal = " + "[" * 5000, "nested"),
        ("#" * 200_000, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files_name_the_cause_and_the_line(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        rules_in(tmp_path / "ours.toml", text)


@pytest.mark.parametrize("command", [["acey", "odds"], ["bus", "odds"], ["bus", "compare"]])
def test_no_output_replaces_the_rule_file(cli, tmp_path, command):
    path = tmp_path / "ours.toml"
    path.write_text('ace = "high"')
    assert cli(*command, "--rules", path, "--csv", path).status == 2
    assert path.read_text() == 'ace = "high"'


KEYS = st.sampled_from(
    [
        "preset",
        "name",
        "ace",
        "decks",
        "ranks",
        "drinks",
        "payouts",
        "ties",
        "goal",
        "post",
        "ante",
        "pair",
    ]
)
VALUES = st.sampled_from(
    ["1", "0", "-1", "3", "2.5", "nan", "1e400", "true", "[]", "[1, 2, 3, 4]", "[[1]]", "{a = 1}",
     '""', '"high"', '"none"', '"1,2"', "1979-05-27", "0x" + "f" * 5000]
)  # fmt: skip


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(KEYS, VALUES, min_size=1, max_size=2), st.sampled_from([bus.advise, acey.odds])
)
def test_any_rule_file_is_read_or_refused(tmp_path, rules, command):
    path = tmp_path / "ours.toml"
    path.write_text("\n".join(f"{key} = {value}" for key, value in rules.items()))
    with contextlib.suppress(InputError):
        assert command(rules=path).to_json()["rules"]


def test_none_is_a_value_where_a_rule_can_be_none():
    assert acey.odds(rules="deck", goal=None, decks=None).rules.decks is None
    assert bus.odds("schedule-1", payouts=None, ties=None).rules.payouts is None
