"""Fitting a table's columns into a width, in whatever unit the renderer measures."""

from collections.abc import Sequence


def column_groups(least: Sequence[int], room: int, gap: int) -> list[list[int]]:
    """Split a table whose columns need `least` each into tables that fit.

    Each group lists the numbers of its columns, and begins with the first, which labels the rows.
    """
    groups = [[0]]
    for column in range(1, len(least)):
        width = sum(least[each] + gap for each in groups[-1]) + least[column]
        if width > room and len(groups[-1]) > 1:
            groups.append([0])
        groups[-1].append(column)
    return groups


def fitted_widths(full: Sequence[int], least: Sequence[int], room: int, gap: int) -> list[int]:
    """Narrow the widest column that is above its `least`, or failing that the widest."""
    widths = [min(max(1, width), room) for width in full]
    while sum(widths) > max(room - gap * (len(widths) - 1), len(widths)):
        wrappable = [place for place, width in enumerate(widths) if width > max(1, least[place])]
        widths[max(wrappable or range(len(widths)), key=widths.__getitem__)] -= 1
    return widths
