"""A line is a deal, a claim or not read, and no reading depends on what is true."""

import io
import itertools
import json
import random

import pytest

from cardlab import InputError, beggar
from cardlab.beggar.catalogue import entries_by_name
from cardlab.beggar.dealer import numbered_deal, rank_of
from cardlab.beggar.decks import NAMED
from cardlab.beggar.notation.deal import read_partial_deal
from cardlab.beggar.notation.expected import Expected
from cardlab.beggar.notation.lists import read_deal_list

DEAL = beggar.play("kleber-1999").deal  # player 1 wins after 5,790 cards and 805 tricks
FIRST, SECOND = DEAL.split("/")
LOOP = beggar.play("casella-2024").deal


def check(text, **arguments):
    return beggar.check(io.StringIO(text), **arguments)


def verdicts(text):
    return check(text).columns()["verdict"]


PROSE = [
    "# Finder 2",
    "- A fast way to search",
    "- J/Q/K/A ask for 1/2/3/4 cards",
    "* A/K/Q/J/- are the only letters",
    "Legend: J = jack, Q = queen, K = king, A = ace, - = plain",
    "J - 1\nQ - 2\nK - 3\nA - 4",
    "J: 1\nQ: 2",
    "- J/Q/K/A",
    "00/100",
    "Wins: 5 4\nLosses: 3 2",
    "The game is A K / Q J",
    "Kleber 1999:",
    "A K Q J / 4 3 2 1",
    "[36, 4, 4, 4, 4]",
    "| Card | Cost |\n| --- | --- |\n| J | 1 |\n| A | 4 |",
    "The ranks are 2 3 4 5 6 7 8 9 10 J Q K A",
    f"One hand looks like `{FIRST}`.",
    "Run ./finder --track --deck 52 --max-cards=100 -j 4",
    "There are 6.54E+20 deals, and I tried 1000000000000 of them.",
    "It uses 52 cards, and each player gets 26 cards.",
    "2026-01-05 08:00:00.012 [thread-3] rank:0 tried 1,000,000 deals in 00:10:00",
    "------------------------------------------------",
    "1. Shuffle\n2. Deal\n3. A player lays a card",
]


@pytest.mark.parametrize("prose", PROSE)
@pytest.mark.parametrize(
    "layout", ["{0}\n{1} 5790", "{1} 5790\n{0}", "{0}\n\n{2}\n{3}\ncards: 5790"]
)
def test_prose_is_passed_over(prose, layout):
    result = check(layout.format(prose, DEAL, FIRST, SECOND))
    assert [(each.game.deal, each.claim.cards) for each in result.deals] == [(DEAL, 5790)]
    assert result.holds
    assert bool(result.unread) == any(map(str.isalnum, prose))


@pytest.mark.parametrize(
    "typo",
    [
        f"My best is {DEAL.replace('Q', 'O', 1)} so far",
        f"{FIRST}\n{SECOND.replace('J', 'I', 1)}",
        f"Player 1: {FIRST}\nPlayer 2: {SECOND.replace('--', '—', 1)}",
        FIRST + SECOND[:-3],
    ],
)
def test_what_is_nearly_a_whole_deal_is_refused_where_it_is(typo):
    with pytest.raises(InputError, match="line 3: "):
        check(f"Finds\n{DEAL}\n{typo}")


