"""Saving over a file that someone typed."""

import contextlib
import random
import re
from dataclasses import replace

import pytest

from core.experiments.experiment import Experiment
from core.experiments.vary import Vary
from core.files.experiment_file import ChangedElsewhere, dumps, read, save_changes, write
from core.model.errors import Refusal
from core.puzzles import catalog

BOXES = 'puzzle = "boxes"\n'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "week.toml"


def opened_from(path, text):
    path.write_bytes(text.encode())
    return read(path)


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("Trials  =  1_000_000   # Many.\n", {"trials": 2500}, "Trials  =  2_500   # Many.\n"),
        ("trials: 1,000,000 # Many.", {"trials": 2500}, "trials: 2,500 # Many."),
        ("title = 'No #1'#Old\n", {"title": "No #2"}, "title = 'No #2'#Old\n"),
        ("title: Don’t # Old\n", {"title": "“A”"}, 'title = "“A”" # Old\n'),
        ('title = "A"  # Why.\n', {"title": ""}, "# Why.\n"),
        ("\n# The room.\n[settings]\nspy = True\n", {"seed": 4}, "seed = 4\n\n# The room.\n[settings]\nspy = True\n"),
        ("prisoners = 8\n", {"settings": {"prisoners": 8, "opens": 2}}, "prisoners = 8\nopens = 2\n"),
        ("", {"settings": {"opens": 2}}, "\n[settings]\nopens = 2\n"),
        ("\n[settings]\nopens = 2\n", {"settings": {}}, ""),
        ("settings = { opens = 2 }\n", {"settings": {"spy": True}}, "settings = { spy = true }\n"),
        ("settings.opens = 2\n", {"settings": {"spy": True}}, "settings.spy = true\n"),
        ("strategy = Loop\n", {"strategies": ("loop", "random")}, 'strategy = "Loop, random"\n'),
        (
            "strategies = [\n  'Loop',  # Best.\n  'random',  # Worst.\n]\n",
            {"strategies": ("loop", "halves")},
            "strategies = [\n  'Loop',  # Best.\n  \"halves\",  # Worst.\n]\n",
        ),
        ('watch = "loop"\n', {"strategies": ("random",)}, 'strategies = ["random"]\n'),
        ('vary = "Opens=1:9"\n', {"sweep": Vary("opens", 1, 20, 1)}, 'vary = "Opens=1:20"\n'),
        ('vary = "opens=1:9"\n', {"sweep": None, "plot": "convergence"}, ""),
        ('vary = "opens=1:9"\n', {"sweep": None}, 'plot = "sweep"\n'),
        ('sweep = "opens=1:9"\n', {"trials": 5}, 'vary = "opens=1:9"\ntrials = 5\n\n[sweep]\ntrials = 10000\n'),
        ('deal = "(1 2)(3 4)"\n', {"trials": 5}, 'deal = "(1 2)(3 4)"\ntrials = 5\n'),
        ('deal = "(1 2)(3 4)"\n', {"deal": None}, "\n[settings]\nprisoners = 4\n"),
        ("deal = [\n  1,  # First.\n  0,\n]\n", {"deal": (0, 1)}, "# First.\ndeal = [0, 1]  # Counted from 0.\n"),
    ],
)
def test_only_what_changed_is_rewritten(path, before, changes, after):
    opened = opened_from(path, BOXES + before)
    assert not save_changes(path, opened, replace(opened, **changes), path)
    assert path.read_bytes().decode() == BOXES + after


def test_a_percentage_and_an_american_spelling_stay_so(path):
    opened = opened_from(path, "```toml\nPUZZLE = Line\ncolors = 3\nmistakes = 10 %\n```")
    save_changes(path, opened, replace(opened, settings={"colours": 4, "mistakes": 0.125}, band="robbins"), path)
    assert path.read_text() == '```toml\nPUZZLE = Line\ncolors = 4\nmistakes = 12.5 %\nband = "robbins"\n```'


def test_a_deal_after_a_colon_does_not_set_the_prisoners_unasked(path):
    opened = opened_from(path, "puzzle: line\ndeal: [1, 0]\n")
    now = replace(opened, settings={}, deal=(1,) * 10, seed=1)
    write(path, now)
    assert read(path) == now


def test_a_file_that_outgrows_mending_is_made_strict(path):
    opened = opened_from(path, "puzzle: boxes # Why.\ntrials: 5\nseed: 1\nband: wilson\n")
    now = replace(opened, description="long " * 150_000)
    save_changes(path, opened, now, path)
    assert read(path) == now and "# Why." in path.read_text()


