"""Reads one step of a lesson from its keys: the experiment that it inherits or names, what it shows, and its words."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

from core.engine.proof import count_deals, refuse_chance
from core.experiments.charts.lengths import check_lengths
from core.experiments.drawables import source_of, subjects_of
from core.experiments.experiment import Experiment, load_strategy, plots_of
from core.experiments.lessons.lesson import LONGEST_LINE, LONGEST_TEXT, MOST_ANSWERS, Action, Bet, Step, Task
from core.experiments.shown import AFTER_SWAP, BEFORE_SWAP, LAST, CountedBy, Counting, Shown
from core.files import disk, examples, experiment_file
from core.files.experiment_file import Folder
from core.files.keys import STEP_KEYS, SWEEP_RANGE, Keys, as_text
from core.model.errors import Refusal
from core.model.settings import Setting, quoted, suggestion
from core.model.strategy_file import is_file
from core.puzzles import catalog

SEED = 1  # Unless one is given, since a lesson must look the same each time.
NOBODY = "nobody"
MOMENTS = {"start": 0, "end": LAST}
PRELUDE = {"before swap": BEFORE_SWAP, "after swap": AFTER_SWAP}
PICTURE = Shown(filled="picture")
WORDS = Shown(filled="words")
ANSWERED = ("play", "follow", "edit")  # The tasks that can succeed or fail.

_PARENTS = {setting.name: setting.needs[0] for setting in catalog.SETTINGS.values() if setting.needs}
# Each setting with those that need a choice of it, such as the warden with the swaps and the riffles.
_FAMILIES = [(parent, *(name for name in _PARENTS if _PARENTS[name] == parent)) for parent in set(_PARENTS.values())]
_EDITS = ("deal", "forced_mistakes")
# The inherited keys that would contradict a new value of each key.
_OUTDATED = {
    "trial": _EDITS,
    "seed": _EDITS,
    "prisoners": _EDITS,
    "colours": _EDITS,
    "deal": ("prisoners", "forced_mistakes"),
    "strategies": ("watch",),
    "table": ("strategies", "watch"),
    "trials": ("sweep.trials",),
    "vary": SWEEP_RANGE,
} | {name: family for family in _FAMILIES for name in family}
_LINE_RUNNING_ON = re.compile(r"(?<!\n)\n(?!\n|- )")
_ACTION = Setting("do", "", "", str, "", choices=dict.fromkeys(get_args(Action), ""))
_COUNT = Setting("count", "", "", str, "", choices=dict.fromkeys(get_args(CountedBy), ""))
_SPEED = Setting("speed", "", "", float, 1, 0.1, 2000)


def from_keys(keys: Keys, before: Step | None, base: int, folder: Folder) -> Step:
    experiment, shown = inherited(keys, before, folder)
    shown = shown_by(keys, shown, experiment, base)
    inherited_chapter = before.chapter if before else ""
    return Step(
        replace(experiment, plot="convergence") if experiment.plot != "convergence" else experiment,
        shown,
        title=read_line(keys, "title"),
        text=_text("text", keys.get("text", "")),
        chapter=read_line(keys, "chapter") if "chapter" in keys else inherited_chapter,
        formula=as_text("formula", keys.get("formula", "")).strip().replace("\n", " "),
        bet=_bet(keys),
        task=_task(keys, shown),
        recalls=read_line(keys, "recall"),
    )


def passed_on(step: Step, before: Step | None) -> Step:
    """The step as the next inherits it. Words alone are an interlude, after which the earlier subject comes back."""
    if step.shown.filled != "words":
        return step
    earlier = before.shown if before and before.experiment.key == step.experiment.key else PICTURE
    return replace(step, shown=with_subject(step.shown, earlier))


# The experiment.


def inherited(keys: Keys, before: Step | None, folder: Folder) -> tuple[Experiment, Shown]:
    """A step's experiment, and what it shows unless its keys say otherwise."""
    start = _fresh_start(keys, before.experiment if before else None, folder)
    if start is None:
        assert before
        start, shown = before.experiment, before.shown
    else:
        shown = PICTURE if start.plot == "convergence" else Shown().of(start.plot)
    if "vary" in keys:
        shown = replace(shown, view="", plot="sweep", filled="page")
    return _changed(start, keys, folder), shown


def _fresh_start(keys: Keys, before: Experiment | None, folder: Folder) -> Experiment | None:
    """What a step begins from, if it inherits nothing: the experiment that it names, or another puzzle."""
    if "experiment" in keys:
        return _named(as_text("experiment", keys["experiment"]).strip(), folder)
    if "puzzle" in keys:
        puzzle = catalog.puzzle(as_text("puzzle", keys["puzzle"]))
        return None if before and before.puzzle is puzzle else Experiment(puzzle.key, seed=SEED)
    if before is None and _plain("show", keys.get("show", "")) == "words":
        return opening()
    if before is None:
        lines = f'puzzle = "{catalog.KEYS[0]}", or experiment = "spy"'
        raise Refusal(f'No puzzle is named. Add a line such as {lines}. Only show = "words" needs none.')
    return None


