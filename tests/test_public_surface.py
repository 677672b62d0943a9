"""Everything that users' programs may rely on, against the list in public_surface.txt.

A line of that list is a promise: never remove one. To add lines, run this file as a script.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import tempfile
from pathlib import Path

import typer

from cardlab import benchmark
from cardlab.cli.app import app, main
from cardlab.web.app import PAGES, create_app

LIST = Path(__file__).with_name("public_surface.txt")
MODULES = ["cardlab", "cardlab.beggar", "cardlab.beggar.ledger", "cardlab.bus", "cardlab.acey"]
DOCUMENTED = {
    "cardlab.bus.View": "table seen cards_left guesses chances unseen rules",
    "cardlab.acey.Situation": "bankroll goal largest_bet between win lose ev kelly deals_left",
}
# Between them these show every JSON key.
SAMPLES = """
beggar play casella-2024 --tricks
beggar check claims.txt
beggar records
beggar simulate --games 500 --deck 8,4 --seed 1
beggar search hunt.db --games 1e4 --seed 1
beggar ledger show hunt.db
beggar ledger verify hunt.db
beggar ledger merge pool.db hunt.db
beggar census --deck 8,4
beggar relatives casella-2024
beggar identify casella-2024
beggar forge --deck 8,4 --time 1h
beggar narrate --turn 5
bus odds --explain --at-least 50
bus odds --rules schedule-1
bus simulate --games 500 --rules schedule-1 --seed 1
bus compare --player dumb --player observant
bus advise 9 --rules schedule-1
bus chart --rules schedule-1
acey odds A K
acey odds --rules red-dog
acey plan --deals 3 --goal 200
acey advise 3 Q --deals 3 --goal 200
acey outlook --goal 200
acey outlook --goal 200 --deals 5
acey simulate --games 50 --goal 200 --seed 1
""".strip().splitlines()


def python_names():
    for name in MODULES:
        module = importlib.import_module(name)
        for public in module.__all__:
            yield from _described(f"{name}.{public}", getattr(module, public))


def _described(name, thing):
    yield name
    if inspect.isfunction(thing):
        for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
            if parameter.kind == parameter.POSITIONAL_OR_KEYWORD and parameter.name != "self":
                yield f"{name}({parameter.name}=), argument {place + 1}"
            elif parameter.kind == parameter.KEYWORD_ONLY:
                yield f"{name}({parameter.name}=)"
    elif inspect.isclass(thing):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else []
        known = {field.name for field in fields} | set(dir(thing))
        # The games' own classes also have members that are for cardlab's own use.
        members = vars(thing) if name.count(".") == 1 else []
        promised = DOCUMENTED.get(name, "").split() or [*(field.name for field in fields), *members]
        for member in known.intersection(promised):
            if not member.startswith("_"):
                yield from _described(f"{name}.{member}", getattr(thing, member, None))


def flags(command, name="cardlab"):
    yield name
    for parameter in command.params:
        yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from flags(subcommand, f"{name} {word}")


def json_keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("claims.txt").write_text("casella-2024 474")
        for line in SAMPLES:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                assert main([*line.split(), "--json"]) == 0, line
            command = " ".join(line.split()[: 3 if " ledger " in line else 2])
            yield from _keys(f"cardlab {command} --json: ", json.loads(printed.getvalue()))
    for shape in (benchmark.Timing, benchmark.Comparison):
        yield from (
            f"cardlab bench --json: {shape.__name__}.{f.name}" for f in dataclasses.fields(shape)
        )


def _keys(path, value):
    if isinstance(value, list):
        for item in value[:30]:
            yield from _keys(path, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from _keys(f"{path}{key}.", item)


def routes():
    yield from (f"GET {page}" for page in (*PAGES, "/api/openapi.json"))
    description = create_app(house=None, audience=None).openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (f"{route}: {each['name']}" for each in operation.get("parameters", []))
            for content in operation.get("requestBody", {}).get("content", {}).values():
                form = description["components"]["schemas"][
                    content["schema"]["$ref"].split("/")[-1]
                ]
                yield from (f"{route}: {field}" for field in form["properties"])


def surface():
    return {*python_names(), *flags(typer.main.get_command(app)), *json_keys(), *routes()}


def test_the_public_surface_is_exactly_what_is_promised():
    promised, offered = set(LIST.read_text("utf-8").splitlines()), surface()
    assert sorted(promised - offered) == [], "these promises are broken"
    assert sorted(offered - promised) == [], "these are new; if they are meant for good, list them"


if __name__ == "__main__":
    LIST.write_text(
        "\n".join(sorted({*LIST.read_text("utf-8").splitlines(), *surface()})) + "\n", "utf-8"
    )
