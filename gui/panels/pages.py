"""The pages of a tab's lower view, with their names in the window."""

from typing import Any, NamedTuple

from core.experiments.experiment import Experiment, Plot
from core.model.puzzle import Puzzle


class PageWords(NamedTuple):
    title: str
    tip: str


def pages_of(puzzle: Puzzle[Any]) -> dict[Plot, PageWords]:
    pages: dict[Plot, PageWords] = {}
    if measure := puzzle.extras.measure:
        pages["measure"] = PageWords(measure.name, f"The distribution of the {measure.name.lower()}")
    pages["successes"] = PageWords("Successes", f"The distribution of how many {puzzle.words.succeeded}")
    pages["team"] = PageWords("The whole team", "How each prisoner fares on each deal")
    pages["together"] = PageWords("Standing together", "The chance that several prisoners all succeed")
    pages["sweep"] = PageWords("Sweep", "Vary a setting")
    pages["proof"] = PageWords("Every deal", "Play every possible deal")
    return pages


def page_of(experiment: Experiment) -> Plot:
    """The convergence plot is always in sight above, so choosing it leaves the first page below."""
    pages = pages_of(experiment.puzzle)
    return experiment.plot if experiment.plot in pages else next(iter(pages))
