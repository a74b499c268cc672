"""./run package [deb|windows] [--check] [--quick]

Builds installers in dist/. With no name, both are built. See docs/platforms.md."""

import argparse
import importlib
import subprocess
import sys

from tests.packages.bundle import DIST

KINDS = ["deb", "windows"]  # Each is a module, with `build(quick)` to give the package and `check(package)`.


def status_of(kind, options):
    module = importlib.import_module(f"tests.packages.{kind}")
    try:
        package = module.build(options.quick)
        if options.check:
            module.check(package)
            print(f"{package.name} passed its check.")
    except (subprocess.SubprocessError, OSError, AssertionError) as error:
        print(f"The {kind} package FAILED: {error}", file=sys.stderr)
        return 1
    return 0


def main():
    parser = argparse.ArgumentParser(prog="./run package", description="Builds installers in dist/.")
    parser.add_argument("kind", nargs="?", choices=KINDS, help="which to build; both, unless you say")
    parser.add_argument("--check", action="store_true", help="then install it, use it and remove it")
    parser.add_argument("--quick", action="store_true", help="compress it less, for a trial")
    options = parser.parse_args()
    DIST.mkdir(exist_ok=True)
    return max(status_of(kind, options) for kind in ([options.kind] if options.kind else KINDS))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
