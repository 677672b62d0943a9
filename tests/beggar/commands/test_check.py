import io
import pickle

import numpy as np
import pytest

from cardlab import InputError, beggar

N = beggar.play("nessler-2022").deal


def check(text, encoding="utf-8"):
    return beggar.check(io.BytesIO(text.encode(encoding)))


def test_a_claim_past_max_cards_is_unchecked_rather_than_wrong():
    result = beggar.check(io.StringIO(f"{N} 8344"), max_cards=100)
    assert not result.holds
    assert "0 wrong, 1 unchecked" in str(result)


def test_a_notebook_shows_only_the_start_of_a_long_table():
    assert "50 more rows" in check("J-/--\n" * 150)._repr_html_()


def test_the_summary_says_how_many_claims_were_tested():
    assert "2 deals replayed; 1 claim, 0 wrong" in str(check(f"{N} 8344\n{N}"))
    assert "no claims were found, so none was tested" in str(check(N))
    assert check(N).to_json()["claims"] == 0


def test_a_list_of_deals():
    reversed_game = beggar.play("casella-2024", pile="reversed")
    deals = [N, "kleber-1999 5790", N.split("/"), reversed_game, beggar.records().records[0]]
    result = beggar.check(deals)
    assert [each.game.cards for each in result.deals] == [8344, 5790, 8344, 141, 4791]
    assert ([each.line for each in result.deals], result.claims) == ([1, 2, 3, 4, 5], 1)
    assert beggar.check(np.array(deals[:2])).deals == result.deals[:2]
    assert pickle.loads(pickle.dumps(result)) == result


def test_warnings_of_one_kind_are_summed_up_and_all_are_in_the_json(caplog):
    result = beggar.check([*(f"seed {seed} J-/--" for seed in range(50)), "J-/-- nice"], deck="3,1")
    assert len(caplog.messages) == 6
    assert caplog.messages[-1].startswith("46 more like these")
    assert result.to_json()["unread"][49] == {"line": 50, "text": "seed 49"}


@pytest.mark.parametrize(
    "text",
    [f"deal,cards,pile\n{N},243,reversed", f"# mine\n/beggar/?deal={N}&pile=reversed 243 cards"],
)
def test_a_claim_that_holds_only_under_a_files_own_rules_says_so(text):
    result = check(text)
    assert result.holds
    assert str(result).splitlines()[-1].split() == ["pile", "reversed", "1", "2"]
    assert not beggar.check(io.StringIO(text), rules="standard").holds


def test_standard_games_get_no_table_of_other_rules():
    assert "Not the standard game" not in str(check(f"{N} 8344"))
    assert "deck camicia" in str(check(f"{N} 8344\nn1k06-2026 4663"))


def test_the_claims_in_a_mapping_or_a_data_frame_are_not_dropped():
    class Frame:
        iterrows = None

        def __iter__(self):
            return iter(["deal", "cards"])

        def to_csv(self, index):
            return f"deal,cards\n{N},9000\n"

    assert not beggar.check(Frame()).holds
    with pytest.raises(InputError, match="values would not be checked"):
        beggar.check({N: 9000})


@pytest.mark.parametrize("line", ["{}99", "{}/99", "99{}"])
def test_a_count_that_touches_its_deal_is_named(line, caplog):
    beggar.check([line.format(beggar.play("casella-2024").deal)])
    assert "99 is dealt as cards" in caplog.text
