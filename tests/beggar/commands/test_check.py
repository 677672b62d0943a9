import contextlib
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import InputError, beggar
from cardlab.beggar.commands import check as checking
from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.decks import NAMED
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.lists import read_deal_list

N = beggar.play("nessler-2022").deal
FIRST, SECOND = N.split("/")


def check(text, encoding="utf-8"):
    return beggar.check(io.BytesIO(text.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        f"{N} 8344 1164",
        f"{N},1164,8344",
        f"{N}\t8,344\t1,164",
        f"{N} 8,344 1,164  # the record",
        f'"{N}","8,344","1,164"',
        f"{FIRST} {SECOND} 8344 1164",
        f"{FIRST};{SECOND};8344;1164",
        f"{FIRST}\n{SECOND}\ncards: 8344\ntricks: 1164",
        f"# mine\n\n{N} (8,344 cards, 1,164 tricks)\n",
        f"Player 1: {FIRST}\nPlayer 2: {SECOND}\nTurns: 8344 Tricks: 1164",
        "nessler-2022 cards=8344 tricks=1164",
        f"{N},8,344,1,164",
        f"{N};8 344;1 164",
        f"1. {N} (8344, 1164)",
        f"- {N} -- 8 344 cards, 1164 tricks",
        f"Nessler 2022, {N}, 8344/1164",
        f"5,{N} cards 8344 tricks 1164",
        f"{FIRST} {SECOND} 8344 1164".translate(str.maketrans("-JQKA", "01234")),
        f"Player 1 {FIRST} Player 2 {SECOND} 8344 1164",
        f"Player 1: {FIRST}\n\nPlayer 2: {SECOND}\n\nCards: 8344\nTricks: 1164",
        f"Deals\n{N} 8344 1164",
        f"Deals,,\nname,deal,tricks,cards,notes\n# a remark, with, commas\n#1,{N},1164,8,344",
        f'deal,cards,tricks\n"{N}" ,\'8344,1164 tricks',
        f"deal,hand 1,hand 2,cards,tricks\n1,{FIRST},{SECOND},8344,1164",
        f"| deal | cards | tricks |\n| --- | ---: | ---: |\n| {N} | 8,344 | 1,164 |",
        f"deal,cards,tricks\n{N},8344,1164",
        f"deal cards tricks\n{N}  8,344  1164",
        f"Long deals, by year\n\nName;TRICKS;Deal;Cards played\r\n;;;\r\nN;1164;'{N};8 344\r\n",
        f'sep=,\n#,deal,note,cards,tricks\n1,"=""{N}""","two\nlines","8,344",1164.0',
        f"Player 1\tPlayer 2\tcards\ttricks\n{FIRST}\t{SECOND}\t8344\t1164",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_people_save_them(text, encoding):
    (checked,) = check(text, encoding).deals
    assert (checked.game.deal, checked.claim.cards, checked.claim.tricks) == (N, 8344, 1164)
    assert checked.claim.holds


@pytest.mark.parametrize(
    ("line", "deal", "cards"),
    [
        ("10 J 3 / 4 Q 5 7", "-J-/-Q--", None),
        ("- J - / - Q 5", "-J-/-Q5", None),
        ("10,J,3/4,Q,5,7", "-J-/-Q--", None),
        ("J 3/4 5", "J-/--", None),
        ("0030 0010 1002", "--K-/--J-/J--Q", None),
        ("0030-0010 12", "--K-/--J-", 12),
    ],
)
def test_cards_are_not_taken_for_counts(line, deal, cards):
    (checked,) = check(line).deals
    assert (checked.game.deal, checked.claim and checked.claim.cards) == (deal, cards)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# nothing\n", "no deals"),
        (f"{N}\n\n--X/-J", "line 3: At character 3"),
        (f"{N}\n#NAME?", r"line 2: #NAME\? is what a spreadsheet leaves"),
        ("deal,cards\n#NAME?,12", r"line 2: #NAME\?"),
        ("deal\n3.02E+37", "spreadsheet"),
        (f"deal,cards\n{N},8,344", "line 2: this row has 3 cells"),
        (f"deal;cards\n{N};8.344", "line 2: cards '8.344' is ambiguous"),
        (f"deal,cards\n{N},many", "whole number"),
        (f'deal,cards\n"{N},12\n', "line 2"),
        (f"{N} 8.344", "ambiguous"),
        ("1," * 20_000 + "x", "line 1"),
        (f"deal,cards,turns\n{N},1,2", "more than one column"),
        ("PK\x03\x04", "workbook"),
        ("-" * 60_000, "line 1: a line may have"),
    ],
    ids=lambda text: text[-25:],
)
def test_bad_files_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        check(text)


@pytest.mark.parametrize("heading", ["crads", "length"])
def test_a_misnamed_column_is_not_passed_over_in_silence(caplog, heading):
    check(f"deal,{heading}\n{N},1")
    assert f"'{heading}' is not checked" in caplog.text


@pytest.mark.parametrize(("counts", "holds"), [("34,440", True), ("0,474", False), (",1", False)])
def test_a_loop_is_checked_part_by_part(counts, holds):
    assert check(f"deal,lead_in_cards,period_cards\ncasella-2024,{counts}").holds == holds


def test_a_claim_past_max_cards_is_unchecked_rather_than_wrong():
    result = beggar.check(io.StringIO(f"{N} 8344"), max_cards=100)
    assert not result.holds
    assert "0 wrong, 1 unchecked" in str(result)


def test_two_lines_with_a_card_missing_say_so(caplog):
    check(f"{FIRST}\n{SECOND[1:]}")
    assert "1 plain card missing" in caplog.text


def test_a_notebook_shows_only_the_start_of_a_long_table():
    assert "50 more rows" in check("J-/--\n" * 150)._repr_html_()


@pytest.mark.parametrize(
    ("line", "explanation"),
    [
        ("paulhus-1999 4792 670", "counting the failed draw"),
        ("nessler-2022 8345", "letting the winner lead once more"),
        ("kleber-1999 5789", "the first empty hand losing at once"),
        ("paulhus-1999 4791 669", "omitting the unfinished trick"),
        ("casella-2024 440 62", "counting one period without the lead-in"),
        ("casella-2024 33034", "telling every card apart"),
        ("paulhus-1999 cards=670 tricks=4791", "swapping the counts of cards and tricks"),
        ("paulhus-1999 4800", None),
    ],
)
def test_conventions_explain_a_mismatch(line, explanation):
    result = check(line)
    assert not result.holds
    assert result.deals[0].claim.explanation == explanation


def test_a_long_file_gives_the_same_games_through_the_kernel(monkeypatch):
    deals = [numbered_deal(NAMED["standard"], 5, n, 2 + n % 2) for n in range(40)]
    text = "\n".join([*deals, "casella-2024", "long-200", N])
    plain = check(text)
    monkeypatch.setattr(checking, "_WORTH_COMPILING", 1)
    assert check(text) == plain


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*',;\t\n "#/:=1', "deal", "cards", "p1", "p2", "J-", "-Q", "80"])))
def test_any_file_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        assert all(
            "/" in each.hands.deal
            for each in read_deal_list("".join(words), "list", Expected()).deals
        )
