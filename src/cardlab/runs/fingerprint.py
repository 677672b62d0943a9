"""A digest of all the source that a kernel can depend on, for the name of its cache."""

import ast
import functools
import hashlib
import re
import sys
from pathlib import Path

# Finding the statements first is much faster than parsing whole files.
_IMPORT = re.compile(r"^[ \t]*((?:from [\w.]+ )?import (?:\([^)]*\)|.+))", re.MULTILINE)


@functools.cache
def fingerprint(module: str) -> str:
    """Changes with a module, and with any of its package that it imports, however indirectly."""
    package = module.partition(".")[0]
    top = Path(sys.modules[package].__file__ or "")
    root = top.parent.parent if top.name == "__init__.py" else top.parent
    sources, waiting = {}, [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and name.partition(".")[0] == package:
            sources[name] = _source(root, name)
            waiting += _imports(root, name)
    text = "".join(sources[name] for name in sorted(sources))
    return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()


@functools.cache
def _source(root: Path, module: str) -> str:
    """Empty if there is no such module."""
    path = root.joinpath(*module.split("."))
    for file in (path / "__init__.py", path.with_suffix(".py")):
        if file.is_file():
            return file.read_text("utf-8")
    return ""


@functools.cache
def _imports(root: Path, module: str) -> list[str]:
    names = []
    for statement in _IMPORT.findall(_source(root, module)):
        try:
            node = ast.parse(statement).body[0]
        except SyntaxError:  # a line of a docstring
            continue
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                names.append(submodule if _source(root, submodule) else node.module)
    return names
