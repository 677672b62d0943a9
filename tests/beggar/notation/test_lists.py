"""Files of deals as hunters publish them."""

import contextlib
import io
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import InputError, beggar
from cardlab.beggar.dealer import numbered_deal
from cardlab.beggar.decks import NAMED
from cardlab.beggar.notation import lists, source
from cardlab.beggar.notation.expected import Expected
from cardlab.core.files import read_stream

N = beggar.play("nessler-2022").deal
FIRST, SECOND = N.split("/")
DIGITS = (FIRST + SECOND).translate(str.maketrans("-JQKA", "01234"))


def check(text, encoding="utf-8"):
    return beggar.check(io.BytesIO(text.encode(encoding)))


def claims(result):
    return [each.claim and (each.claim.cards, each.claim.holds) for each in result.deals]


def unread(result):
    return [(each.line, each.text) for each in result.unread]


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
        f"8344 1164 {FIRST} {SECOND}",
        f"8344,1164,2,{FIRST}{SECOND}",
        f"1164 {N} 8344",
        f"907123456781   ok   8344   1164   {DIGITS}",
        f"100000000000 8344 1164 {DIGITS}",
        f"deal,cards,tricks\n(-),(-),(-)\n{N},8344,1164",
        f"{N}\nTotal turns: 8344\nTotal tricks: 1164",
        f"#1 {N} = 8344 1164",
        f"| Deal | Cards | Tricks |\n|--|--|--|\n| `{FIRST}`<br>`{SECOND}` | **8344** | 1164 |",
        f"Game 37: {N}: 8344, 1164",
        f"Cards  Tricks  Player 1  Player 2\n-----  ------\n8344   1164    {FIRST}  {SECOND}",
        f"found by    tricks   cards   deal\nR. Nessler  1164     8344    {N}",
        f"| 8,344 | 1,164 | `{N}` |",
        f"deal,mano,cards,tricks\n17,{DIGITS},8344,1164",
        f"deck,turns,tricks\n{DIGITS},8344,1164",
        f"A: {FIRST} (26 cards)\nB: {SECOND} (26 cards)\nCards played: 8344\nTricks: 1164",
        f"Mum:\n{FIRST[:13]}\n{FIRST[13:]}\nTom:\n{SECOND}\n8344 cards, 1164 tricks\nTom wins",
        "\n".join([*FIRST, "", *SECOND, "turns: 8344", "tricks: 1164", "winner: P2"]),
        f"The record:\nHands: {N}\nIt lasts 8,344 turns and 1,164 tricks.",
        f"cards: 8344\ntricks: 1164\n{N}",
        f'{{"deal": "{N}", "cards": 8344, "tricks": 1164, "winner": 2}}',
        str(beggar.play(N)),
    ],
)
def test_files_as_people_save_them(text):
    (checked,) = check(text).deals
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


