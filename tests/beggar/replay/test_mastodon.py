"""Against a stand-in server on loopback, which answers as Mastodon's documentation describes."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest

from cardlab import InputError
from cardlab.beggar.replay import mastodon

TOKEN = "stand-in_token-123"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.requests.append((self.path, self.headers, form))
        self.server.may_answer.wait(10)
        status, body, headers = self.server.reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", f"{TOKEN}\n")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.may_answer = [], threading.Event()
        server.may_answer.set()
        server.reply = 200, {"id": "1", "url": "https://mastodon.example/@bot/1"}, {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.may_answer.set()
        server.shutdown()


def post(cli, url, *more, turn=7):
    outcome = cli("beggar", "narrate", "--turn", turn, "--mastodon", url, *more)
    assert TOKEN not in outcome.out + outcome.err
    return outcome


def test_the_text_is_posted_with_the_token(cli, server):
    answer = post(cli, f"{server.url}/", "--json").json
    [(path, headers, form)] = server.requests
    assert (path, headers["Authorization"]) == ("/api/v1/statuses", f"Bearer {TOKEN}")
    assert form["status"] == [answer["text"]]
    assert (answer["posted"], answer["url"]) == (True, "https://mastodon.example/@bot/1")


def test_the_idempotency_key_belongs_to_the_deal_and_the_turn(cli, server):
    for turn, deal in (7, []), (7, ["casella-2024"]), (8, []), (7, ["long-156"]):
        post(cli, server.url, *deal, turn=turn)
    keys = [headers["Idempotency-Key"] for _, headers, _ in server.requests]
    assert keys[0] == keys[1]
    assert len(set(keys)) == 3


@pytest.mark.parametrize(
    ("reply", "status", "message"),
    [
        ((401, {"error": f"{TOKEN} is invalid"}, {}), 2, "refused the token"),
        ((403, {"error": "This action is outside the authorized scopes"}, {}), 2, "write:statuses"),
        ((422, {"error": "Validation failed"}, {}), 2, "Validation failed"),
        ((429, {}, {"X-RateLimit-Reset": "2025-03-01T09:05:00Z"}), 1, "after '2025-03-01T09:05"),
        ((429, "", {}), 1, "rate limit"),
        ((503, "<html>", {}), 1, "has a fault"),
        ((307, "", {"Location": f"/elsewhere?{TOKEN}"}), 2, "never follows a redirect"),
        ((200, "<html>", {}), 2, "does not answer as a Mastodon server"),
        ((200, "[" * 100_000, {}), 2, "does not answer as a Mastodon server"),
        ((404, [], {}), 2, "HTTP 404"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_explained_and_not_retried(cli, server, reply, status, message):
    server.reply = reply
    outcome = post(cli, server.url)
    assert (outcome.status, outcome.out, len(server.requests)) == (status, "", 1)
    assert message in outcome.err


def test_a_silent_server_is_given_up_on(cli, server, monkeypatch):
    monkeypatch.setattr(mastodon, "MAX_WAIT_SECONDS", 0.05)
    server.may_answer.clear()
    outcome = post(cli, server.url)
    assert outcome.status == 1
    assert "no answer within" in outcome.err


@pytest.mark.parametrize("token", ["", "two words", "line\nbreak", "café"])
def test_a_missing_or_malformed_token_is_not_sent(cli, server, monkeypatch, token):
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", token)
    outcome = post(cli, server.url)
    assert (outcome.status, server.requests) == (2, [])
    assert "MASTODON_ACCESS_TOKEN" in outcome.err


# Reading an address opens no connection.
@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("http://mastodon.example", "Plain http"),
        ("http://127.0.0.1.mastodon.example", "Plain http"),
        ("ftp://mastodon.example", "server's address"),
        ("https://mastodon.example:port", "server's address"),
        ("https://[::1", "server's address"),
        ("", "server's address"),
        ("@bot@mastodon.example", "no account"),
        (f"https://mastodon.example?access_token={TOKEN}", "no account"),
        (TOKEN, "no account"),
        ("https://mastodon.example/@bot", "no path"),
    ],
)
def test_an_unsafe_or_unclear_address_is_refused(address, message, monkeypatch):
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", TOKEN)
    with pytest.raises(InputError, match=message) as refusal:
        mastodon.Account.at(address)
    assert TOKEN not in str(refusal.value)


def test_a_bare_host_means_https(monkeypatch):
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", TOKEN)
    account = mastodon.Account.at("Mastodon.example")
    assert repr(account) == "Account(secure=True, host='mastodon.example', port=443)"
