"""Record what a release answers: python -m tests.releases.record CHECKOUT tests/data/release-N

A record is made once, from a checkout of that release, and is never made again to suit later code.
"""

import csv
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CSV_FILE = "out.csv"


def commands(release):
    lines = (release / "commands.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def answer(status, printed, folder):
    """What a script could rely on, from a command that was run in this folder."""
    document = json.loads(printed) if printed else None
    if document:
        document.pop("seconds", None)
    rows = None
    if (table := folder / CSV_FILE).exists():
        rows = list(csv.reader(table.read_text("utf-8-sig").splitlines()))
        table.unlink()
    return {"status": status, "json": document, "csv": rows}


def record(checkout, release):
    with tempfile.TemporaryDirectory() as scratch, open(release / "answers.jsonl", "w", encoding="utf-8") as answers:
        folder = shutil.copytree(release, Path(scratch, "copy"))
        for command in commands(release):
            program = [sys.executable, checkout.resolve() / "main.py", *shlex.split(command)]
            ran = subprocess.run(program, cwd=folder, capture_output=True, text=True)
            line = {"command": command, **answer(ran.returncode, ran.stdout, folder)}
            print(json.dumps(line, separators=(",", ":")), file=answers)


if __name__ == "__main__":
    record(*map(Path, sys.argv[1:]))
