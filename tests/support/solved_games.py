"""Hat games whose best plans are known, by integer programming or from the literature."""

from typing import NamedTuple

from core.experiments.experiment import Experiment


class Known(NamedTuple):
    puzzle: str
    prisoners: int
    colours: int
    more: dict
    wins: int

    @property
    def game(self):
        """The game, with anything that an earlier search proved forgotten."""
        game = Experiment(self.puzzle, {"prisoners": self.prisoners, "colours": self.colours, **self.more}, seed=7).game
        game.puzzle.solved.clear()
        return game

    def __str__(self):
        more = "".join(f", {name} {value}" for name, value in self.more.items())
        return f"{self.puzzle} {self.prisoners}, {self.colours}{more}"


QUICK = [
    Known("hats", 3, 3, {}, 27),
    Known("hats", 4, 4, {}, 256),
    Known("hats", 3, 4, {}, 48),
    Known("hats", 4, 2, {"needed": 4}, 8),
    Known("hats", 5, 2, {"needed": 3}, 26),
    Known("hats", 6, 3, {"needed": 2}, 729),
    Known("hats", 4, 3, {"sees": "ring"}, 81),
    Known("hats", 3, 3, {"sees": "path"}, 24),
    Known("hats", 4, 3, {"sees": "path"}, 78),
    Known("hats", 4, 2, {"sees": "ahead"}, 15),
    Known("hats", 3, 3, {"sees": "1>2 2>3 3>1"}, 21),
    Known("passing", 3, 2, {}, 6),
    Known("passing", 5, 2, {}, 25),
    Known("passing", 7, 2, {}, 112),
    Known("passing", 3, 3, {}, 15),
    Known("passing", 4, 2, {"sees": "ring"}, 8),
]
# The second and the last are the best found, and are not proved.
HARD = [
    Known("hats", 6, 3, {"sees": "ring"}, 729),
    Known("hats", 5, 3, {"sees": "ring"}, 241),
    Known("passing", 6, 2, {}, 52),
    Known("passing", 4, 3, {}, 48),
]