def opening() -> Experiment:
    """The experiment of a first step that has words alone, and names none."""
    return Experiment(catalog.KEYS[0], seed=SEED)


def _named(name: str, folder: Folder) -> Experiment:
    if name.lower() in catalog.KEYS:
        return Experiment(name, seed=SEED)
    if examples.find(name):
        return examples.load(name)
    if not name.lower().endswith(".toml"):
        hint = suggestion(name, [*catalog.KEYS, *examples.names()], "A file's name must end in .toml.")
        raise Refusal(f"There is no puzzle or example {quoted(name)}. {hint}")
    path = experiment_file.read_path(name, folder)
    if not os.path.isfile(path):  # Reading a pipe would wait for ever.
        raise Refusal(f"There is no file {path!r}.")
    text = disk.read_text(path)
    experiment = experiment_file.loads(text, path, Path(path).parent)
    return experiment if "seed" in experiment_file.keys_in(text) else replace(experiment, seed=SEED)


def _changed(start: Experiment, keys: Keys, folder: Folder) -> Experiment:
    if start.title or start.description:  # A step has words of its own.
        start = replace(start, title="", description="")
    given = {name: value for name, value in keys.items() if name not in STEP_KEYS}
    if not given:
        return start
    outdated = set(given).union(*(_OUTDATED.get(name, ()) for name in given))
    kept = {name: value for name, value in experiment_file.to_keys(start, None).items() if name not in outdated}
    return experiment_file.from_keys(kept | given, folder)


# What is shown.


def showable(experiment: Experiment) -> dict[str, Shown]:
    """Each thing that can be shown, by its name in a file."""
    extras = experiment.puzzle.extras
    found = {"picture": PICTURE} | {view: replace(PICTURE, view=view) for view in extras.views}
    for plot in plots_of(experiment.puzzle):
        found.setdefault(plot.replace("-", " "), Shown().of(plot))  # "cycles" is the picture's, and so is not a plot.
    for measure in experiment.puzzle.measures.values():
        found[measure.name.lower().replace("’", "'")] = Shown().of(measure.key)
    if "lengths" in subjects_of(experiment.puzzle):
        found["lengths"] = Shown(filled="lengths")
    if extras.tables:
        found["table"] = Shown(filled="table")
    return found | {"words": WORDS}


def with_subject(shown: Shown, other: Shown) -> Shown:
    """`shown`, with the subject and the view of `other`."""
    return replace(shown, view=other.view, plot=other.plot, filled=other.filled)


def _switch(keys: Keys, key: str, inherited: bool) -> bool:
    return bool(Setting(key, "", "", bool, False).parse(keys.get(key, inherited)))


def _plain(key: str, value: object) -> str:
    return re.sub(r"[\s_-]+", " ", as_text(key, value).strip().lower())


def shown_by(keys: Keys, before: Shown, experiment: Experiment, base: int) -> Shown:
    """What a step shows: `before`, changed as its keys say."""
    shown = replace(before, hidden=_switch(keys, "hidden", before.hidden))
    shown = replace(shown, sorted=_switch(keys, "sorted", before.sorted))
    shown = replace(shown, counting=_counting(keys, before.counting, experiment.rules.prisoners))
    if "show" in keys:
        name, named = _plain("show", keys["show"]).replace("’", "'"), showable(experiment)
        if name not in named:
            raise Refusal(f"There is nothing called {quoted(name)} to show. {suggestion(name, named)}")
        shown = with_subject(shown, named[name])
    if "follow" in keys:
        prisoner = _prisoner(keys["follow"], experiment, base)
        shown = replace(shown, prisoner=prisoner, step=0 if prisoner is None else LAST)
    elif shown.prisoner is not None and shown.prisoner >= experiment.rules.prisoners:
        shown = replace(shown, prisoner=None, step=0)
    if "moment" in keys:
        shown = _at_moment(shown, _plain("moment", keys["moment"]), experiment)
    return shown


def _counting(keys: Keys, before: Counting, boxes: int) -> Counting:
    lit = keys.get("lit", before.length if before.length <= boxes else 0)
    length = 0 if _plain("lit", lit) in ("none", "0") else Setting("lit", "", "", int, 1, 1, boxes).read(lit)
    return Counting(length, _COUNT.parse(keys.get("count", before.by)))


