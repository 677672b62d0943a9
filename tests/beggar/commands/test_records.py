"""The published figures; each entry of the catalogue names its source."""

from dataclasses import astuple

from cardlab import beggar

CARDS_AND_TRICKS = {
    "paulhus-1999": (4791, 670),
    "kleber-1999": (5790, 805),
    "collins-2006": (6913, 960),
    "mann-wu-2007": (7157, 1007),
    "nessler-2012": (7207, 1015),
    "nessler-2012-05-04": (7224, 1016),
    "anderson-2013": (7225, 1016),
    "rucklidge-2014": (7959, 1122),
    "nessler-2021": (7972, 1106),
    "jorist78-2026": (7979, 1118),
    "nessler-2022": (8344, 1164),
    "n1k06-2026": (4663, 757),
}
LEAD_INS_AND_PERIODS = {
    "casella-2024": (34, 4, 440, 62),
    "casella-unbalanced-1": (0, 0, 624, 72),
    "casella-unbalanced-2": (15, 3, 628, 82),
    "long-shortest": (5, 1, 38, 6),
    "long-156": (22, 2, 1284, 156),
    "long-200": (0, 0, 1264, 200),
    "long-176": (0, 0, 1228, 176),
    "zanotto-2017": (0, 0, 546, 84),
    "mazzaro-2016-cycle-1": (9, 1, 188, 36),
    "mazzaro-2016-cycle-2": (9, 1, 156, 20),
    "n1k06-group-4": (23, 4, 233, 33),
    "n1k06-group-5": (23, 4, 232, 33),
    "n1k06-group-6": (23, 4, 232, 33),
    "n1k06-group-10": (18, 2, 232, 33),
    "n1k06-group-11": (18, 2, 233, 33),
    "n1k06-group-12": (18, 2, 232, 33),
    "cardlab-piquet": (2, 1, 816, 132),
    "cardlab-jass": (0, 0, 76482, 8658),
}


def test_records_replay_to_their_published_counts():
    replayed = {e.name: (e.game.cards, e.game.tricks) for e in beggar.records().records}
    assert replayed == CARDS_AND_TRICKS


def test_cycles_replay_to_their_published_loops():
    replayed = {e.name: sum(astuple(e.game.loop), ()) for e in beggar.records().cycles}
    assert replayed == LEAD_INS_AND_PERIODS


def test_every_name_works_as_a_deal_and_has_credit():
    catalogue = beggar.records()
    for entry in catalogue.records + catalogue.cycles:
        assert beggar.play(entry.name.upper()) == entry.game
        is_own = entry.holder == "cardlab"
        assert entry.source.startswith("cardlab " if is_own else ("https://", "arXiv:"))
        assert entry.deck in (("piquet", "jass") if is_own else ("standard", "camicia"))