def test_letters_that_the_encoding_lacks_are_escaped(path):
    path.write_bytes(f"# Café\n{BOXES}title = 'a'\n".encode("cp1252"))
    write(path, replace(read(path), title="é π 🎲", seed=1))
    assert path.read_bytes() == f'# Café\n{BOXES}title = "é \\u03c0 \\U0001f3b2"\nseed = 1\n'.encode("cp1252")


def test_saving_in_another_folder_respells_only_the_paths_that_need_it(path, tmp_path):
    far = (tmp_path / "far.py").as_posix()
    text = f"{BOXES}strategies = ['Loop', '{far}', \"./mine.py\"]\nwatch = './mine.py'\n"
    opened = opened_from(path, text)
    (tmp_path / "below").mkdir()
    for target, expected in (("copy.toml", text), ("below/copy.toml", text.replace("./mine", "../mine"))):
        save_changes(path, opened, opened, tmp_path / target)
        assert (tmp_path / target).read_text() == expected
    assert path.read_text() == text


def test_changes_made_elsewhere_are_kept(path):
    opened = opened_from(path, f'{BOXES}trials = 5\nvary = "opens=1:9"\n')
    edited = f'description = "Mine"\n{BOXES}trials = 6\nvary = "opens=1:9"\n'
    path.write_text(edited)
    assert save_changes(path, opened, replace(opened, sweep_trials=9), path)
    assert path.read_text() == edited + "\n[sweep]\ntrials = 9\n"


@pytest.mark.parametrize(
    ("edited", "cause"),
    [
        (BOXES + "opens = 30", "also changed opens"),
        (BOXES + "prisoners = 10", "does not fit.*opens must be"),
        ('puzzle = "hats"', "does not fit.*opens is a setting of boxes"),
        (BOXES + "trails = 5", "no longer be read.*trails"),
        ("", "no longer be read.*empty"),
    ],
)
def test_changes_that_cannot_be_joined_leave_the_file_alone(path, edited, cause):
    opened = opened_from(path, BOXES)
    path.write_text(edited)
    with pytest.raises(ChangedElsewhere, match=cause):
        save_changes(path, opened, opened.with_settings({"opens": 40}), path)
    assert path.read_text() == edited


def test_a_file_that_is_gone_or_was_never_an_experiment_is_written_afresh(path):
    now = Experiment("hats")
    assert not save_changes(path, Experiment("hats"), now, path)
    assert path.read_text() == dumps(now)
    path.write_text("# Shopping\nmilk, eggs\n")
    write(path, now)
    assert path.read_text() == dumps(now)


def changed(experiment, chance, folder):
    """With one thing changed, or none if that would be refused."""
    puzzle = experiment.puzzle
    setting = chance.choice(puzzle.settings)
    kinds = {int: [2, 3, 5, 7], float: [0.1, 0.25, 1e-9], bool: [True, False], str: list(setting.choices)}
    names = [*catalog.built_in(puzzle), str(folder / "mine.py"), str(folder / "a, é" / "b.py:f")]
    varied = chance.choice([one for one in puzzle.settings if one.numeric])
    ranges = [(2, 6, 1), (3, 7, 2)] if varied.kind is int else [(0.0, 0.5, 0.05), (0.0, 0.25, 0.05)]
    choices = {
        "title": ["", "Café #1", 'It\'s "π"\\', "“a”\x1b\t"],
        "description": ["", "Two\nlines # [sweep]\n", "seed = 1"],
        "strategies": [tuple(chance.sample(names, chance.randint(1, 3)))],
        "watch": experiment.strategies,
        "trials": [5, 10_000, 2_000_000],
        "sweep_trials": [5, 10_000],
        "seed": [1, 2**63 - 1],
        "plot": ["convergence", "sweep", "proof"],
        "statistic": ["wins", "mean"],
        "band": ["wilson", "robbins"],
        "trial": [1, 9],
        "sweep": [None, Vary(varied.name, *chance.choice(ranges))],
        "deal": [None, experiment.game.deal(chance.randint(1, 9))],
        "forced": [frozenset(), frozenset({0, 1})],
    }
    field = chance.choice([*choices, "sweep", "deal", "strategies", "unset", *["set"] * 5])
    with contextlib.suppress(Refusal):
        if field == "set":
            return experiment.with_settings({setting.name: chance.choice(kinds[setting.kind])})
        if field == "unset":
            return replace(experiment, settings={k: v for k, v in experiment.settings.items() if k != setting.name})
        return replace(experiment, **{field: chance.choice(choices[field])})
    return experiment


def varied(experiment, chance, folder, times):
    for _ in range(times):
        experiment = changed(experiment, chance, folder)
    return experiment


