"""Replaces source with bytecode in the site's two archives. archives.py runs this in Pyodide.

Bytecode belongs to one version of Python, so the Python that exports the site cannot make it. It
is twice as large as source, so only the modules that a visit is likely to import are compiled.
"""

import importlib
import importlib.util
import marshal
import sys
import zipfile

# The flags, date and size, which matter only when the source lies beside the bytecode.
_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def copy_with_bytecode(archive: str, copy: str) -> None:
    """Compiles the modules that have been imported from `archive`, and copies its other files."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(copy, "w") as new:
        for name in old.namelist():
            contents = old.read(name)
            if f"{archive}/{name}" in imported and name.endswith(".py"):
                code = compile(contents, name, "exec", dont_inherit=True)
                name, contents = f"{name}c", _HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    sys.path.append("/source.zip")
    for _name in ("cardlab.site.browser", "segno"):
        importlib.import_module(_name)
    copy_with_bytecode("/source.zip", "/cardlab.zip")
    copy_with_bytecode("/lib/python{}{}.zip".format(*sys.version_info), "/python_stdlib.zip")
