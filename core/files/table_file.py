"""A table, written out as a strategy file that stands alone."""

from typing import Any

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import Puzzle
from core.model.sight import ALL
from core.model.table import NEVER, Table, tables_of

_SOURCE = '''\
# {title}, for {size}: {colours}.
# Each row gives the hats that a prisoner sees, in the order in which the others stand,
# and then what each prisoner says on seeing them.{passing}
TABLE = {{
{rows}
}}{sight}


def strategy(prisoner, hats, colours):
    """Look up the hats that I see in a table for {size}."""
    if (len(hats), colours) != {numbers}{sight_check}:
        raise ValueError("this table is for {size}")
    seen = tuple(hat for hat in hats if hat is not None)
    return TABLE[seen][prisoner]
'''
_SIGHT = """
# Whom each prisoner sees, counted from 0. A row with more hats or fewer has None for that prisoner.
SEES = {}"""
_SIGHT_CHECK = " or SEES[prisoner] != [one for one, hat in enumerate(hats) if hat is not None]"


def source_of(puzzle: Puzzle[Any], table: Table) -> str:
    """The file's Python. Refuses blanks, unless they are passes: a file's prisoners must keep to the rules."""
    tables, size = tables_of(puzzle), table.size
    if table.blanks and not tables.may_pass:
        blanks = plural(table.blanks, "blank cell")
        raise Refusal(f"The table still has {blanks}. In a strategy file, every prisoner must name a colour.")
    rows = ((seen, tuple(None if said == NEVER else said for said in says)) for seen, says in table.rows())
    names = tables.colour_names[: size.colours] if size.colours <= len(tables.colour_names) else ()
    return _SOURCE.format(
        title=puzzle.title,
        size=size,
        numbers=(size.prisoners, size.colours),
        sight="" if size.sees == ALL else _SIGHT.format([list(seen) for seen in size.sight]),
        sight_check="" if size.sees == ALL else _SIGHT_CHECK,
        colours=", ".join(f"{value} is {name}" for value, name in enumerate(names)) or "they count from 0",
        passing=" None is a pass." if tables.may_pass else "",
        rows="\n".join(f"    {seen}: {says}," for seen, says in rows),
    )
