"""The subcommands and their flags. A setting's flag comes from its declaration."""

import argparse
import contextlib
import os
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from core.cli.figure_flags import add_figure_flags, unicode
from core.engine.runner import MAX_THREADS
from core.experiments.solving import SECONDS as SOLVING_SECONDS
from core.model.errors import Refusal
from core.model.settings import MARKING_SECONDS, SEED, TRIALS, Setting, closest, quoted
from core.model.sight import SEES
from core.model.strategy_file import is_file
from core.puzzles import catalog

SUBCOMMANDS = {
    "list": ("name the puzzles, settings, strategies, examples and lessons", ["list --json"]),
    "simulate": (
        "play many trials",
        [
            "simulate boxes --strategy loop --strategy random --trials 1e5 --plot rate.png",
            "simulate boxes --swaps 3 --strategy timing --seed 7 --json",
        ],
    ),
    "show": (
        "play one trial, and say what happened",
        [
            "show boxes --seed 7 --trial 12 --picture cycles.svg",
            'show line --deal "white blue red white"',
            "show boxes --follow 3 --view room --animation search.gif",
            "show boxes --prisoners 8 --question --picture question.pdf --key key.pdf",
        ],
    ),
    "prove": (
        "play every possible deal",
        [
            "prove hats",
            "prove boxes --prisoners 4 --plot deals.svg",
            "prove hats --prisoners 3 --chart team --plot team.pdf",
        ],
    ),
    "sweep": (
        "vary one setting, and play many trials at each value",
        ["sweep boxes --vary opens=5:100:5 --plot opens.pdf", "sweep the-limit --csv limit.csv"],
    ),
    "solve": (
        "find the best plan for a game of hats",
        ["solve hats --prisoners 4 --colours 3 --sees ring --save ring.toml", "solve passing --prisoners 5"],
    ),
    "mark": (
        "play each of a class's strategy files on the same deals, and rank them",
        ["mark boxes handed-in --seed 7 --csv marks.csv", "mark hats ada.py bo.py --prisoners 4 --time-limit 10"],
    ),
    "worksheet": (
        "set different deals as questions on paper, with a key",
        [
            "worksheet boxes --prisoners 8 --deals 6 --pdf sheet.pdf --key key.pdf",
            'worksheet passing --prisoners 7 --paper letter --title "Week 3" --pdf sheet.pdf',
        ],
    ),
    "lesson": (
        "open a lesson in the window, print it, or write it as slides or a web page",
        ["lesson boxes", "lesson hats --pdf hats.pdf", "lesson line --html line.html", "lesson mine.toml --json"],
    ),
}

_PATHS = ("what", "deal_file", "save", "csv", "plot", "picture", "key", "animation", "pdf", "html")
_MEASURES = "longest-cycle, cycles, fixed-points, own-cycle, cycle-lengths"
_SHARED_HELP = {  # For settings that each puzzle words in its own way.
    "prisoners": "How many prisoners.",
    "colours": "How many colours.",
    "needed": "How many must succeed: by default one with hats, and everyone with boxes.",
    "sees": "Who sees whom. A list, in quotation marks, is such as '1-2 2-3 3>1', where 3>1 means that 3 sees 1.",
}
_THREADS = Setting("threads", "", "", int, 1, 1, MAX_THREADS)


class Answered(Exception):
    """--help or --version was asked for. This holds the text."""


