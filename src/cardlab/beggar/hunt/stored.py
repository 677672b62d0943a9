"""Jobs and tallies as a ledger stores them. This is format 1: audits digest these very keys."""

import functools
from collections import Counter
from dataclasses import asdict, dataclass, replace

from cardlab.beggar.dealer import DEALER_VERSION
from cardlab.beggar.decks import Deck
from cardlab.beggar.engines.job import Backward, Job
from cardlab.beggar.engines.tally import Find, Tally, empty_tally
from cardlab.beggar.loops import read_max_cards
from cardlab.beggar.rules import Rules
from cardlab.core.errors import InputError
from cardlab.core.values import Json, whole_number
from cardlab.runs.chunks import MAX_GAMES
from cardlab.runs.ledger import DamagedError, Ledger, Row
from cardlab.runs.seeds import MAX_SEED

_HISTOGRAMS = ("cards", "tricks", "gains")
_LISTS = ("longest", "most_tricks", "endless")


@dataclass(frozen=True)
class SeedRun:
    job: Job
    tally: Tally
    row: Row


def kind_of(job: Job) -> str:
    return "census" if job.seed is None else "search"


def job_json(job: Job) -> Json:
    """All but the seed."""
    return {
        "game": "beggar",
        "kind": kind_of(job),
        "deck": list(job.deck.counts),
        "dealer": job.dealer,
        "max_cards": job.max_cards,
        "leaderboard": job.leaderboard,
        "kept_endless": job.kept_endless,
        "backward": asdict(job.backward) if job.backward else None,
    }


def tally_json(tally: Tally) -> Json:
    return {
        "wins": list(tally.wins),
        "loops": tally.loops,
        "undecided": tally.undecided,
        **{name: sorted(getattr(tally, name).items()) for name in _HISTOGRAMS},
        **{name: [_find_json(find) for find in getattr(tally, name)] for name in _LISTS},
    }


def _find_json(find: Find) -> Json:
    keys = ("deal", "number", "cards", "tricks", "winner", "family")
    return {key: getattr(find, key) for key in keys}


def empty_run(job: Job) -> SeedRun:
    tally = empty_tally(job)
    seed = "" if job.seed is None else str(job.seed)
    return SeedRun(job, tally, Row(seed, 0, 0.0, tally_json(tally), []))


def pooled(runs: list[SeedRun]) -> Tally:
    return functools.reduce(Tally.merge, (run.tally for run in runs))


def read_runs(ledger: Ledger) -> list[SeedRun]:
    """A run for each seed. Ledgers come from other people, so nothing in one is taken on trust."""
    settings, rows = ledger.read()
    dealer = settings.get("dealer") if isinstance(settings, dict) else None
    if isinstance(dealer, int) and dealer > DEALER_VERSION:
        raise InputError(
            f"{ledger.path} uses dealer version {dealer}, from a newer cardlab. Upgrade to open it."
        )
    try:
        return [_read_run(settings, row) for row in rows]
    except (LookupError, TypeError, ValueError) as error:
        how = str(error).rstrip(".") if isinstance(error, InputError) else "a value is malformed"
        raise DamagedError(ledger.path, how) from error


def _read_run(settings: Json, row: Row) -> SeedRun:
    job = Job(
        Rules(deck=settings["deck"]),
        None if row.seed == "" else whole_number(row.seed, "its seed", 0, MAX_SEED),
        max_cards=read_max_cards(settings["max_cards"]),
        leaderboard=whole_number(settings["leaderboard"], "its leaderboard", 1, 1000),
        kept_endless=whole_number(settings["kept_endless"], "its endless deals", 0, 100_000),
    )
    if backward := settings["backward"]:
        numbers = {key: whole_number(backward[key], key, 1, 10**8) for key in backward}
        job = replace(job, backward=Backward(**numbers))
    if job_json(job) != settings:
        raise InputError("its job is not one that cardlab sets")

    stored = row.tally
    cards, tricks, gains = (
        Counter({_count(length): _count(games) for length, games in stored[name]})
        for name in _HISTOGRAMS
    )
    longest, most_tricks, endless = (
        tuple(_read_find(find, job) for find in stored[name]) for name in _LISTS
    )
    first, second = map(_count, stored["wins"])
    loops, undecided = _count(stored["loops"]), _count(stored["undecided"])
    finished = _count(row.games) - loops - undecided
    if not finished == first + second == cards.total() == tricks.total():
        raise InputError("its counts do not add up")
    if not all(_count(start) < _count(stop) <= row.games for start, stop, _ in row.audits):
        raise InputError("an audit lies outside its run")
    if job.seed is None and row.games > job.deck.deals:
        raise InputError("it counts more deals than the deck has")
    tally = Tally(
        row.games, cards, tricks, (first, second), loops, undecided, gains,
        longest, most_tricks, endless, job.leaderboard, job.kept_endless,
    )  # fmt: skip
    return SeedRun(job, tally, row)


def _read_find(stored: Json, job: Job) -> Find:
    deal, size = stored["deal"], job.deck.size
    if Deck.of(deal) != job.deck or len(deal) != size + 1 or deal[(size + 1) // 2] != "/":
        raise InputError("a kept deal is not from its deck")
    number, cards, tricks = (_count(stored[key]) for key in ("number", "cards", "tricks"))
    winner = stored["winner"] and whole_number(stored["winner"], "a winner", 1, 2)
    family = stored["family"] and whole_number(stored["family"], "a family", 1, 2**63)
    return Find(deal, job.seed, number, cards, tricks, winner, family)


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value <= MAX_GAMES:
        raise InputError("a count is not a whole number in range")
    return value
