"""Running Python on a platform, from the project's root."""

import os
import subprocess

from tests.support import ROOT

PYTEST = ["-m", "pytest", "-q", "-p", "no:cacheprovider"]


def run_in(home, command, **variables):
    """Gives the exit status. What is compiled stays in the platform's own folder, `home`."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(home / "kernels")} | variables
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each child process would compile numpy again.
    return subprocess.call(command, cwd=ROOT, env=environment)


def with_default_tests(arguments, *tests):
    """`tests` are run unless the arguments name some."""
    return ["-o", f"testpaths={' '.join(tests)}", *arguments]
