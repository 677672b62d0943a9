"""Bad input, strangers, and the limits on a request."""

import json
import socket
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab.web import limits
from cardlab.web.app import PAGES, STATIC
from cardlab.web.guard import Audience

JSON = {"Content-Type": "application/json"}

BAD_FIELDS = [
    ("acey/games", {"rules": "dekc"}, "rules", "Did you mean 'deck'?"),
    ("acey/games", {"seed": "soon"}, "seed", "whole number"),
    ("acey/games", {"ace": "high", "post": "0", "decks": "2"}, "post", "from 1 to 10"),
    ("acey/games", {"bankroll": 6000}, "bankroll", "already at the goal"),
    ("acey/odds", {"decks": limits.MAX_DECKS + 1}, "decks", "takes up to"),
    ("acey/odds", {"decks": True}, "decks", "cannot be"),
    ("acey/plan", {}, "deals", "missing"),
    ("acey/plan", {"deals": limits.MAX_ACEY_DEALS + 1}, "deals", "from 1 to"),
    ("acey/plan", {"deals": 5, "goal": limits.MAX_ACEY_GOAL + 1}, "goal", "takes up to"),
    ("acey/plan", {"deals": 900, "goal": limits.MAX_ACEY_GOAL}, "deals", "in a plan"),
    ("acey/plan", {"deals": 5, "rules": "shoe"}, None, "cannot be planned"),
    ("acey/outlook", {"deals": 5, "stake": 5}, "stake", "'flat'"),
    ("acey/simulate", {"deals": 5, "games": limits.MAX_ACEY_GAMES + 1}, "games", "from 1 to"),
    ("bus/games", {"ties": "lose", "ranks": 2}, "ranks", "Nobody can ever win"),
    ("bus/odds", {"drinks": [1, 1, 1, limits.MAX_DRINKS + 1]}, "drinks", "takes up to"),
    ("bus/odds", {"player": "clever"}, "player", "dumb"),
    ("bus/simulate", {"games": limits.MAX_BUS_GAMES + 1}, "games", "from 1 to"),
    ("bus/simulate", {"games": 5, "threads": 64}, "threads", "not a field"),
    ("bus/advise", {"seen": "ah zz"}, "seen", "'zz' is not a card"),
    ("bus/advise", {"seen": "ah", "guess": "red", "card": "ah"}, "card", "already been turned"),
    ("bus/advise", {"ranks": 8, "guess": "red", "card": "2h"}, "card", "not in this deck"),
    ("bus/advise", {"guess": "red", "card": "7"}, "card", "with its suit"),
    ("bus/advise", {"guess": "higher", "card": "7h"}, "guess", "red or black"),
    ("beggar/play", {"deal": "--x/-J"}, "deal", "character 3"),
    ("beggar/play", {"deal": "J/" + "-" * limits.MAX_BEGGAR_DECK_CARDS}, "deal", "takes up to"),
    ("beggar/odds", {"deck": [limits.MAX_BEGGAR_DECK_CARDS, 1]}, "deck", "takes up to"),
    ("beggar/odds", {"games": limits.MAX_BEGGAR_GAMES + 1}, "games", "from 1 to"),
    ("beggar/odds", {"ledger": "hunt.db"}, "ledger", "not a field"),
    ("beggar/shuffle", {"deck": "1,1", "players": 3}, "players", "cannot share"),
]


@pytest.mark.parametrize(("route", "body", "field", "words"), BAD_FIELDS)
def test_bad_input_is_laid_on_its_field(client, route, body, field, words):
    reply = client.post(f"/api/{route}", json=body)
    assert (reply.status_code, reply.json()["field"]) == (422, field)
    assert words in reply.json()["error"]


