"""What cardlab offers today, as pairs of a subject and one of its items."""

import contextlib
import dataclasses
import importlib
import inspect
import tempfile
from pathlib import Path

from surface import samples

from cardlab import acey, beggar, benchmark, bus
from cardlab.api.open_games import OpenGames
from cardlab.api.routes import ROUTES, answer
from cardlab.cli.app import command_line
from cardlab.core.rules import declarations
from cardlab.web.pages import PAGES

MODULES = ["", ".beggar", ".beggar.ledger", ".bus", ".acey", ".gym"]
RULES = {game.__name__[8:]: list(declarations(game.Rules)) for game in (acey, beggar, bus)}


def offered():
    parts = [python_names(), flags(command_line()), results(), requests(), answers()]
    pairs = {pair for part in parts for pair in part}
    return pairs | {(subject, "") for subject, _ in pairs}


def python_names():
    for name in MODULES:
        module = importlib.import_module(f"cardlab{name}")
        for public in module.__all__:
            yield module.__name__, public
            yield from _described(f"{module.__name__}.{public}", getattr(module, public))


def _described(name, thing):
    if inspect.isfunction(thing):
        parameters = inspect.signature(thing).parameters.values()
        for place, parameter in enumerate((p for p in parameters if p.name != "self"), 1):
            is_positional = parameter.kind == parameter.POSITIONAL_OR_KEYWORD
            if is_positional:
                yield f"{name}()", f"{place}={parameter.name}"
            if is_positional or parameter.kind == parameter.KEYWORD_ONLY:
                yield f"{name}()", parameter.name
            elif parameter.kind == parameter.VAR_KEYWORD:
                yield f"{name}()", "**"
    elif inspect.isclass(thing):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else []
        known = {*(field.name for field in fields), *dir(thing), *inspect.get_annotations(thing)}
        # The games' own classes also have members that are for cardlab's own use.
        members = known - set(dir(thing.__base__)) if name.count(".") == 1 else set()
        members |= set(RULES[name.split(".")[1]]) | {"name"} if name.endswith(".Rules") else set()
        for member in members | known.intersection(samples.DOCUMENTED.get(name, "").split()):
            if not member.startswith("_"):
                yield name, member
                yield from _described(f"{name}.{member}", getattr(thing, member, None))


def _with_rules(subject, items, game, spell=str):
    """A game's rules are listed once, and stand as one item wherever all of them are taken."""
    rules = set(map(spell, RULES.get(game, [])))
    if rules and rules <= set(items):
        items = {*items, f"<{game} rules>".replace(" ", "-")} - rules
    return [(subject, item) for item in ["", *items]]


def flags(command, name="cardlab"):
    words = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
    game = [*name.split(), ""][1]
    yield from _with_rules(name, words, game, lambda rule: f"--{rule.replace('_', '-')}")
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{name} {word}")


def json_keys(subject, value, path=""):
    """The keys of a shared shape are listed under its name, and any others where they are."""
    if isinstance(value, list):
        for item in value[:30]:
            yield from json_keys(subject, item, path)
    elif isinstance(value, dict):
        left = dict(value)
        for shape, (usual, occasional) in samples.SHAPES.items():
            if set(usual.split()) <= set(left):
                yield subject, f"{path}=<{shape}>".lstrip("=")
                for key in set(f"{usual} {occasional}".split()) & set(left):
                    yield from _key(f"<{shape}>", key, left.pop(key))
        for key, item in left.items():
            yield from _key(subject, f"{path}.{key}".lstrip("."), item)


def _key(subject, path, value):
    return (
        list(json_keys(subject, value, path)) or [(subject, path)] if value else [(subject, path)]
    )


def results():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("claims.txt").write_text("casella-2024 474")
        for call in samples.CALLS:
            result, name = (
                eval(call, {"acey": acey, "beggar": beggar, "bus": bus}),
                call.split("(")[0],
            )
            shape = result.to_json()
            yield from json_keys(f"{name} JSON", shape)
            # The manual promises the attributes that are named as in the JSON.
            yield from ((f"{name} attributes", key) for key in shape if hasattr(result, key))
    for shape in (benchmark.Timing, benchmark.Comparison):
        fields = dataclasses.fields(shape)
        yield from (("bench JSON", f"{shape.__name__}.{field.name}") for field in fields)


def requests():
    yield from (("GET pages", page) for page in (*PAGES, "/api/openapi.json"))
    for route in ROUTES:
        fields = route.form.fields if route.form else {}
        yield from _with_rules(f"{route.method} {route.path}", fields, route.path.split("/")[2])


def answers():
    games = OpenGames()

    def ask(route, body=None, game_id=""):
        method, path = "GET" if body is None else "POST", f"/api/{route}"
        status, shape = answer(method, path.format(id=game_id), body, games)
        subject = "refusal JSON" if status >= 400 else f"{method} {path} JSON"
        # The forms are keyed by the names of presets, rules and choices, all listed elsewhere.
        listed = {game: dict.fromkeys(shape[game]) for game in shape} if route == "forms" else shape
        keys.extend(json_keys(subject, listed))
        return shape

    keys = []
    for route, body in samples.REQUESTS:
        ask(route, body)
    for game, body in samples.GAMES:
        state = ask(f"{game}/games", body)
        while (moves := state["game"]["moves"]) and state["turn"] < 80:
            move = {"move": "1" if moves[0] == "bet" else moves[0], "turn": state["turn"]}
            state = ask(game + "/games/{id}/moves", move, state["id"])
        if game == "bus":
            ask("bus/games/{id}/summary", None, state["id"])
    return keys