def inline(found):
    return f"{found[1]} = {{{', '.join(found[2].splitlines())}}}\n"


def dotted(found):
    return "".join(f"{found[1]}.{line}\n" for line in found[2].splitlines())


HABITS = [
    (r"^(format|seed|plot|prisoners|step|strategies) = .*\n", ""),
    (r"^trials = .*\n\Z", ""),
    (r'^vary = "(\w+)"\nfirst = (.*)\nlast = (.*)\n(step.*\n)?', r'vary = "\1=\2:\3"\n'),
    (r'^\[sweep\]\nvary( = ".*=.*"\n)\Z', r"sweep\1"),
    (r"^\[settings\]\n", ""),
    (r"^\[(settings|sweep)\]\n((?:.+\n)+)", inline),
    (r"^\[(settings|sweep)\]\n((?:.+\n)+)", dotted),
    (r"^deal = \[([^]]*)\]", lambda found: f'deal = "{" ".join(found[1].split())}"'),
    (r'(?<=^strategies = )\[(".*")\]', lambda found: "[\n  " + found[1].replace('", ', '",\n  ') + ",\n]"),
    (r'^strategies = \["(\w+)", "(\w+)"\]', r"strategy = \1, \2"),
    (r'^description = "Two.*', 'description = """\nTwo\n[lines] here\nseed = 1"""'),
    (r"^colours", "colors"),
    (r"= 0.1$", "= 10%"),
    (r"000$", "_000"),
    (r'"(\w+)"', r"“\1”"),
    (r'"(\w+)"', r"'\1'"),
    (r'= "(\w+)"$', r"= \1"),
    (r"^(\w+) =", r"\1:"),
    (r"^\w+", lambda found: found[0].upper()),
    (r"^(?=\w)", "  "),
    (r"(?<=[\d\]},])$", lambda found: f"  # note {found.start()}."),
    (r"^(?=\[s|puzzle|trials)", lambda found: f"\n# note above {found.start()}.\n"),
    (r"\n\Z", ""),
]


def typed_file(chance, path):
    """Writes an experiment as someone might have typed it. Returns its encoding and line end."""
    while True:
        text = dumps(varied(Experiment(chance.choice(catalog.KEYS), seed=7), chance, path.parent, 14), path.parent)
        for pattern, habit in HABITS:
            if chance.random() < 0.4:
                text = re.sub(
                    pattern, lambda found, habit=habit: sometimes(found, habit, chance), text, flags=re.MULTILINE
                )
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
        line_end = chance.choice(["\n", "\r\n", "\r"])
        with contextlib.suppress(Refusal, UnicodeError):
            path.write_bytes(f"# Café\n{text}".replace("\n", line_end).encode(encoding))
            read(path)
            return encoding, line_end


def sometimes(found, habit, chance):
    if chance.random() < 0.3:
        return found[0]
    return habit(found) if callable(habit) else found.expand(habit)


def lines_about(word, text):
    return re.findall(rf"(?i)(?<![^\r\n])\s*?( *{word} *[=:][^\r\n]*)", text)


@pytest.mark.parametrize("batch", range(4))
def test_any_change_to_any_file_reads_back_and_leaves_the_rest(path, batch):
    for seed in range(batch * 40, (batch + 1) * 40):
        chance = random.Random(seed)
        encoding, line_end = typed_file(chance, path)
        data, opened = path.read_bytes(), read(path)
        assert not save_changes(path, opened, opened, path)
        assert path.read_bytes() == data, seed

        now = varied(opened, chance, path.parent, chance.randint(1, 6))
        target = chance.choice([path, path.parent / "below" / "copy.toml"])
        target.parent.mkdir(exist_ok=True)
        assert not save_changes(path, opened, now, target)
        assert replace(read(target), seed=now.seed) == now, seed
        assert now.seed == opened.seed or read(target).seed == now.seed, seed

        before, after = data.decode(encoding), target.read_bytes().decode(encoding)
        assert after.startswith("# Café")
        assert set(re.findall(r"\r\n|\r|\n", after)) == {line_end}, seed
        assert sorted(re.findall(r"# note.*?\.", after)) == sorted(re.findall(r"# note.*?\.", before)), seed
        for field in ("title", "band", "trial", "seed"):
            if getattr(now, field) == getattr(opened, field) and now.description == opened.description:
                assert lines_about(field, after) == lines_about(field, before), seed

        other = varied(Experiment(chance.choice(catalog.KEYS), seed=3), chance, path.parent, 10)
        write(path, other)
        assert read(path) == other, seed