@pytest.mark.parametrize("route", ["acey/games", "bus/odds"])
def test_rules_cannot_name_a_file(client, tmp_path, route):
    (tmp_path / "ours.toml").write_text('ace = "high"')
    reply = client.post(f"/api/{route}", json={"rules": str(tmp_path / "ours.toml")})
    assert (reply.status_code, reply.json()["field"]) == (422, "rules")


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff\xfe{", b"[" * 30_000, b'{"decks":' + b"9" * 5000 + b"}"],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_must_be_a_json_object(client, body):
    reply = client.post("/api/bus/odds", content=body, headers=JSON)
    assert reply.status_code == 400
    assert "JSON object" in reply.json()["error"]


def test_fields_in_the_address_are_not_silently_ignored(client):
    assert client.post("/api/bus/odds?decks=2", json={}).status_code == 422


ODD_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 14)
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.sampled_from(["\ud800", "none", "red", "Ah", "2h 2s", "J-/-Q", "1e999", "high", "call"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.mark.parametrize(
    "route", ["acey/games", "acey/odds", "bus/games", "bus/advise", "beggar/play", "beggar/shuffle"]
)
def test_no_body_causes_a_server_error(client, route):
    description = client.get("/api/openapi.json").json()
    body = description["paths"][f"/api/{route}"]["post"]["requestBody"]
    form = body["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
    names = list(description["components"]["schemas"][form]["properties"])

    @settings(max_examples=40)
    @given(st.dictionaries(st.sampled_from(names), ODD_VALUES, min_size=1, max_size=2))
    def check(fields):
        reply = client.post(f"/api/{route}", content=json.dumps(fields), headers=JSON)
        assert reply.is_success or (reply.is_client_error and reply.json()["error"])

    check()


def test_a_long_body_is_refused_even_if_it_does_not_declare_its_length(client):
    fitting = b"{}".ljust(limits.MAX_BODY_BYTES)
    assert client.post("/api/acey/games", content=fitting, headers=JSON).status_code == 201
    reply = client.post("/api/acey/games", content=iter([fitting, b" "]), headers=JSON)
    assert reply.status_code == 413


def test_a_body_that_never_comes_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BODY_SECONDS", 0.01)
    with socket.create_connection(("127.0.0.1", urlsplit(server.door.url).port)) as line:
        line.sendall(b"POST /api/bus/odds HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert line.makefile("rb").readline().split()[1] == b"408"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "cards.example"},
        {"Origin": "http://cards.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.post("/api/acey/games", json={}, headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("host", "at_home", "in_class"),
    [
        ("localhost:8052", True, True),
        ("127.0.0.2", True, True),
        ("[::1]:8052", True, True),
        ("192.0.2.7:8052", False, True),
        ("desk.local:8052", False, True),
        ("localhost.cards.example", False, False),
        ("127.0.0.1.cards.example:8052", False, False),
        ("cards.example@localhost", False, False),
        ("", False, False),
    ],
)
def test_which_host_headers_are_answered(host, at_home, in_class):
    classroom = Audience(shared=True, names=frozenset(["desk.local"]))
    assert (Audience().admits(host), classroom.admits(host)) == (at_home, in_class)


@pytest.mark.parametrize(
    "path", ["/docs", "/api/none", "/static/%2e%2e/app.py", "/static/%00", "/static/" + "x" * 300]
)
def test_nothing_else_is_served(client, path):
    reply = client.get(path)
    assert reply.status_code == 404
    assert reply.json()["error"]
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]


def test_every_page_and_file_has_its_type(client):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    files = {f"/static/{path.relative_to(STATIC).as_posix()}": path for path in STATIC.rglob("*.*")}
    for address in [*PAGES, *files]:
        expected = (
            types.get(files[address].suffix, "text/html") if address in files else "text/html"
        )
        reply = client.get(address)
        assert reply.headers["Content-Type"].startswith(expected), address
        assert "script-src 'self';" in reply.headers["Content-Security-Policy"]


def test_the_routes_are_those_in_the_manual(client, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "web-app.md").read_text("utf-8")
    listed = {
        line.split("`")[1] for line in manual.splitlines() if line.startswith(("| `GET", "| `POST"))
    }
    paths = client.get("/api/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert served | {"GET /api/openapi.json"} == listed
