"""`predecessors`: one trick of backward play."""

from cardlab.beggar.backward.unplay import for_two, positions_before
from cardlab.beggar.notation.deal import DealLike, read_deal


def predecessors(position: DealLike) -> tuple[str, ...]:
    """Every position that becomes this one in a trick. Each is written leader first."""
    return tuple(positions_before(for_two(read_deal(position))))