def test_two_lines_with_a_card_missing_say_so(caplog):
    check(f"{FIRST}\n{SECOND[1:]}")
    assert "1 plain card missing" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert claims(check(f"name;deal;cards\r\nZoë;{N};8344", encoding)) == [(8344, True)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_wide_text_without_its_mark_is_refused(encoding):
    with pytest.raises(InputError, match="no byte-order mark"):
        check(N, encoding)


@pytest.mark.parametrize(
    "text", ["∞", f"{N} ∞", "3♦ 4♣ / J♥ 7♠", "“Zoë’s” – — é", "é coding: cp1252"]
)
def test_short_text_with_signs_is_decoded_rightly(text):
    for encoding in "utf-8", "utf-8-sig", "utf-16", "cp1252":
        with contextlib.suppress(UnicodeEncodeError):
            assert read_stream(io.BytesIO(text.encode(encoding)), "It", 1000) == text


@pytest.mark.parametrize(
    ("line", "deal", "cards"),
    [
        (f"9344 {FIRST} {SECOND}", N, 9344),
        (f"9,344 {N}", N, 9344),
        (f"9344,1264,1,{FIRST}{SECOND}", N, 9344),
        (f"8344 1165 {N}", N, 8344),
        (f"8344 {N} 9344", N, 9344),
        (f"17  ok  9344  {DIGITS}", N, 9344),
        (f"{N}\n9344 turns", N, 9344),
        ("88 -K--/J-Q--", "-K--/J-Q--", 88),
        ("-K--/J-Q-- 9", "-K--/J-Q--", 9),
    ],
)
def test_a_false_count_on_either_side_is_wrong_and_is_not_dealt(line, deal, cards):
    result = check(line)
    assert (result.deals[0].game.deal, claims(result)) == (deal, [(cards, False)])


PLACES = [
    "{false} {deal}",
    "{deal} {false}",
    "{false},{cards},{tricks},{deal}",
    "{cards} {false} {deal}",
    "{cards} {tricks} {false} {deal}",
    "{false}\t{deal}\t{cards}\t{tricks}",
    "{deal} {cards} {tricks} {false}",
    "{deal} {cards} cards, or {false}",
    "{deal} {cards} # or {false}",
    "Game {false}: {deal}",
    "seed={false} {deal} length={cards}",
    "{false}: {deal}",
    "# {false} cards\n{deal}",
    "{false} cards\n{deal}",
    "A long one, of {false} cards:\n{deal}",
    "{false}\n{deal}",
    "{deal}\n{false}",
    "{deal}\nmoves: {false}",
    "{deal} {cards}\nturns: {false}",
    "{deal}\n\nI make it {false} cards",
    "A: {first} {false}\nB: {second}",
    "A: {first}\nB: {second}\nscore: {false}",
    "{first}\n{second} ({false} turns)",
    "deal,cards,moves\n{deal},{cards},{false}",
    "My best, so far\n{deal}, {false}",
    "deal,cards\n{deal},{cards}\nTotal,{false}",
    "deal,cards\n{deal},{cards}\n{false}",
    "deal,cards,winner\n{deal},{cards},{false}",
]


@pytest.mark.parametrize(
    ("counts", "cards"),
    [("8345/1164", 8345), ("  86 / 9", 86), ("- 467 59", 467), ("- 1,358", 1358)],
)
@pytest.mark.parametrize("layout", ["{}\n{deal}", "{deal}\n{}"])
def test_counts_on_their_own_line_are_claims_and_are_not_dealt(counts, cards, layout):
    result = check(layout.format(counts, deal=f"{FIRST} {SECOND}"))
    assert ([each.game.deal for each in result.deals], claims(result)) == ([N], [(cards, False)])


@pytest.mark.parametrize("place", PLACES)
def test_a_false_count_never_passes_without_a_warning_that_names_it(place, caplog):
    chance = random.Random(place)
    for number in range(24):
        game = beggar.play(numbered_deal(NAMED["standard"], 12, number))
        false = chance.choice([5, 9, 55, 99, 1999, 5789, 10_000, 123_456, game.cards + 1])
        could_be_a_rank = number % 4 == 3 and false < 10 and "{first}" in place
        if false in (game.cards, game.tricks) or could_be_a_rank:
            continue
        spelling = ["-JQKA", "01234", "CJQKA", ["7 ", "J ", "Q ", "K ", "A "]][number % 4]
        first, second = (
            "".join(spelling["-JQKA".index(card)] for card in hand).strip()
            for hand in game.deal.split("/")
        )
        deal = first + chance.choice(["/", " / "]) + second
        text = place.format(
            false=false, cards=game.cards, tricks=game.tricks, deal=deal, first=first, second=second
        )
        caplog.clear()
        with contextlib.suppress(InputError):
            result = check(text)
            assert [each.game.deal for each in result.deals] == [game.deal], text
            assert not result.holds or re.search(rf"'.*\b{false}\b.*'", caplog.text), text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"907123456781  ok  {DIGITS}", "907123456781 ok"),
        (f"1. {N}", "1."),
        (f"Nessler 2022, {N}", "Nessler 2022"),
        (f"seed 5000 {N}", "seed 5000"),
    ],
)
def test_an_index_or_a_year_is_named_and_is_no_claim(text, words):
    result = check(text)
    assert (claims(result), unread(result)) == ([None], [(1, words)])


def test_numbered_lines_are_no_claims():
    assert claims(check("".join(f"{number} {N}\n" for number in (300, 301, 302)))) == [None] * 3


def test_a_header_in_another_language_is_named_with_the_way_to_mend_it(caplog):
    result = check(f"nr;Blatt;Karten;Stiche\n1;{DIGITS};9344;1164")
    assert (result.deals[0].game.deal, claims(result)) == (N, [None])
    assert unread(result) == [(1, "nr"), (1, "Karten"), (1, "Stiche")]
    assert "'Karten' is not checked. It starts with '9344'. If it holds a claim" in caplog.text
    assert claims(check(f"nr;Blatt;cards;Stiche\n1;{DIGITS};9344;1164")) == [(9344, False)]


