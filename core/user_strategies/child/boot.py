"""The script that a child runs. It takes the app's package from around itself, whatever else has that name."""

import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    handle, starter = sys.argv[1:]
    # The module that starts us lies as deep as this file: in `core` in a checkout, and in `cellmates.core` in a wheel.
    top, *folders, _ = starter.split(".")
    spec = importlib.util.spec_from_file_location(top, Path(__file__).parents[len(folders)] / "__init__.py")
    assert spec and spec.loader
    sys.modules[top] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[top])

    from core.user_strategies.child.server import serve

    serve(handle)
