from threading import Event

import pytest

from core.engine.runner import Runner
from core.experiments.lessons.slides import sights_of
from core.files import lesson_file
from core.model.errors import Stopped
from tests.support.lesson_files import text_of

SMALL = 'puzzle = "boxes"\nprisoners = 4\ntrials = 300\n'


def lesson_of(*steps):
    return lesson_file.loads(text_of(*steps, head=SMALL))


def test_steps_share_a_run_until_it_differs():
    lesson = lesson_of('show = "convergence"', 'show = "picture"', 'show = "convergence"', "seed = 2")
    progress = list(sights_of(lesson, Event()))
    first, _picture, same, other = progress[-1].sights
    assert same.headline is first.headline is not other.headline
    experiment = lesson.steps[3].experiment
    (tally,) = Runner(experiment.game, experiment.load_strategies()).finish(300)
    assert (other.headline.tally.trials, other.headline.tally.wins) == (300, tally.wins)
    percents = [one.percent for one in progress]
    assert percents == sorted(percents) and percents[-1] == 100


@pytest.mark.parametrize("endless", ['show = "convergence"', 'vary = "opens=1:2"'])
def test_a_run_that_is_stopped_gives_no_slide(endless):
    stop = Event()
    lesson = lesson_of("", f"{endless}\ntrials = 1e12")
    with pytest.raises(Stopped):
        for progress in sights_of(lesson, stop):
            assert len(progress.sights) == 1
            stop.set()
