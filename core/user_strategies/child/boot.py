"""The script that a child runs. It takes `core` from beside itself, whatever else has that name."""

import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    spec = importlib.util.spec_from_file_location("core", Path(__file__).parents[2] / "__init__.py")
    assert spec and spec.loader
    sys.modules["core"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["core"])

    from core.user_strategies.child.server import serve

    serve(sys.argv[1])
