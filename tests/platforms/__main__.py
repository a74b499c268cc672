"""./run platforms [wine|arm|wayland|lowest|newest] [pytest arguments]
./run platforms wine main.py [arguments]

With no name, every platform is tested. See docs/platforms.md."""

import subprocess
import sys

from tests.platforms import arm, versions, wayland, wine

PLATFORMS = {
    "wine": wine.run,
    "arm": arm.run,
    "wayland": wayland.run,
    "lowest": versions.run_lowest,
    "newest": versions.run_newest,
}


def status_of(name, arguments):
    try:
        return PLATFORMS[name](arguments)
    except (subprocess.CalledProcessError, OSError) as error:
        print(f"Cannot set up {name}: {error}", file=sys.stderr)
        return 1


def main(arguments):
    first = arguments[0] if arguments else ""
    if first in PLATFORMS:
        return status_of(first, arguments[1:])
    if first in ("-h", "--help") or first.isalpha():
        print(__doc__, file=sys.stderr)
        return 2
    statuses = {name: status_of(name, arguments) for name in PLATFORMS}
    for name, status in statuses.items():
        print(f"{name}: {'FAILED' if status else 'passed'}")
    return 1 if any(statuses.values()) else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
