"""Against a stand-in server on loopback, which answers as Mastodon's documentation describes."""

import contextlib
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

import pytest
import trustme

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


@contextlib.contextmanager
def serving(monkeypatch, certificate=None):
    monkeypatch.setenv("MASTODON_ACCESS_TOKEN", f"{TOKEN}\n")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(context)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.requests, server.may_answer = [], threading.Event()
        server.may_answer.set()
        server.reply = 200, {"id": "1", "url": "https://mastodon.example/@bot/1"}, {}
        server.url = f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def authority(monkeypatch, tmp_path):
    """A certificate authority made for this test, and the only one that is trusted."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return authority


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


def test_a_post_over_tls(cli, monkeypatch, authority):
    with serving(monkeypatch, authority.issue_cert("127.0.0.1")) as server:
        assert post(cli, server.url, "--json").json["posted"]
    assert server.requests[0][1]["Authorization"] == f"Bearer {TOKEN}"


@pytest.mark.parametrize("fault", ["unknown authority", "another host"])
def test_the_token_is_not_sent_past_a_bad_certificate(cli, monkeypatch, authority, fault):
    if fault == "unknown authority":
        certificate = trustme.CA().issue_cert("127.0.0.1")
    else:
        certificate = authority.issue_cert("mastodon.example")
    with serving(monkeypatch, certificate) as server:
        outcome = post(cli, server.url)
    assert (outcome.status, server.requests) == (1, [])
    assert "certificate is not trusted" in outcome.err


@pytest.mark.parametrize(("every", "is_too_fast"), [("35s", True), ("36s", False)])
def test_a_pace_past_the_rate_limit_draws_a_warning(cli, server, every, is_too_fast):
    pace = ["--since", "2025-03-01", "--every", every]
    outcome = cli("beggar", "narrate", *pace, "--mastodon", server.url)
    assert (outcome.status, "300 posts in 3 hours" in outcome.err) == (0, is_too_fast)


def test_the_idempotency_key_belongs_to_the_deal_the_rules_and_the_turn(cli, server):
    for turn, deal in (
        (7, []),
        (7, ["casella-2024"]),
        (8, []),
        (7, ["long-156"]),
        (7, ["--pile", "reversed"]),
    ):
        post(cli, server.url, *deal, turn=turn)
    keys = [headers["Idempotency-Key"] for _, headers, _ in server.requests]
    assert keys[0] == keys[1]
    assert len(set(keys)) == 4


@pytest.mark.parametrize(
    ("reply", "status", "message"),
    [
        ((401, {"error": f"{TOKEN} is invalid"}, {}), 2, "refused the token"),
        ((403, {"error": "This action is outside the authorized scopes"}, {}), 2, "write:statuses"),
        ((403, {"error": "Your login is currently pending approval"}, {}), 2, "approved"),
        ((403, {"error": "Your login is currently disabled"}, {}), 2, "currently disabled"),
        ((422, {"error": "Validation failed"}, {}), 2, "Validation failed"),
        ((429, {}, {"X-RateLimit-Reset": "2025-03-01T09:05:00Z"}), 1, "after '2025-03-01T09:05"),
        ((429, "", {}), 1, "300 posts in 3 hours"),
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
