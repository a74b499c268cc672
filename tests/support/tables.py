"""Experiments that play a table."""

from hypothesis import strategies as st

from core.experiments.experiment import Experiment
from core.model.table import Size, Table
from core.model.table_strategy import TABLE_KEY

SIZES = {
    "hats": [
        (2, 1),
        (2, 2),
        (2, 8),
        (3, 3),
        (3, 6),
        (4, 4),
        (5, 3),
        (6, 2),
        (1, 3),
        (2, 12),
        (3, 11, "path"),
        (3, 4, "none"),
    ],
    "passing": [(prisoners, 2) for prisoners in range(2, 7)] + [(4, 3, "ahead"), (4, 2, "1-2 3>1"), (5, 2, "ring")],
}


def with_table(puzzle, table):
    return Experiment(puzzle, strategies=(TABLE_KEY,), seed=7, table=table).with_size(table.size)


def random_table(rng, size, blanks=True):
    choices = [*range(size.colours), *[None] * blanks]
    return Table(size, tuple(tuple(rng.choice(choices) for _ in range(rows)) for rows in size.column_lengths))


@st.composite
def table_experiments(draw):
    puzzle = draw(st.sampled_from(list(SIZES)))
    size = Size(*draw(st.sampled_from(SIZES[puzzle])))
    return with_table(puzzle, random_table(draw(st.randoms(use_true_random=True)), size))
