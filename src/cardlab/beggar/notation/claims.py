"""What the text around a deal claims about its game. Only the text and the deck decide."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from cardlab.beggar.decks import PLAIN
from cardlab.beggar.notation.unread import FILLERS, worth_naming
from cardlab.core.values import whole_number

# Stands for the deal in the text around it.
DEAL = "\0"

_NUMBER = r"(?:\d{1,3}(?:[,_.'’\u00a0\u202f]\d{3})+|\d{1,60}+)(?:\.0)?(?!\d)"
_BOUND = rf"(?<![^\s,;(s{DEAL}])>=?|≥|more[ ]than|(?<!game[ ])(?<!is[ ])over|at[ ]least"
_ROUGHLY = r"[<≤~≈]=?|about|around|nearly|almost|under|(?:less|fewer)[ ]than|up[ ]to|at[ ]most"
_QUALIFIER = rf"(?:(?:{_BOUND}|{_ROUGHLY})[ ]?)?"
_IS = r"""["*]*[ ]?[:=]"""
_CLAIM = re.compile(
    rf"""(?<![^\W_])(?=[\w<>~≤≥≈∞])(?:
        (?P<part>lead[-_ ]?in|period|repeats[ ]every|first[ ]repeat)(?![^\W_])
        | (?P<told_apart>with[ ]suits|(?:(?:every[ ]card|cards)[ ])?told[ ]apart)\b
        | (?P<unit>card|turn|trick)(?:s?(?:[_ ]played)?{_IS}|s(?:[ ]played)?(?=[\s>]))[\s"*]*
          (?P<count>{_QUALIFIER}{_NUMBER})(?![.:]\d)
        | (?P<count_first>{_QUALIFIER}(?:(?<=\D[ ])\d{{1,3}}(?:[ ]\d{{3}})+|(?<!\d\.){_NUMBER})\+?)
          [ ]?(?P<unit_last>card|turn|trick)s?\b(?!{_IS}[\s"*]*\d)
        | (?:(?:winner["*]*[ ]?(?:is|was)?|won[ ]by)[\s"*]+|winner{_IS}[\s"*]*)
          (?P<winner>(?:player[ ])?\w+)
        | (?P<winner_first>(?:first|second)[ ]player|(?:player[ ])?\w++)
          [ ](?:wins|won)\b(?![ ]by|\W*[\d.]+%)
        | outcome["*]*[ ]?[:=]?[\s"*]*(?P<outcome>finished|loop|undecided)\b
        | (?P<endless>never[ ]ends|(?:game|deal)[ ]is[ ](?:infinite|endless)|∞
          |(?:repeats|loops)(?=[ ]after))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
# Every claim has one of these, which are far quicker to look for.
_KEYWORD = re.compile(
    "card|turn|trick|win|won|outcome|never|infinite|endless|∞|repeat|loops|period"
)
_ONLY_CLAIMS = re.compile(
    rf"(?:{re.sub(r'[(][?]P<[a-z_]+>', '(?:', _CLAIM.pattern)}|(?:{FILLERS})\b|[\W_])*+",
    _CLAIM.flags,
)
_COUNT = re.compile(rf"(?i)(?:(?P<bound>{_BOUND})|(?P<roughly>{_ROUGHLY}))? ?(?P<number>.*?)(\+)?")
_WORD = re.compile(rf"(?i){DEAL}|#\w+/\w+!?|{_QUALIFIER}[^\s,;|\"()\[\]{{}}`*/{DEAL}]+")
_BARE_NUMBER = re.compile(rf"(?i){_QUALIFIER}{_NUMBER}\+?")
_NOT_A_COUNT = re.compile(
    r"(?i:\b(?:game|deal|no|number|id|index|seed|run|line|rank)\W{1,2})\d+"
    r"|\b(?:[A-Z]\w*,?|in) (?:19|20)\d\d\b|\b\d+/\d+/\d{4}"  # a year or a date
    rf"|^\W*\d+\.(?=.*{DEAL})(?!\d)"  # the number of an item in a list
    r"|[a-z] \d[\d,]*(?= (?!(?:and|in|moves|steps|seed)\b)[a-z])"  # in the middle of a sentence
)
# Marks the numbers that `_NOT_A_COUNT` has found.
_MARK = "\1"
_COMMAS_DIVIDE = re.compile(
    rf"""{DEAL}["'\]\n]*,\d|\d,["'[]*{DEAL}|\d,(?!\d{{3}}\b)\d|\d{{4}},\d|^\D*\d{{3}},\d{{3}}\D*$"""
)
# From here up, a number before a deal is a seed or an index. After it, that takes more digits.
_INDEX_BEFORE, _INDEX_AFTER = 10**5, 10**8
# In a long file the same counts come again and again.
_CACHED = 20_000


class Statement(NamedTuple):
    """One thing that is claimed: `cards`, `period_tricks`, `winner`, `outcome` and so on.

    A bound claims more than `value`. With `told_apart`, no two cards count as alike.
    """

    name: str
    value: int | str
    is_bound: bool = False
    told_apart: bool = False


class Sizes(NamedTuple):
    """What the cards of a deal say about its game, before it is played."""

    fewest_cards: int
    most_cards_a_trick: int

    @classmethod
    def of(cls, deal: str) -> "Sizes":
        hands = list(map(len, deal.split("/")))
        court_cards = sum(hands) - deal.count(PLAIN)
        # Every player but one must run out. With the standard deck, tricks average 7 cards.
        return cls(sum(hands) - max(hands), max(16, 5 * sum(hands) // max(court_cards, 1)))

    def could_be_counts(self, one: int, other: int) -> bool:
        """Whether they are in proportion as a game's cards and tricks, in either order."""
        tricks, cards = sorted((one, other))
        return 0 < 2 * tricks - 1 <= cards <= max(99, self.most_cards_a_trick * tricks)


def read_count(name: str, text: str) -> Statement | None:
    """From `8,344`, `> 381` or `at least 400`. A rough figure claims nothing."""
    if text.isdecimal() and len(text) < 20:
        return Statement(name, int(text))
    count = _COUNT.fullmatch(text)
    if not count or count["roughly"]:
        return None
    number, bound = whole_number(count["number"], name, 0, 10**60), count["bound"] or count[4]
    is_inclusive = bound is not None and bound.lower() in (">=", "≥", "at least", "+")
    return Statement(name, number - is_inclusive, is_bound=bound is not None)


def read_winner(text: str, names: Sequence[str] = ()) -> Statement | None:
    """From `2`, `P2`, `Player 2` or a hand's label."""
    for seat, name in enumerate(names, 1):
        if text.upper() in (name, name.removeprefix("PLAYER ")):
            return Statement("winner", seat)
    text = {"first player": "1", "second player": "2"}.get(text.lower(), text)
    numbered = re.fullmatch(r"(?:player|hand|p)? ?(\d\d?)(?:\.0)?", text.lower())
    return Statement("winner", int(numbered[1])) if numbered else None


def is_only_claims(line: str) -> bool:
    """Whether it has no other words, apart from such as `after` and `the`."""
    return bool(_ONLY_CLAIMS.fullmatch(line))


def is_a_line_of_claims(line: str) -> bool:
    """Whether it has a claim, and no other word or card."""
    return "-" not in line and is_only_claims(line) and bool(named_claims(line)[0])


def without_claims(text: str) -> str:
    """With spaces in their place, so that everything else stays where it is."""
    has_keyword = _KEYWORD.search(text.lower())
    return _CLAIM.sub(lambda match: " " * len(match[0]), text) if has_keyword else text


@functools.lru_cache(maxsize=_CACHED)
def named_claims(line: str, names: tuple[str, ...] = ()) -> tuple[tuple[Statement, ...], str]:
    """Those such as `cards: 8344`, `1,164 tricks` and `winner: P2`, and the rest of the line."""
    matches = list(_CLAIM.finditer(line)) if _KEYWORD.search(line.lower()) else []
    told_apart = any(match["told_apart"] for match in matches)
    statements, part, rest = [], "", line
    for match in matches:
        if match["part"]:
            part = {"l": "lead_in_", "f": ""}.get(match["part"][0].lower(), "period_")
        elif statement := _statement(match, part, names):
            statements.append(statement._replace(told_apart=told_apart))
        elif not match["told_apart"]:
            continue
        rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]
    return tuple(statements), rest if statements else line


def _statement(match: re.Match[str], part: str, names: Sequence[str]) -> Statement | None:
    if unit := match["unit"] or match["unit_last"]:
        name = "tricks" if unit.lower() == "trick" else "cards"
        return read_count(part + name, match["count"] or match["count_first"])
    if winner := match["winner"] or match["winner_first"]:
        return read_winner(winner, names)
    outcome = "loop" if match["endless"] else match["outcome"]
    return Statement("outcome", outcome.lower()) if outcome else None


@functools.lru_cache(maxsize=_CACHED)
def claims_beside(
    text: str, sizes: Sizes, names: tuple[str, ...], is_numbered: bool
) -> tuple[tuple[Statement, ...], tuple[str, ...]]:
    """The claims around `DEAL`, and the other words. The larger of two bare counts is cards."""
    lines = [named_claims(line, names) for line in text.replace(f"<{DEAL}>", DEAL).split("\n")]
    statements = [statement for found, _ in lines for statement in found]
    words = _words("\n".join(rest for _, rest in lines), sizes, is_numbered)
    numbers = {
        at: count
        for at, word in enumerate(words)
        if _BARE_NUMBER.fullmatch(number := word.rstrip(".:"))
        and (at > words.index(DEAL) or "." not in number.removesuffix(".0"))
        and (count := read_count("cards", number))
    }
    values = {at: int(count.value) for at, count in numbers.items()}
    places = sorted(_places_of_counts(values, words.index(DEAL), sizes), key=lambda at: -values[at])
    named = {statement.name for statement in statements}
    if named.isdisjoint(("cards", "tricks")[: len(places)]):
        for at, name in zip(places, ("cards", "tricks"), strict=False):
            statements.append(numbers[at]._replace(name=name))
            words[at] = ""
    return tuple(statements), worth_naming(word.replace(_MARK, "") for word in words)


def _words(text: str, sizes: Sizes, is_numbered: bool) -> list[str]:
    """A comma or a space before three digits marks thousands, unless it parts two counts."""
    text = _NOT_A_COUNT.sub(lambda match: re.sub(r"\d+", rf"\g<0>{_MARK}", match[0]), text)
    text = re.sub(r"\d+", rf"\g<0>{_MARK}", text, count=1) if is_numbered else text
    thousands = rf"(?<![\d.])[1-9]\d{{0,2}}(?:{_MARK}?,\d{{3}})+(?!\d)"
    grouped = f'"{thousands}"' if _COMMAS_DIVIDE.search(text) else thousands
    text = re.sub(grouped, lambda match: match[0].replace(",", ""), text)

    def joined(match: re.Match[str]) -> str:
        high, low, other = int(match[1]), int(match[2]), int(match[3] or 0)
        fits = sizes.could_be_counts
        is_two = fits(high, low) or (fits(low, other) and not fits(1000 * high + low, other))
        return match[0] if is_two and low >= 100 else match[1] + match[2]

    text = re.sub(rf"(?<![\w.:])([1-9]\d?)[, ](\d{{3}})(?![\d{_MARK}])(?=[, ](\d+)|)", joined, text)
    words = (word.strip("'") for word in _WORD.findall(text))
    return [word for word in words if word == DEAL or any(map(str.isalnum, word))]


def _places_of_counts(values: dict[int, int], deal: int, sizes: Sizes) -> list[int]:
    """The first two numbers after the deal, or else the largest one before it and the next.

    A single count is paired with the number that comes before it, if they are in proportion.
    """
    before = [at for at in values if at < deal and values[at] < _INDEX_BEFORE]
    after = [at for at in values if at > deal]
    places = ([at for at in after if values[at] < _INDEX_AFTER] or after)[:2]
    if not places and before:
        largest = before.index(max(before, key=values.__getitem__))
        before, places = before[:largest], before[largest:][:2]
        if values[places[0]] < sizes.fewest_cards:
            return []
    other = values[before[-1]] if before else 0
    if len(places) == 1 and other > 1 and sizes.could_be_counts(other, values[places[0]]):
        return [before[-1], *places]
    return places
