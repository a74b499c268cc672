"""Hatch's build hook, which makes the wheel claim one name: `cellmates`.

The checkout's `core`, `gui`, `seeds` and `main.py` go inside that package, and each `from core...` or `from gui...`
gains its name. So the source must name its own modules in no other way, such as in a string.
"""

import re
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OWN_IMPORT = re.compile(rb"^( *from )(?=(?:core|gui|main)(?:\.\w+)* import )", re.MULTILINE)

ENTRY = """\
import sys

if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # `python -m` puts the working folder first, where a random.py would replace a library.

from main import {function} as main

if __name__ == "__main__":
    sys.exit(main())
"""
ENTRIES = {
    "__init__.py": '"""See, simulate and prove prisoner puzzles. Its modules are internal."""\n',
    "__main__.py": ENTRY.format(function="main"),
    "window.py": ENTRY.format(function="main_without_console"),
}


class OnePackage(BuildHookInterface):
    def initialize(self, version, build_data):
        self.staging = tempfile.TemporaryDirectory()
        files = {name: text.encode() for name, text in ENTRIES.items()}
        if version == "editable":  # The checkout is put on the path as it is, and the entries lead there.
            build_data["force_include_editable"] = self.staged(files)
        else:
            files |= dict(self.sources())
            moved = {name: OWN_IMPORT.sub(rb"\1cellmates.", data) for name, data in files.items()}
            build_data["force_include"] = self.staged(moved)

    def finalize(self, version, build_data, artifact_path):
        self.staging.cleanup()

    def sources(self):
        """Yields the name and contents of each module in the wheel."""
        for file in self.build_config.builder.recurse_selected_project_files():
            if file.path.endswith(".py"):
                yield Path(file.relative_path).as_posix(), Path(file.path).read_bytes()

    def staged(self, files):
        """Write the files, and say where in the package each belongs."""
        places = {}
        for name, data in files.items():
            path = Path(self.staging.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            places[str(path)] = name
        return places
