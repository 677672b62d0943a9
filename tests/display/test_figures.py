import errno
import re
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

from cardlab import beggar, bus
from cardlab.display import plots


def svg_texts(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_title_is_text_and_can_be_replaced_or_left_out(cli, tmp_path):
    plot = tmp_path / "p.svg"
    cli("bus", "advise", "9", "--plot", plot, "--title", "$a_$ <5%> \x1b漢")
    replaced = svg_texts(plot)
    assert cli("bus", "advise", "9", "--plot", plot, "--title", "").err == ""
    assert set(replaced) - set(svg_texts(plot)) == {"$a_$ <5%>  漢"}


def test_a_title_needs_a_plot(cli):
    outcome = cli("bus", "odds", "--title", "Ours")
    assert (outcome.status, outcome.out) == (2, "")
    assert "--plot" in outcome.err


def test_a_users_size_is_followed_at_200_dpi_with_one_note_for_missing_glyphs(cli, tmp_path):
    with mpl.rc_context({"figure.figsize": (4, 3), "text.usetex": True}):
        outcome = cli("bus", "advise", "9", "--plot", tmp_path / "p.png", "--title", "漢字 漢")
    assert imread(tmp_path / "p.png").shape[:2] == (600, 800)
    assert re.fullmatch("note: The plot's font lacks 漢 字, .*\n", outcome.err)


def test_a_pdf_embeds_a_real_font(cli, tmp_path):
    cli("bus", "advise", "9", "--plot", tmp_path / "p.pdf")
    saved = (tmp_path / "p.pdf").read_bytes()
    assert b"/FontFile2" in saved
    assert b"/Type3" not in saved


def test_a_given_figure_keeps_its_size_and_its_title_fits():
    beggar.census("4,2").plot(figure := Figure((3.4, 5)), title="a long title " * 8)
    assert list(figure.get_size_inches()) == [3.4, 5]
    assert figure.texts[0].get_window_extent().width < figure.bbox.width


def test_a_comparison_names_what_is_shared_and_every_series():
    rules = [bus.Rules(name="_ZZ"), bus.Rules(name="ours", ties="win")]
    bus.compare("dumb", rules, ranks=4).plot(figure := Figure())
    assert "Ride the Bus" in figure.get_suptitle()
    assert "ranks 4, dumb player" in figure.get_suptitle()
    ax = figure.axes[0]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["_ZZ", "ours"]
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--"]


@pytest.mark.parametrize(("count", "keys"), [(7, ["linestyle"]), (64, ["color", "linestyle"])])
def test_series_differ(count, keys):
    assert len({tuple(plots.nth_look(n)[key] for key in keys) for n in range(count)}) == count


def test_a_failed_write_leaves_the_earlier_plot(cli, tmp_path, monkeypatch):
    def fill_the_disk(figure, file, **options):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (plot := tmp_path / "p.png").write_bytes(b"earlier")
    monkeypatch.setattr(Figure, "savefig", fill_the_disk)
    assert "no space left" in cli("bus", "advise", "9", "--plot", plot).err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]