LAYOUTS = [
    "{deal} {cards} {tricks}",
    "{deal},{tricks},{cards}",
    "{deal},{cards:,},{tricks}",
    "{tricks} {cards} {deal}",
    "{cards} {deal} {tricks}",
    "{deal} {cards} {tricks} 2",
    "A = '{first}'\nB = '{second}'\nThere were {cards} turns",
    "- Player 1: {first}\n- Player 2: {second} {cards}/{tricks}",
    "{deal} lasts {cards:05} moves",
    "{first} - {second} - {cards}",
    "Record! {cards} cards in {tricks} tricks\n{first}\n{second}",
    "The longest has {cards:,} cards:\n\n    {deal}",
    "deal,cards,tricks\n{deal},{cards},{tricks}",
    "{deal}\n{cards}",
    "{first}\n{second}\n{tricks}\n{cards:,}",
    "{cards} {tricks}\n{deal}",
    "1\n{deal}\n{cards}",
    "## Best\n\n```\n{deal}\n```\n\nThis one lasts {cards} turns, I think.",
    "Record ({cards} cards):\n\n```text\n{deal}\n```",
    "{deal} length {cards} seed 12",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_number_is_read_alike_whether_it_is_true_or_false(layout):
    for number in range(30):
        game = beggar.play(numbered_deal(NAMED["standard"], 4, number))
        first, second = game.deal.split("/")
        for cards in game.cards, game.cards + 1:
            if cards != 52:  # in a sentence, that is the size of the deck
                text = layout.format(
                    **game.to_json() | {"cards": cards}, first=first, second=second
                )
                (checked,) = check(text).deals
                assert (checked.claim.cards, checked.claim.holds) == (cards, cards == game.cards)


@pytest.mark.parametrize(
    "numbers", ["15790 5790 805", "123456", "5790 5790", "805", "6790 805 5790"]
)
def test_a_false_number_where_a_count_stands_is_wrong(numbers):
    assert not check(f"{DEAL} {numbers}").holds


def test_a_sentence_above_each_deal_of_a_log_goes_to_that_deal():
    log = "".join(f"Best yet: {cards} cards\n{FIRST}\n{SECOND}\n" for cards in (5790, 5790, 6000))
    assert [each.claim.cards for each in check(log).deals] == [5790, 5790, 6000]


@pytest.mark.parametrize(
    "block", ["{cards}\n{deal}\n", "{deal}\n{cards}\n", "{n}\n{deal}\n{cards}\n"]
)
def test_a_count_on_its_own_line_goes_to_its_own_deal(block):
    counts = [5790, 6000, 5790]
    text = "".join(block.format(n=n, deal=DEAL, cards=each) for n, each in enumerate(counts, 1))
    assert [(each.claim.cards, each.claim.tricks) for each in check(text).deals] == [
        (cards, None) for cards in counts
    ]


def test_sentences_that_introduce_deals_are_not_given_to_the_deal_above():
    assert check(f"One has 5790 cards.\n\n{DEAL}\n\nOne has 474 cards.\n\n{LOOP}").holds


def test_the_next_paragraph_claims_nothing_without_a_count():
    assert not check(f"{DEAL}\n\nI wonder if some game never ends.").claims


def test_every_name_in_the_catalogue_is_found_on_a_line():
    text = "\n".join(f"see {name}." for name in entries_by_name())
    assert len(read_deal_list(text, "names", Expected()).deals) == len(entries_by_name())


def test_the_numbers_of_deals_are_no_counts():
    assert not check("".join(f"{n}\n{DEAL}\n" for n in range(1, 40))).claims
    assert check("".join(f"{n},p1: -J-Q\np2: K--A 14\n" for n in range(1, 5))).deals[2].unread


@pytest.mark.parametrize("claim", ["The second player wins", "The game is infinite."])
def test_a_false_outcome_in_words_is_wrong(claim):
    assert not check(f"{DEAL} 5790\n{claim}").holds


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("13 3 ----- ---/Q-K-A --", "--------/Q-K-A--"),
        ("p1: ---- p2: ----\n8 cards", "----/----"),
        ("Mum:\n2, 10, 6\nBob:\n7, 7, 4\n6 cards", "---/---"),
        ("cards: 31\n23400 00423/12320 0003", "QKA----AQK/JQKQ----K"),
        (f"- {DEAL[1:]}", DEAL[1:]),
    ],
)
def test_small_decks_and_cards_in_groups(text, deal):
    result = check(text)
    assert ([each.game.deal for each in result.deals], result.holds) == ([deal], True)


def test_a_sentence_does_not_overrule_a_deals_own_count():
    assert verdicts(f"It beats 4,791 cards\n{DEAL}\ncards: 5790")[0].startswith("right in cards;")


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("> 5000", True),
        ("> 5790", False),
        (">= 5790", True),
        ("5790+", True),
        ("more than 6,000 cards", False),
        ("tricks > 800", True),
        ("-> 5000", False),
        ("game over 5790 cards", True),
    ],
)
def test_a_lower_bound(claim, holds):
    assert check(f"{DEAL} {claim}").holds == holds


def test_a_bound_needs_no_more_of_a_game_than_it_claims():
    assert check(f"{LOOP} > 1000000").holds
    assert check(f"deal,cards\n{DEAL},>500", max_cards=1000).holds
    assert not check(f"deal,cards\n{DEAL},>5000", max_cards=1000).holds
    assert verdicts(f"{DEAL} about 6000 cards") == ["not read: 'about 6000 cards'"]


