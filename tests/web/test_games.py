"""Games in progress, through the routes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from cardlab.acey.game import Game as AceyGame
from cardlab.acey.rules import RULE_BOOK
from cardlab.bus.game import Game as BusGame
from cardlab.web import limits
from cardlab.web.refusals import RefusedError
from cardlab.web.room import Room, Table


def move(ask, kind, state, played):
    return ask(f"{kind}/games/{state['id']}/moves", move=played, turn=state["turn"])


@pytest.mark.parametrize("preset", RULE_BOOK.presets)
def test_acey_ducey_is_the_librarys_game(ask, preset):
    twin, state = AceyGame(preset, seed=11), ask("acey/games", rules=preset, seed=11)
    for _ in range(40):
        hint = twin.coach()
        assert state["coach"] == (hint and hint.to_json())
        played = hint.move if hint else "deal"
        events, state = twin.play(played), move(ask, "acey", state, played)
        assert state["game"] == twin.to_json()
        assert state["events"] == [event.to_json() for event in events]


@pytest.mark.parametrize("rules", [{}, {"rules": "schedule-1"}, {"ties": "redraw", "ranks": 5}])
def test_a_ride_is_the_librarys_and_ends_in_its_summary(ask, client, rules):
    twin, state = BusGame(seed=3, **rules), ask("bus/games", seed=3, **rules)
    summary = f"/api/bus/games/{state['id']}/summary"
    assert client.get(summary).status_code == 409
    while twin.moves:
        assert state["coach"] == twin.hint().to_json()
        best = twin.hint().best
        twin.play(best)
        state = move(ask, "bus", state, best)
        assert state["game"] == twin.to_json()
    assert client.get(summary).json() == twin.summary().to_json()


@pytest.mark.parametrize("kind", ["acey", "bus"])
def test_nothing_foretells_the_cards(ask, kind):
    first, second = (ask(f"{kind}/games", seed=seed) for seed in (123456789, 987654321))
    assert first.pop("id") != second.pop("id")
    assert first == second


def test_a_bet_sent_many_times_at_once_is_made_once(ask, client):
    state = move(ask, "acey", ask("acey/games", seed=1), "deal")
    path, bet = f"/api/acey/games/{state['id']}", {"move": 7, "turn": state["turn"]}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: client.post(f"{path}/moves", json=bet), range(8)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    [made] = [reply.json() for reply in replies if reply.is_success]
    assert client.get(path).json() == made
    assert abs(made["game"]["bankroll"] - 100) == 7


@pytest.mark.parametrize("bet", [101, -1, 2.5, "lots", "", "deal", True, None, [5]])
def test_an_illegal_bet_changes_nothing(ask, client, bet):
    state = move(ask, "acey", ask("acey/games", seed=1), "deal")
    path = f"/api/acey/games/{state['id']}"
    reply = client.post(f"{path}/moves", json={"move": bet, "turn": state["turn"]})
    assert (reply.status_code, reply.json()["field"]) == (422, "move")
    assert client.get(path).json() == state


def test_one_games_routes_do_not_find_anothers_table(ask, client):
    reply = client.get(f"/api/bus/games/{ask('acey/games')['id']}")
    assert reply.status_code == 404
    assert "has gone" in reply.json()["error"]


def sit(room, owner="pupil"):
    game = AceyGame()
    return room.seat(Table(game, game.coach, owner)).id


def is_kept(room, table_id):
    try:
        return room.find(table_id, AceyGame).id == table_id
    except RefusedError:
        return False


def test_only_idle_games_expire():
    now = 0
    room = Room(clock=lambda: now)
    visited, idle = sit(room), sit(room)
    now = limits.MAX_IDLE_SECONDS
    assert is_kept(room, visited)
    now += 1
    assert (is_kept(room, visited), is_kept(room, idle)) == (True, False)


def test_a_full_room_drops_the_greediest_players_oldest_game(monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_GAMES", 3)
    room = Room()
    tables = [sit(room), *(sit(room, "greedy") for _ in range(4))]
    assert [is_kept(room, table) for table in tables] == [True, False, False, True, True]