class _Parser(argparse.ArgumentParser):
    """Raises in place of printing and exiting, and offers the nearest flag for a misspelt one."""

    takes_files = False  # Any number, which may stand among the flags.

    def __init__(self, prog: str, description: str, examples: Sequence[str], usage: str) -> None:
        epilog = "examples:\n" + "\n".join(f"  cellmates {example}" for example in examples)
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, usage, description, epilog, formatter_class=layout, allow_abbrev=False)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # As in Python 3.14, so that -1:1 is a value.

    def print_help(self, file: Any = None) -> NoReturn:
        raise Answered(self.format_help().rstrip())

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message[0].upper()}{message[1:]}. See: {self.prog} --help")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        parse = self.parse_known_intermixed_args if self.takes_files else self.parse_known_args
        options, unknown = parse(arguments)
        flags = [word.partition("=")[0] for word in unknown if re.match(r"--?[^\d.]", word)]
        if flags:
            without_examples = self.format_help().partition("examples:")[0]
            known = re.findall(r"--[\w-]+", without_examples)
            close = closest(flags[0], known, cutoff=0.75)
            hint = f" (try {close})" if close else ""
            self.error(f"{self.prog} has no option {quoted(flags[0])}{hint}")
        if unknown:
            self.error(f"{quoted(unknown[0])} was not expected. Put quotation marks round a value that has spaces")
        for name in _PATHS:
            if path := getattr(options, name, None):  # A shell leaves the ~ in --save=~/a.toml as it is.
                setattr(options, name, os.path.expanduser(path))
        return options


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Read the arguments. `subcommand` is None for the window, as is a flag that was not given."""
    first = arguments[0].lower() if arguments else ""
    if first == "help":
        if len(arguments) > 1 and arguments[1] in SUBCOMMANDS:
            return parse([arguments[1], "--help"])
        return parse(["--help"])
    if first in SUBCOMMANDS:
        parser = _lesson() if first == "lesson" else _subcommand(first)
        options = parser.read(arguments[1:])
        if first == "lesson" and options.what is None:
            parser.error(f"Name a lesson ({', '.join(catalog.LESSONS)}) or a lesson file")
        if first != "list" and options.what is None:
            parser.error(f"Name a puzzle ({', '.join(catalog.KEYS)}), an experiment file or an example")
        if first == "mark" and (not options.files or is_file(options.what)):
            parser.error("Name the puzzle and then the files or folders, as in: cellmates mark boxes handed-in")
        return options
    only_asking = {"-h", "--help", "--version"} & set(arguments)
    if len(arguments) > 1 and not only_asking:
        close = closest(first, SUBCOMMANDS)
        hint = f"Did you mean '{close}'?" if close else f"Begin with one of: {', '.join(SUBCOMMANDS)}."
        raise Refusal(f"There is no subcommand {quoted(arguments[0])}. {hint} See: cellmates --help")
    options = _window().read(arguments)
    if options.version:
        raise Answered(f"cellmates {_version()}")
    return options


def _version() -> str:
    from importlib import metadata

    try:
        return metadata.version("cellmates")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _window() -> _Parser:
    about = "See, simulate and prove prisoner puzzles. With no subcommand, open the window.\n\n"
    about += "subcommands, each with its own --help:\n"
    about += "\n".join(f"  {name:<10}  {purpose}" for name, (purpose, _) in SUBCOMMANDS.items())
    examples = ["lesson boxes", "loop-against-random", "simulate boxes --trials 1,000,000", "prove hats"]
    parser = _Parser("cellmates", about, examples, "cellmates [FILE.toml]\n       cellmates SUBCOMMAND ...")
    parser.add_argument("what", nargs="?", metavar="FILE.toml", help="an experiment or lesson to open, or an example")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(subcommand=None)
    return parser


def _lesson() -> _Parser:
    purpose, examples = SUBCOMMANDS["lesson"]
    parser = _Parser("cellmates lesson", f"{purpose.capitalize()}.", examples, "cellmates lesson NAME|FILE [options]")
    parser.add_argument("what", nargs="?", metavar="NAME|FILE", help=f"{', '.join(catalog.LESSONS)}, or a file")
    parser.add_argument("--json", action="store_true", help="print its title and steps as JSON, and open no window")
    parser.add_argument("--pdf", metavar="FILE.pdf", help="write a slide for each step, and open no window")
    parser.add_argument("--html", metavar="FILE.html", help="write one page for any browser, and open no window")
    words = "for --pdf and --html, run the strategy files that the lesson names without asking"
    parser.add_argument("--run-files", action="store_true", help=words)
    parser.set_defaults(subcommand="lesson")
    return parser


def _subcommand(name: str) -> _Parser:
    purpose, examples = SUBCOMMANDS[name]
    usage = "cellmates list [options]" if name == "list" else f"cellmates {name} WHAT [options]"
    parser = _Parser(f"cellmates {name}", f"{purpose.capitalize()}.", examples, usage)
    parser.add_argument("--json", action="store_true", help="print the results as JSON, which counts from 0")
    absent = ("trials", "threads", "vary", "trial", "deal", "deal_file", "luck_of", "force_mistake")
    undrawn = ("plot", "picture", "key", "animation", "csv", "chart", "figure", "band", "sort")
    parser.set_defaults(subcommand=name, question=False, force=False, count_from="1", **dict.fromkeys(absent + undrawn))
    if name != "list":
        parser.add_argument("what", nargs="?", metavar="WHAT", help="a puzzle, an experiment file or an example's name")
        settings = parser.add_argument_group("settings, which override a file's")
        _add_settings(settings)
        if name == "solve":
            _add_solving(parser.add_argument_group("solving"))
            return parser
        if name == "mark":
            _add_marking(parser)
        else:
            _add_strategies(settings, several=name != "worksheet")
        if name == "worksheet":
            _add_worksheet(parser.add_argument_group("the worksheet"))
            return parser
        _add_playing(parser.add_argument_group("playing"), name)
        _add_output(parser.add_argument_group("output"), name)
        if name != "mark":
            add_figure_flags(parser, name)
    return parser


def _add_settings(group: argparse._ArgumentGroup) -> None:
    for name, setting in catalog.SETTINGS.items():
        flags = [f"--{spelling}" for spelling in (name, *setting.aliases)]
        words = _help_for(setting)
        if setting.kind is bool:
            group.add_argument(*flags, action=argparse.BooleanOptionalAction, help=words)
        else:
            group.add_argument(*flags, metavar=_placeholder_for(setting), help=words)
    group.add_argument("--seed", metavar="N", help=f"{SEED.help} Without it, one is drawn and reported.")
    words = "What the strategy files' code counts prisoners, slips and colours from. By default, each is tried."
    group.add_argument("--code-counts-from", choices=("0", "1"), metavar="0|1", help=words)


def _add_marking(parser: _Parser) -> None:
    parser.usage = "cellmates mark WHAT FILE|FOLDER... [options]"
    parser.takes_files = True
    parser.add_argument("files", nargs="*", metavar="FILE|FOLDER", help="strategy files, or folders to search for them")
    words = f"for each file, its proof included (default {MARKING_SECONDS})"
    parser.add_argument("--time-limit", metavar="SECONDS", type=_seconds, default=MARKING_SECONDS, help=words)
    parser.add_argument("--figure", metavar="wins|mean", help="rank by the win rate, or by the mean number who succeed")
    parser.add_argument("--csv", metavar="FILE", help="write a row for each file")
    parser.set_defaults(strategy=None, table=None, save=None)


def _seconds(typed: str) -> float:
    with contextlib.suppress(ValueError):
        if (seconds := float(typed.removesuffix("s"))) > 0:
            return seconds
    raise Refusal(f"--time-limit takes a number of seconds above 0, not {quoted(typed)}.")


def _add_solving(group: argparse._ArgumentGroup) -> None:
    words = f"give the best found by then (default {SOLVING_SECONDS})"
    group.add_argument("--time-limit", metavar="SECONDS", type=_seconds, default=SOLVING_SECONDS, help=words)
    group.add_argument("--title", metavar="TEXT", type=unicode, help="for the saved file")
    _add_saving(group)


def _add_saving(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--save", metavar="FILE.toml", help="save the experiment, to run or open later")
    words = "let --save replace a lesson or any other file, or lose a title, description, table or deal"
    group.add_argument("--force", action="store_true", help=words)


def _add_worksheet(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--deals", metavar="N", help="how many, up to 100 (default 6)")
    group.add_argument("--pdf", metavar="FILE.pdf", help="write the questions")
    group.add_argument("--key", metavar="FILE.pdf", help="write their answers")
    group.add_argument("--paper", metavar="a4|letter", help="default: a4")
    group.add_argument("--title", metavar="TEXT", type=unicode, help="in place of the puzzle's name")
    _add_count_from(group)


def _add_strategies(group: argparse._ArgumentGroup, several: bool) -> None:
    words = "A key from 'cellmates list', FILE.py, FILE.py:FUNCTION or FILE.ipynb."
    words += " Repeat it to compare strategies." if several else ""
    group.add_argument("--strategy", action="append", metavar="NAME", help=words)
    words = (
        "A strategy without code. With boxes, those that each prisoner opens: 1:12/2:12/3:34/4:34. "
        "With hats, the hats seen, then what each prisoner says: 0:01/1:10."
    )
    owners = ", ".join(puzzle.key for puzzle in catalog.PUZZLES if puzzle.extras.tables)
    group.add_argument("--table", metavar="TEXT", help=f"{words} For {owners}.")


def _help_for(setting: Setting) -> str:
    owners = [puzzle.key for puzzle in catalog.PUZZLES if any(one.name == setting.name for one in puzzle.settings)]
    words = _SHARED_HELP.get(setting.name, setting.help)
    return f"{words} For {', '.join(owners)}.".replace("%", "%%")


def _placeholder_for(setting: Setting) -> str:
    if setting.choices:
        return "|".join([*setting.choices, "LIST"] if setting is SEES else setting.choices)
    return "N" if setting.kind is int else "CHANCE"


def _add_playing(group: argparse._ArgumentGroup, name: str) -> None:
    if name == "sweep":
        group.add_argument("--vary", metavar="NAME=FIRST:LAST[:STEP]", help="the setting to vary, ends included")
    if name in ("simulate", "sweep", "mark"):
        where = " at each value" if name == "sweep" else ""
        group.add_argument("--trials", metavar="N", help=f"how many{where} (default {TRIALS.default:,}); 1e6 is fine")
    if name != "show":
        group.add_argument("--threads", metavar="N", type=_THREADS.read, help="default: one for each core")
        return
    which = group.add_mutually_exclusive_group()
    which.add_argument("--trial", metavar="N", help="the very trial that simulate counted as its Nth (default 1)")
    which.add_argument("--deal", metavar="TEXT", help="a deal of your own: a list, cycles, or colours")
    which.add_argument("--deal-file", metavar="FILE", help="the same, from a text or CSV file")
    group.add_argument("--luck-of", metavar="N", help="play your own deal with the random choices of trial N")
    group.add_argument("--force-mistake", action="append", metavar="PRISONER", help="make this prisoner call wrongly")


def _add_pictures(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--picture", metavar="FILE", help="draw the trial as .png, .svg or .pdf")
    words = "as .gif or .pdf: the hats played out, the room turning into cycles, or with --follow a search"
    group.add_argument("--animation", metavar="FILE", help=words)
    group.add_argument("--follow", metavar="PRISONER", help="draw this prisoner's turn")
    group.add_argument("--step", metavar="N", help="with --follow, draw the search after this many boxes")
    views = (
        f"for {puzzle.key}, {' or '.join(puzzle.extras.views)}" for puzzle in catalog.PUZZLES if puzzle.extras.views
    )
    group.add_argument("--view", metavar="NAME", help=f"{'; '.join(views)} (default: the first)")
    group.add_argument("--question", action="store_true", help="draw the deal in --picture without its answer")
    group.add_argument("--key", metavar="FILE", help="with --question, draw the answer too, as .png, .svg or .pdf")


def _add_output(group: argparse._ArgumentGroup, name: str) -> None:
    if name not in ("show", "mark"):
        group.add_argument("--plot", metavar="FILE", help="draw the plot as .png, .svg or .pdf")
        group.add_argument("--csv", metavar="FILE", help="write the numbers behind the plot")
    if name in ("simulate", "prove"):
        usual = "convergence (default), error" if name == "simulate" else "proof (every deal, counted; default)"
        measures = _MEASURES if name == "simulate" else f"{_MEASURES} or cycle-types"
        words = f"which plot: {usual}, team, together, successes, or for boxes {measures}"
        group.add_argument("--chart", metavar="NAME", help=words)
        words = "put the team grid's deals in order of successes, as simulate does by default"
        group.add_argument("--sort", action=argparse.BooleanOptionalAction, help=words)
    if name == "sweep":
        group.add_argument("--chart", metavar="NAME", help=f"for boxes, plot the mean of: {_MEASURES}")
    if name in ("simulate", "sweep"):
        group.add_argument("--figure", metavar="wins|mean", help="the team's win rate, or the mean number who succeed")
        group.add_argument("--band", metavar="wilson|robbins", help="the interval; robbins holds at any stopping time")
    if name == "simulate":
        words = "the curve converging, or with --chart team the grid sorting, as .gif or .pdf"
        group.add_argument("--animation", metavar="FILE", help=words)
    if name == "show":
        _add_pictures(group)
    group.add_argument("--title", metavar="TEXT", type=unicode, help="for the report, figures and files")
    if name != "mark":
        _add_saving(group)
    _add_count_from(group)


def _add_count_from(group: argparse._ArgumentGroup) -> None:
    words = "the number of the first prisoner and box, in what people read (default 1)"
    group.add_argument("--count-from", choices=("0", "1"), default="1", metavar="0|1", help=words)