def test_a_loop_with_and_without_suits():
    text = f"{LOOP}\nIt repeats after 474 cards\nWith suits it repeats after 33,034 cards"
    assert check(text, strict=True).holds
    assert "it repeats after 33,034 cards" in verdicts(text.replace("33,034", "474"))[0]
    assert not check(f"{DEAL}\nRepeats after 5790 cards").holds


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{DEAL} 5790 805", "holds"),
        (f"Spiel,Karten,tricks\n{DEAL},6000,805", "right in tricks; not read: 'Karten'"),
        (f"deal,cards,tricks\n{DEAL},#DIV/0!,805", "right in tricks; not read: '#DIV/0!'"),
        (f"{DEAL},5790,#N/A", "right in cards; not read: '#N/A'"),
        (f"deal,cards\n#N/A,#N/A\n{DEAL},5790", "holds"),
        (f"{DEAL} 5790\n806", "right in cards; not read: '806'"),
        (f"{DEAL} 5790\nor maybe more", "right in cards; not read: 'or maybe more'"),
        (f"{DEAL} nice", "not read: 'nice'"),
    ],
)
def test_a_verdict_says_how_much_it_covers(cli, text, verdict):
    assert verdicts(text) == [verdict]
    assert cli("beggar", "check", "-", typed=text).status == 0
    strict = cli("beggar", "check", "-", "--strict", "--json", typed=text)
    assert strict.status == (text != f"{DEAL} 5790 805")
    assert ("unread" in json.loads(strict.out)["deals"][0]) == (verdict != "holds")


def test_a_strict_check_needs_a_claim():
    assert "because no claim was tested" in str(check(DEAL, strict=True))


@pytest.mark.parametrize("heading", ["Won by", "Outcome", "Winner"])
def test_a_winner_in_a_table(heading):
    table = f"Deal,{heading}\n{DEAL},player 1 wins\n{DEAL},player 2 wins"
    assert [each.claim.holds for each in check(table).deals] == [True, False]


def test_skipped_lines_are_summed_up_and_are_not_searched_for_cards(caplog, monkeypatch):
    log = "".join(
        f"12:00:{n % 60:02} worker {n % 8} has tried {n * 997} deals\n" for n in range(500)
    )
    assert len(check(log + DEAL).unread) == 500
    assert caplog.messages[5:] == ["495 more like these."]
    monkeypatch.delattr("cardlab.beggar.notation.finder._written_out")
    assert len(read_deal_list(log + DEAL, "log", Expected()).deals) == 1


@pytest.mark.parametrize("suits", ["CDHS", ["", "", "", ""]])
def test_ranks_from_1_to_13(suits):
    cards = list(itertools.product(range(1, 14), suits))
    random.Random(3).shuffle(cards)
    words = [f"{rank}{suit}" for rank, suit in cards]
    order = "".join({1: "A", 11: "J", 12: "Q", 13: "K"}.get(rank, "-") for rank, _ in cards)
    text = f"{' '.join(words[:26])}\n{' '.join(words[26:])}"
    assert beggar.play(text).deal == check(text).deals[0].game.deal == f"{order[:26]}/{order[26:]}"


@pytest.mark.parametrize("players", [2, 3])
def test_face_down_is_as_people_deal(players):
    hands = [""] * players
    for number, card in enumerate(FIRST + SECOND):
        hands[number % players] = card + hands[number % players]
    assert beggar.play(FIRST + SECOND, dealt="face-down", players=players).deal == "/".join(hands)


def test_dealing_a_named_deal_is_said_to_have_no_effect(cli):
    assert "already divided" in cli("beggar", "play", "kleber-1999", "--dealt", "alternate").err


def test_a_deal_by_its_rank():
    record = "reverse-rank:447247122283566119055"
    assert beggar.play(record).cards == 8344
    assert check(f"{record} 8344\nrank:{rank_of(DEAL)},5790", strict=True).holds
    assert beggar.play("rank:0", deck="3,1").deal == "--/-J"
    assert beggar.play("reverse-rank:0", deck="3,1").deal == "J-/--"
    with pytest.raises(InputError, match="from 0 to 3"):
        beggar.play("rank:4", deck="3,1")


def test_a_hand_of_one_high_penalty_beside_unknown_cards():
    deal = "-Q/-?-/??-J/-?-?/-/5"
    assert read_partial_deal(deal, None, {"deck": "12,1,1,0,0,1"})[0] == deal


def test_play_without_a_deal_shows_examples_that_work(cli):
    example, watching = (line for line in cli("beggar", "play").err.splitlines() if line[0] == " ")
    assert cli(*example.split()[1:]).status == 0
    assert watching.strip() == "cardlab beggar watch"