def test_several_tables_with_titles_and_a_total():
    result = check(
        f"Turns\tP1\tP2\n8344\t{FIRST}\t{SECOND}\n\nLater finds\n"
        f"Turns\tP1\tP2\n8344\t{FIRST}\t{SECOND}\n"
        "deal,cards\nkleber-1999,5790\nSum,22478\npaulhus-1999 4791"
    )
    assert claims(result) == [(8344, True), (8344, True), (5790, True), (4791, True)]
    assert unread(result) == [(4, "Later finds"), (9, "Sum 22478")]


@pytest.mark.parametrize(
    "block",
    [
        "{deal}\ncards: {cards}\n",
        "cards: {cards}\n{deal}\n",
        "cards: {cards}\n{deal}\nwinner: {winner}\n\n",
        "p1: {first}\np2: {second}\nturns: {cards}\n",
        "Find:\nMum: {first}\nTom: {second}\nIt took {cards} turns\n\n",
        "{first}\n{second} {cards}\n",
    ],
)
def test_each_claim_goes_to_its_own_deal(block):
    games = [beggar.play(numbered_deal(NAMED["standard"], 3, number)) for number in range(4)]
    text = "".join(
        block.format(first=game.deal[:26], second=game.deal[27:], **game.to_json())
        for game in games
    )
    assert claims(check(text)) == [(game.cards, True) for game in games]


def test_winners_are_not_tested_where_they_may_count_from_zero(caplog):
    assert check(f"deal,winner\n{N},1\npaulhus-1999,0").claims == 0
    assert "no winner in the file was tested" in caplog.text


@pytest.mark.parametrize("line", [f"{N}\n", f"7 {DIGITS}\n", f"{FIRST}\n{SECOND}\n", "long-156\n"])
def test_too_many_deals_are_refused_before_any_is_read(monkeypatch, line):
    monkeypatch.setattr(source, "MAX_DEALS", 10)
    assert len(check("# ten\n\n" + line * 10).deals) == 10
    monkeypatch.delattr(lists._Reader, "_read_line")
    with pytest.raises(InputError, match="limit of 10 deals"):
        check(line * 11)


def test_a_file_that_is_no_list_of_deals_is_given_up_on(monkeypatch):
    monkeypatch.setattr(lists, "MAX_SKIPPED_LINES", 10)
    assert len(check(f"A title\n{N}\n" * 20).deals) == 20
    with pytest.raises(InputError, match="line 11: 10 lines in a row"):
        check("A title\n" * 20 + N)


WORDS = [*',;\t\n "#/:=1|-', "deal", "cards", "p1", "p2", "J-", "-Q", "80", "7h", "winner", N]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS)))
def test_any_file_is_read_or_refused(words):
    with contextlib.suppress(InputError):
        for listed in lists.read_deal_list("".join(words), "list", Expected()).deals:
            assert re.fullmatch("[-JQKA5-9]+(/[-JQKA5-9]+)+", listed.hands.deal)


def test_a_count_that_an_unquoted_comma_pushes_along_is_still_named():
    result = check(f"deal,cards,tricks,winner\n{N},8,344,1165")
    assert (claims(result), unread(result)) == ([(8344, True)], [(2, "1165")])


@pytest.mark.parametrize("winner", ["winner: 0", "player 0 wins"])
def test_a_winner_of_zero_is_no_count_of_cards(winner):
    result = check(f"{N} {winner}")
    assert (claims(result), unread(result)) == ([None], [(1, "winner 0")])


def test_the_sign_for_infinity_claims_an_endless_game():
    assert claims(check(f"{N} ∞\ncasella-2024 ∞")) == [(None, False), (None, True)]


def test_a_new_line_inside_a_quoted_cell_parts_the_hands():
    cards = (FIRST + SECOND).replace("-", "2")
    result = check(f'deal,note\n"{" ".join(cards[:29])}\n{" ".join(cards[29:])}","on\ntwo lines"')
    assert [len(hand) for hand in result.deals[0].game.deal.split("/")] == [29, 23]


def test_a_count_after_the_last_hand_alone_is_a_claim_even_if_it_is_that_hands_size():
    assert claims(check(f"A: {FIRST}\nB: {SECOND} 26 cards")) == [(26, False)]
    assert claims(check(f"A: {FIRST} 26 cards\nB: {SECOND} 26 cards")) == [None]
