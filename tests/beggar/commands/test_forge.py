import itertools

import pytest

from cardlab import Interrupted, beggar
from cardlab.beggar.decks import Deck, read_deck
from cardlab.beggar.endless import methods, verify
from cardlab.beggar.endless.scan import DealScanner
from cardlab.beggar.endless.verify import VerifiedCycles
from cardlab.beggar.game import replay
from cardlab.beggar.rules import dealt

STANDARD = read_deck("standard")


def forged_until(enough, *, seed, from_scratch, most_steps=5000):
    """Counted in steps, so that no test depends on the clock."""
    finds = VerifiedCycles(STANDARD)
    for _ in itertools.islice(methods.steps(STANDARD, seed, from_scratch, finds), most_steps):
        if enough(finds):
            return list(finds.cycles.values())
    raise AssertionError("the forge fell short")


def with_jacks_at(places, size):
    return str(dealt("".join("J" if place in places else "-" for place in range(size)), 2))


@pytest.mark.parametrize(("plain", "jacks"), [(8, 4), (8, 3), (4, 2), (5, 1), (2, 0)])
def test_a_small_deck_gives_the_endless_deals_that_the_plain_rules_do(plain, jacks):
    size = plain + jacks
    games = [replay(with_jacks_at(at, size)) for at in itertools.combinations(range(size), jacks)]
    forged = beggar.forge((plain, jacks), time="1h")
    assert forged.stopped == "exhausted"
    assert set(forged.deals) == {game for game in games if game.loop}
    assert len(forged.deals) == len(set(forged.deals))


def test_gentilinis_deck_has_sixteen_endless_deals():
    forged = beggar.forge("14,2,2,2", time="1h", from_scratch=True)
    assert (len(forged.deals), forged.stopped) == (16, "exhausted")


def test_shuffled_deals_that_are_called_endless_are():
    deals = DealScanner(read_deck("20,6"), seed=1).scan(5_000_000)
    assert len(set(deals)) > 5
    assert all(replay(deal).loop and Deck.of(deal).counts == (20, 6) for deal in deals)


def test_the_standard_deck_gives_500_deals_in_10_cycles_that_are_not_catalogued():
    def enough(finds):
        counts = [len(c.deals) for c in finds.cycles.values() if c.deals and not c.known]
        return len(counts) >= 10 and sum(counts) >= 500

    cycles = forged_until(enough, seed=1, from_scratch=False)
    names = {entry.name for entry in beggar.records().cycles if entry.deck == "standard"}
    assert sorted(name for cycle in cycles for name in cycle.known) == sorted(names)
    for cycle in [cycle for cycle in cycles if cycle.deals]:
        assert cycle.deals == beggar.relatives(cycle.position).deals
        assert cycle.deals[0] == replay(cycle.deals[0].deal)
        assert cycle.known == beggar.identify(cycle.example).known
        assert cycle.period == replay(cycle.position).loop.period


def test_from_scratch_reaches_a_legal_deal_without_the_catalogue(monkeypatch):
    monkeypatch.delattr(methods, "records")
    *_, cycle = forged_until(lambda finds: finds.deals, seed=2, from_scratch=True)
    game = replay(cycle.example)
    assert (game.outcome, Deck.of(game.deal), game.deal.index("/")) == ("loop", STANDARD, 26)


def test_the_seed_fixes_the_order_of_the_finds():
    first, again, other = (
        forged_until(lambda finds: len(finds.cycles) >= 10, seed=seed, from_scratch=True)
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_an_interrupt_keeps_the_finds():
    calls = itertools.count()

    def interrupt(done, total):
        if next(calls) == 5:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        beggar.forge(time="1h", seed=1, progress=interrupt)
    assert stop.value.partial.stopped == "interrupted"
    assert len(stop.value.partial.deals) >= 30 + 19 + 72


@pytest.mark.parametrize("deck", ["standard", "16,8", "30,10"])
def test_it_stops_when_it_holds_all_that_it_keeps(deck, monkeypatch):
    monkeypatch.setattr(verify, "MAX_FORGED_DEALS", 35)
    monkeypatch.setattr(verify, "MAX_CYCLES_WITHOUT_DEALS", 6)
    forged = beggar.forge(deck, time="20s", seed=1)
    assert forged.stopped == "full"
    assert len(forged.deals) <= 35
    assert sum(not cycle.deals for cycle in forged.cycles) <= 6


def test_a_false_find_is_never_kept():
    with pytest.raises(RuntimeError, match="do not confirm"):
        VerifiedCycles(STANDARD).add_position(beggar.play("nessler-2022").deal)