def _prisoner(typed: object, experiment: Experiment, base: int) -> int | None:
    if typed is False or _plain("follow", typed) in (NOBODY, "all", "none", ""):
        return None
    last = base + experiment.rules.prisoners - 1
    return int(Setting("follow", "", "", int, base, base, last).read(typed)) - base


def _at_moment(shown: Shown, moment: str, experiment: Experiment) -> Shown:
    if moment in PRELUDE:
        return replace(shown, prisoner=None, step=PRELUDE[moment])
    if shown.prisoner is None:
        if moment != "end":
            raise Refusal("moment is a moment of one prisoner's turn. Say whose, such as follow = 3.")
        return replace(shown, step=0)
    if moment in MOMENTS:
        return replace(shown, step=MOMENTS[moment])
    if not moment[:1].isdigit():
        raise Refusal(f"There is no moment {quoted(moment)}. Give a number of boxes opened, or start or end.")
    return replace(shown, step=Setting("moment", "", "", int, 0, 0, experiment.rules.prisoners).read(moment))


def check_shown(experiment: Experiment, shown: Shown) -> None:
    """Refuses now what would otherwise fail in front of a class. Strategy files are left unopened."""
    names = [name for name in experiment.strategies if not is_file(name)]
    strategies = [load_strategy(experiment.puzzle, name, experiment.table) for name in names]
    if shown.filled == "words":
        return
    if shown.filled == "table":
        experiment.check_table()
    elif shown.filled == "page" and shown.plot == "sweep":
        if experiment.sweep is None:
            raise Refusal('A sweep needs a range, such as vary = "prisoners=2:100:2".')
    else:
        for strategy in strategies:
            strategy.check_fit(experiment.rules)
    if shown.filled == "lengths":
        check_lengths(experiment)
    if source_of(experiment.puzzle, shown.subject) == "proof":
        count_deals(experiment.game)
        for strategy in strategies:
            refuse_chance(strategy)


# Words, bets and tasks.


def _text(key: str, value: object, longest: int = LONGEST_TEXT) -> str:
    """Tidied prose. An empty line begins a paragraph, and a dash an item of a list; any other line runs on."""
    text = as_text(key, value).strip()
    if len(text) > longest:
        raise Refusal(f"{key} has {len(text):,} characters, and the limit is {longest:,}.")
    tidy = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return _LINE_RUNNING_ON.sub(" ", re.sub(r"\n{3,}", "\n\n", tidy))


def read_line(keys: Keys, key: str) -> str:
    """A key's text on one line, or "" if it is not given."""
    return " ".join(_text(key, keys.get(key, ""), LONGEST_LINE).split())


def _list(keys: Keys, key: str, longest: int) -> tuple[str, ...]:
    items = keys.get(key, [])
    if not isinstance(items, list):
        raise Refusal(f'{key} must be a list, such as {key} = ["Yes", "No"].')
    return tuple(_text(f"Each of the {key}", item, longest) for item in items)


def _bet(keys: Keys) -> Bet | None:
    if not keys.keys() & {"question", "answers", "right", "replies"}:
        return None
    question = _text("question", keys.get("question", ""))
    answers, replies = _list(keys, "answers", LONGEST_LINE), _list(keys, "replies", LONGEST_TEXT)
    if not question or not 2 <= len(answers) <= MOST_ANSWERS or not all(answers):
        raise Refusal(f'A bet needs a question, and 2 to {MOST_ANSWERS} answers, such as answers = ["Yes", "No"].')
    if replies and len(replies) != len(answers):
        raise Refusal(f"There are {len(answers)} answers, so there must be {len(answers)} replies, or none.")
    return Bet(question, answers, _right(keys["right"], answers) if "right" in keys else None, replies)


def _right(typed: object, answers: tuple[str, ...]) -> int:
    """The place of the right answer. It is given by its words, since a number could be an answer or a place."""
    words = as_text("right", typed).strip().lower()
    for place, answer in enumerate(answers):
        if answer.lower() == words:
            return place
    raise Refusal(f"right must be one of the answers, word for word, not {quoted(typed)}.")


def _task(keys: Keys, shown: Shown) -> Task:
    action = _ACTION.parse(keys["do"]) if "do" in keys else None
    can_be_done = shown.filled == "picture" or (shown.filled == "table" and action == "edit")
    if action and not can_be_done:
        raise Refusal("A task needs a picture. Show the picture, or take the task away.")
    prompt, success, failure = (_text(key, keys.get(key, "")) for key in ("prompt", "success", "failure"))
    if (success or failure) and action not in ANSWERED:
        raise Refusal('success and failure answer what the reader did. Add do = "play" or do = "edit".')
    return Task(action, prompt, success, failure, _SPEED.read(keys.get("speed", 1)))
