"""Fixtures that put a strategy in a file, and play it."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from core import user_strategies
from core.engine.proof import prove
from core.engine.runner import Runner
from core.experiments.results import results_of
from core.model.errors import StrategyFault
from core.model.game import Game
from core.model.trial import play_trial
from core.puzzles import catalog
from core.user_strategies.app import children
from core.user_strategies.app.strategy import FileStrategy


@dataclass
class Own:
    """A strategy file in a game."""

    game: Game
    strategy: FileStrategy
    path: Path

    def run(self, trials=40, threads=1):
        tallies = Runner(self.game, [self.strategy], threads).finish(trials)
        return results_of(self.game, [self.strategy], tallies)[0]

    def kinds(self, trials=40):
        return [warning.kind.value for warning in self.run(trials).warnings]

    def fault(self, trials=40):
        with pytest.raises(StrategyFault) as raised:
            self.run(trials)
        return raised.value

    def watch(self, number=1, **options):
        return play_trial(self.game, self.strategy, number, **options)

    def prove(self):
        *_, (proof,) = prove(self.game, [self.strategy], 1)
        return proof


@pytest.fixture
def own(tmp_path, fresh_children):
    def make(source, puzzle="boxes", function="", seed=7, **settings):
        path = tmp_path / "mine.py"
        path.write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        of = catalog.puzzle(puzzle)
        if puzzle == "boxes":
            settings.setdefault("prisoners", 10)
        strategy = FileStrategy.load(of, f"{path}:{function}" if function else str(path))
        return Own(Game(of, of.rules(settings), seed), strategy, path)

    yield make
    user_strategies.base = 1
    children.set_output(None)


@pytest.fixture
def printed():
    """Call it for everything that was printed. It ends the children, so that nothing is still on its way."""
    pieces = []
    children.set_output(pieces.append)

    def so_far():
        children.shut_down()
        return "".join(pieces)

    yield so_far
    children.set_output(None)


@pytest.fixture(scope="module")
def fresh_children():
    """The tests of a module share their child processes, as the files of one window do."""
    yield
    children.shut_down()


@pytest.fixture
def shared_children(fresh_children, monkeypatch):
    """To start children for each command would take several times as long as to play its files."""
    monkeypatch.setattr("core.user_strategies.end_children", lambda: None)
