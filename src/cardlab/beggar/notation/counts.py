"""What the text around a deal claims about its game."""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.beggar.notation.claims import Counts, Reading
from cardlab.beggar.notation.unread import words_of, worth_naming
from cardlab.core.errors import InputError
from cardlab.core.values import whole_number

# Stands for the deal in the text around it.
DEAL = "\0"

_NUMBER = r"(?:\d{1,3}(?:[,_.'’\u00a0\u202f]\d{3})+|\d{1,60})(?:\.0)?(?!\d)"
_UNIT = "card|turn|trick"
_STATEMENT = re.compile(
    rf"""(?<![^\W_])(?:
        (?P<part>lead[-_ ]?in|period|first[ ]repeat)(?![^\W_])
        | (?P<unit>{_UNIT})(?:s?(?:[_ ]played)?["*]*[ ]?[:=]|s(?:[ ]played)?(?=\s))[\s"*]*
          (?P<count>{_NUMBER})(?![.:]\d)
        | (?P<count_first>(?<=\D[ ])\d{{1,3}}(?:[ ]\d{{3}})+|(?<!\d\.){_NUMBER})
          [ ]?(?P<unit_last>{_UNIT})s?\b(?!["*]*[ ]?[:=][\s"*]*\d)
        | (?:winner["*]*[ ]?(?:[:=]|is|was)?|won[ ]by)[\s"*]+(?P<winner>(?:player[ ])?\w+)
        | winner[:=](?P<winner_close>\w+)
        | (?P<winner_first>(?:player[ ])?\w+)[ ](?:wins|won)\b(?![ ]by)
        | (?:outcome["*]*[ ]?[:=]?[\s"*]*)(?P<outcome>finished|loop|undecided)\b
        | (?P<endless>never[ ]ends|∞)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Every statement has one of these, which are far quicker to look for.
_KEYWORD = re.compile("(?i)card|turn|trick|win|won|outcome|never|∞")
_TOKEN = re.compile(rf"{DEAL}|\d{{1,3}}(?:,\d{{3}})+(?!\d)|[^\s,;|\"()\[\]{{}}`*/{DEAL}]+")
_SEAT = re.compile(r"(?:player|hand|p)? ?(\d\d?)(?:\.0)?")
_BEFORE_AN_INDEX = re.compile(r"(game|deal|no|number|id|index|seed|run|line|rank)\W?", re.I)
_YEARS = range(1900, 2100)
# A bare number from here up is more likely an index or a seed than the length of a game.
_LARGE = 100_000
_MOST_NUMBERS = 8
# In a long file the same counts come again and again.
_CACHED = 20_000


def read_count(text: str, name: str = "A count") -> int:
    if text.isdecimal() and len(text) < 20:
        return int(text)
    return whole_number(text, name, 0, 10**60)


def read_winner(text: str, names: Sequence[str] = ()) -> int | None:
    """The seat in `2`, `P2`, `Player 2` or a hand's label."""
    for seat, name in enumerate(names, 1):
        if text.upper() in (name, name.removeprefix("PLAYER ")):
            return seat
    numbered = _SEAT.fullmatch(text.lower())
    return int(numbered[1]) if numbered else None


def states_a_claim(text: str) -> bool:
    matches = _STATEMENT.finditer(text) if _KEYWORD.search(text) else ()
    return any(not match["part"] for match in matches)


@functools.lru_cache(maxsize=_CACHED)
def is_only_a_claim(text: str) -> bool:
    return states_a_claim(text) and not worth_naming(words_of(_STATEMENT.sub(" ", text)))


def without_claims(text: str) -> str:
    """With spaces in their place, so that everything else stays where it is."""
    if not _KEYWORD.search(text):
        return text
    return _STATEMENT.sub(lambda match: " " * len(match[0]), text)


@dataclass(frozen=True)
class Context:
    """What helps to tell a claim from another number. `names` are the hands' labels."""

    shortest_game: int
    names: tuple[str, ...] = ()
    is_numbered: bool = False


@functools.lru_cache(maxsize=_CACHED)
def read_claims(text: str, context: Context) -> tuple[Reading, ...]:
    """Each way to read the text around `DEAL`, the likeliest first.

    There can be several, because bare numbers do not say what they count.
    """
    named, rest = _named_claims(text, context.names) if _KEYWORD.search(text) else ({}, text)
    tokens = _tokens(rest)
    readings = []
    for used, counts in _bare_counts(tokens, context):
        bare: dict[str, Any] = dict(
            zip(("cards", "tricks"), sorted(counts, reverse=True), strict=False)
        )
        if not bare.keys() & named.keys():
            others = [token for at, token in enumerate(tokens) if at not in used and token != DEAL]
            readings.append(Reading(Counts(**named, **bare), worth_naming(others)))
    if not readings or ("cards" in named and "tricks" in named):
        return (Reading(Counts(**named), worth_naming(words_of(rest.replace(DEAL, " ")))),)
    return tuple(dict.fromkeys(readings))


def _named_claims(text: str, names: Sequence[str]) -> tuple[dict[str, Any], str]:
    """Take out `cards: 8344`, `1,164 tricks`, `winner: P2` and the like."""
    claims: dict[str, Any] = {}
    lines = []
    for line in text.split("\n"):
        part, kept, end = "", [], 0
        for match in _STATEMENT.finditer(line):
            if match["part"]:
                part = {"l": "lead_in_", "p": "period_", "f": ""}[match["part"][0].lower()]
                if not _STATEMENT.search(line, match.end()):
                    continue
            elif claim := _claim_in(match, part, names):
                name, value = claim
                if claims.setdefault(name, value) != value:
                    raise InputError(
                        f"this deal has two claims for its {name}, {claims[name]} and {value}. "
                        "Remove one, or start its line with #."
                    )
            else:
                continue
            kept.append(line[end : match.start()])
            end = match.end()
        lines.append(" ".join([*kept, line[end:]]))
    return claims, "\n".join(lines)


def _claim_in(match: re.Match[str], part: str, names: Sequence[str]) -> tuple[str, object] | None:
    if unit := match["unit"] or match["unit_last"]:
        name = "tricks" if unit.lower() == "trick" else "cards"
        return part + name, read_count(match["count"] or match["count_first"], name)
    if match["outcome"] or match["endless"]:
        return "outcome", (match["outcome"] or "loop").lower()
    seat = read_winner(match["winner"] or match["winner_close"] or match["winner_first"], names)
    return None if seat is None else ("winner", seat)


def _tokens(text: str) -> list[str]:
    """Where commas divide the line, they are not taken for marks of thousands at first."""
    if re.search(rf"""{DEAL}["'\]\n]*,\d|\d,["'[]?{DEAL}""", text):
        text = re.sub(r'("[^"]*")|,', lambda match: match[1] or " ", text)
    tokens = (token.strip("'") for token in _TOKEN.findall(text))
    return [token for token in tokens if token == DEAL or any(map(str.isalnum, token))]


def _bare_counts(tokens: list[str], context: Context) -> Iterator[tuple[Sequence[int], list[int]]]:
    """The places of the tokens that may be the counts, and their values; the likeliest first.

    Counts are likelier after the deal than before it. Other choices matter only if they hold.
    """
    deal = tokens.index(DEAL)
    values = _numbers(tokens, deal)
    likely = [at for at in values if not _is_index(tokens, at, at < deal, values[at], context)]
    if side := [at for at in likely if at > deal]:
        likeliest, required = side[:2], set(side)
    else:
        side, required = likely, set(likely[-1:])
        likeliest = _from_the_largest(likely, values, context.shortest_game)
    places = list(values)[:_MOST_NUMBERS]
    others: list[Sequence[int]] = list(itertools.pairwise(places))
    if len(side) <= 2:
        # Leaving out one of so few would let a false count pass beside a true one.
        others = [each for each in [*others, *([at] for at in places)] if required <= set(each)]
    for choice in [likeliest, *others]:
        yield choice, [values[at] for at in choice]
    together = [at for at in values if at > deal] or list(values)
    for counts in _regrouped([tokens[at] for at in together]):
        yield together, counts


def _numbers(tokens: Sequence[str], deal: int) -> dict[int, int]:
    """By their places. One that follows a word such as `seed` is left out."""
    values = {
        at: _value(token, is_after_deal=at > deal)
        for at, (previous, token) in enumerate(itertools.pairwise(["", *tokens]))
        if not _BEFORE_AN_INDEX.fullmatch(previous)
    }
    return {at: value for at, value in values.items() if value is not None}


def _from_the_largest(places: list[int], values: dict[int, int], shortest_game: int) -> list[int]:
    """Before a deal the largest number is its cards, unless no game is so short; then tricks."""
    largest = max(places, key=values.__getitem__, default=None)
    if largest is None or values[largest] < shortest_game:
        return []
    return places[places.index(largest) :][:2]


def _value(token: str, is_after_deal: bool) -> int | None:
    token = token.rstrip(".:")
    if not re.fullmatch(_NUMBER, token):
        return None
    try:
        return read_count(token)
    except InputError:
        if is_after_deal and not token.startswith("0"):
            raise
        return None


def _is_index(tokens: list[str], at: int, is_before: bool, value: int, context: Context) -> bool:
    """Whether a number looks like a line's number, a seed or a year, and so is no claim."""
    follows_a_word = at > 0 and tokens[at - 1][0].isalpha()
    numbers_the_line = is_before and (tokens[at].endswith(".") or (at == 0 and context.is_numbered))
    return value >= _LARGE or numbers_the_line or (follows_a_word and value in _YEARS)


def _regrouped(numbers: Sequence[str]) -> Iterator[list[int]]:
    """Each way to make one count or two, since a comma or a space may also mark thousands."""
    groups = [group for number in numbers for group in number.split(",")]
    for cut in range(1, len(groups) + 1) if len(groups) <= 4 else ():
        with contextlib.suppress(InputError):
            yield [read_count(",".join(part)) for part in (groups[:cut], groups[cut:]) if part]
