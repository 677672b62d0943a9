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
        | (?P<endless>never[ ]ends)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Every statement has one of these, which are far quicker to look for.
_KEYWORD = re.compile("(?i)card|turn|trick|win|won|outcome|never")
_TOKEN = re.compile(rf"{DEAL}|\d{{1,3}}(?:,\d{{3}})+(?!\d)|[^\s,;|\"()\[\]{{}}`*/{DEAL}]+")
_SEAT = re.compile(r"(?:player|hand|p)? ?(\d\d?)(?:\.0)?")
_BEFORE_AN_INDEX = re.compile(r"(game|deal|no|number|id|index|seed|run|line|rank)\W?|.*[=#]", re.I)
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
            others = [token for at, token in enumerate(tokens) if at not in used]
            unread = worth_naming([token for token in others if any(map(str.isalnum, token))])
            readings.append(Reading(Counts(**named, **bare), unread))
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
    return ("winner", seat) if seat else None


def _tokens(text: str) -> list[str]:
    """Where commas divide the line, they are not taken for marks of thousands at first."""
    if re.search(rf"""{DEAL}["'\]\n]*,\d|\d,["'[]?{DEAL}""", text):
        text = re.sub(r'("[^"]*")|,', lambda match: match[1] or " ", text)
    return [token.strip("'") for token in _TOKEN.findall(text)]


def _bare_counts(tokens: list[str], context: Context) -> Iterator[tuple[Sequence[int], list[int]]]:
    """Which tokens may be the counts, and their values. The likeliest choice comes first."""
    deal = tokens.index(DEAL)
    values = {
        at: value
        for at, (previous, token) in enumerate(itertools.pairwise(["", *tokens]))
        if not _BEFORE_AN_INDEX.fullmatch(previous)
        and (value := _value(token, at > deal)) is not None
    }
    likely = [at for at in values if not _is_index(tokens, at, values[at], context)]
    after = [at for at in likely if at > deal]
    before = [at for at in likely if at < deal]
    if after:
        first, required = after[:2], after if len(after) <= 2 else []
    elif before and (longest := max(before, key=values.__getitem__)) >= 0:
        start = before.index(longest)
        first = before[start : start + 2] if values[longest] >= context.shortest_game else []
        required = before[-1:] if len(before) <= 2 else []
    else:
        first = required = []
    places = list(values)[:_MOST_NUMBERS]
    singles = [(at,) for at in places] if len(after or before) <= 2 else []
    for choice in [first, *itertools.pairwise(places), *singles]:
        if choice is first or set(required) <= set(choice):
            yield choice, [values[at] for at in choice]
    side = [at for at in values if at > deal] or list(values)
    for counts in _regrouped([tokens[at] for at in side]):
        yield side, counts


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


def _is_index(tokens: list[str], at: int, value: int, context: Context) -> bool:
    """Whether a number looks like a line's number, a seed or a year, and so is no claim."""
    previous = tokens[at - 1] if at else ""
    follows_a_word = previous[:1].isalpha()
    numbers_the_line = at < tokens.index(DEAL) and (
        tokens[at].endswith(".") or (at == 0 and context.is_numbered)
    )
    return value >= _LARGE or numbers_the_line or (follows_a_word and value in _YEARS)


def _regrouped(numbers: Sequence[str]) -> Iterator[list[int]]:
    """Each way to make one count or two, since a comma or a space may also mark thousands."""
    groups = [group for number in numbers for group in number.split(",")]
    for cut in range(1, len(groups) + 1) if len(groups) <= 4 else ():
        with contextlib.suppress(InputError):
            yield [read_count(",".join(part)) for part in (groups[:cut], groups[cut:]) if part]
