"""Fetching what a platform needs: Debian's programs, conda-forge's Pythons and the locked wheels."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.support import ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cellmates-platforms")
PYTHON = "3.12"  # For the systems that are emulated.


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=ROOT, **options).stdout


def uv(*arguments, **options):
    return output_of(os.environ.get("UV", "uv"), "--quiet", *arguments, **options)


def debian_packages(*names):
    missing = [name for name in names if not _is_installed(name)]
    if missing:
        sudo = ["sudo"] if os.geteuid() else []
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        output_of(*apt, "update")
        output_of(*apt, "install", "--no-install-recommends", *missing)


def _is_installed(name):
    query = subprocess.run(["dpkg-query", "--show", "--showformat=${Status}", name], capture_output=True, text=True)
    return query.stdout.endswith(" installed")


def conda_packages(folder, *names, platform=None):
    shutil.rmtree(folder, ignore_errors=True)
    options = ["--platform", platform] if platform else []
    output_of("micromamba", "create", "--yes", "--quiet", "--prefix", folder, "-c", "conda-forge", *options, *names)


def locked_wheels(folder, platform, without=()):
    """Brings the folder up to date with uv.lock."""
    omitted = [f"--no-emit-package={name}" for name in without]
    requirements = uv("export", "--frozen", "--no-hashes", "--no-emit-project", *omitted)
    target = ["--target", folder, "--python-platform", platform, "--python-version", PYTHON]
    uv("pip", "install", "--no-build", "--no-compile-bytecode", *target, "--requirement", "-", input=requirements)
    uv("pip", "install", "--no-deps", *target, "--editable", ".")  # For its version.
