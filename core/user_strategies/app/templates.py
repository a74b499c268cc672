"""What a new strategy file can start from: a commented template, or a copy of a built-in strategy."""

import ast
import inspect
import textwrap
from typing import Any

from core.model.puzzle import Puzzle
from core.model.strategy import BuiltIn
from core.user_strategies.source import DEFAULT_FUNCTION

TEMPLATE_TITLE = "Template"

_RULES = """\
# `strategy` is one prisoner's turn. Prisoners may agree a plan beforehand, but share
# nothing once the trial has begun: keep no notes in a global for the next one to read.
#
# For chance, add a parameter named `rng` (this prisoner's own) or `team_rng` (the same
# for everyone in a trial, like a secret agreed beforehand). Each is a `random.Random`.
"""

# By what a prisoner is shown, which is all that a template depends on.
_BODIES: dict[tuple[str, ...], str] = {
    ("boxes",): '''\
    """Start at my own box, and work along the row."""
    # prisoner     my number, counted from 0
    # boxes[i]     opens box i and gives the slip inside
    # len(boxes)   how many boxes there are
    # boxes.opens  how many I may open; one more ends my turn
    for step in range(boxes.opens):
        box = (prisoner + step) % len(boxes)
        if boxes[box] == prisoner:
            return  # The referee saw what I opened, so there is nothing to report.
''',
    ("hats", "colours"): '''\
    """Guess the lowest colour that I cannot see."""
    # prisoner  my place in the circle, counted from 0
    # hats      everyone's colour, with None at my own place
    # colours   how many colours there are; return one from 0 to colours - 1
    for colour in range(colours):
        if colour not in hats:
            return colour
    return 0
''',
    ("heard", "ahead", "colours"): '''\
    """Call the colour of the hat just in front."""
    # prisoner  my place in the line; 0 is at the back and calls first
    # heard     the calls so far; heard[0] is the back prisoner's
    # ahead     the hats that I see; ahead[0] is just in front
    # colours   how many colours there are; return one from 0 to colours - 1
    return ahead[0] if ahead else 0
''',
}


def starting_points(puzzle: Puzzle[Any]) -> dict[str, str]:
    """Each one's title and source, the template first."""
    parameters = ", ".join(("prisoner", *puzzle.view_names))
    body = _BODIES.get(puzzle.view_names, '    """Say here what the plan is."""\n')
    points = {TEMPLATE_TITLE: f"{_RULES}\n\ndef {DEFAULT_FUNCTION}({parameters}):\n{body}"}
    for strategy in puzzle.strategies:
        if isinstance(strategy, BuiltIn) and not strategy.channel:
            points[strategy.title] = _standalone(strategy)
    return points


def _standalone(strategy: BuiltIn) -> str:
    """Without its annotations, which name the app's types."""
    source = inspect.getsource(strategy.function)
    header = ast.parse(source).body[0]
    assert isinstance(header, ast.FunctionDef)
    lines = source.splitlines(keepends=True)
    last_of_header = (header.returns and header.returns.end_lineno) or header.lineno
    parameters = ", ".join(parameter.arg for parameter in header.args.args)
    indent = " " * 4
    docstring = textwrap.fill(f'"""{strategy.explanation}"""', 88, initial_indent=indent, subsequent_indent=indent)
    return f"def {DEFAULT_FUNCTION}({parameters}):\n{docstring}\n{''.join(lines[last_of_header:])}"
