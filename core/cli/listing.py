"""`cellmates list`: everything that can be named on the command line."""

import textwrap
from typing import Any

from core.cli.console import Console
from core.files import examples
from core.model.puzzle import Puzzle
from core.model.settings import Setting, Values
from core.model.sight import SightSetting
from core.model.table_strategy import TableStrategy
from core.puzzles import catalog


def run(console: Console, as_json: bool) -> None:
    titles = {name: examples.load(name).title for name in examples.names()}
    if as_json:
        puzzles = [_as_json(puzzle) for puzzle in catalog.PUZZLES]
        named = {"examples": list(titles), "example_titles": titles, "lessons": list(catalog.LESSONS)}
        console.say_json({"puzzles": puzzles, **named})
        return
    for puzzle in catalog.PUZZLES:
        rules = puzzle.rules({})
        console.say(_wrapped(f"{puzzle.key}: ", f"{puzzle.title}. {puzzle.words.summary(rules)}"), "  Settings")
        for setting in puzzle.settings:
            console.say(_entry(f"--{setting.name}", f"{setting.help} {_range(setting, rules._asdict())}"))
        console.say("  Strategies")
        for place, strategy in enumerate(catalog.STRATEGIES[puzzle]):
            words = [strategy.explanation, *map(str, strategy.warnings), "" if place else "The default."]
            console.say(_entry(strategy.key, " ".join(words)))
        if puzzle.extras.tables:
            console.say(_entry(TableStrategy.key, f"{TableStrategy.explanation} Give it with --table, or in a file."))
        console.say("")
    console.say("Examples, to name in place of a puzzle", *(_entry(name, title) for name, title in titles.items()))
    console.say("", "Lessons, to open with 'cellmates lesson NAME'")
    console.say(*(_entry(name, title) for name, title in catalog.LESSONS.items()))


def _entry(name: str, words: str) -> str:
    return _wrapped(f"    {name:<20} ", words)


def _wrapped(lead: str, words: str) -> str:
    return textwrap.fill(words.strip(), 100, initial_indent=lead, subsequent_indent=" " * len(lead))


def _range(setting: Setting, defaults: Values) -> str:
    if setting.kind is bool:
        return ""
    high = setting.why_high or f"{setting.high_for(defaults):,}"
    choices = ", ".join(setting.choices) or f"{setting.low:,} to {high}"
    if isinstance(setting, SightSetting):
        choices += ", or a list such as '1-2 2-3 3>1'"
    return f"({choices})" if callable(setting.default) else f"({choices}; default {setting.default})"


def _as_json(puzzle: Puzzle[Any]) -> dict[str, Any]:
    defaults = puzzle.rules({})._asdict()
    settings = [
        {
            "name": setting.name,
            "help": setting.help,
            "default": defaults[setting.name],
            "low": setting.low if setting.numeric else None,
            "high": setting.high_for(defaults) if setting.numeric else None,
            "choices": list(setting.choices) or None,
        }
        for setting in puzzle.settings
    ]
    details = {
        one.key: {"title": one.title, "explanation": one.explanation, "bends_rules": one.bends_rules}
        for one in catalog.STRATEGIES[puzzle]
    }
    head = {"key": puzzle.key, "title": puzzle.title, "settings": settings, "tables": bool(puzzle.extras.tables)}
    return head | {"strategies": list(details), "strategy_details": details}
