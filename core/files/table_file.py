"""A table, written out as a strategy file that stands alone."""

import textwrap
from typing import Any

from core.model.box_table import BoxTable
from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.puzzle import Puzzle
from core.model.sight import ALL
from core.model.table import NEVER, Table, written
from core.model.table_kind import AnyTable
from core.model.table_strategy import hat_kind_of

_SOURCE = '''\
# {title}, for {size}: {colours}.
{table}{sight}


def strategy(prisoner, hats, colours):
    """Look up the hats that I see in a table for {size}."""
    if (len(hats), colours) != {numbers}{sight_check}:
        raise ValueError("this table is for {size}, so it needs {flags}")
{look_up}
'''
_ROWS = """\
# Each row gives the hats that a prisoner sees, in the order in which the others stand,
# and then what each prisoner says on seeing them.{passing}
TABLE = {{
{rows}
}}"""
_LOOK_UP_A_ROW = """\
    seen = tuple(hat for hat in hats if hat is not None)
    return TABLE[seen][prisoner]"""

# A large table is written as text, since so many rows of Python would be too slow to load.
_COLUMNS = """\
# What each prisoner says, with - for a pass. The hats seen, as the digits of a number, give the place in the list.
TABLE = [
{columns}
]"""
_LOOK_UP_A_PLACE = """\
    place = 0
    for hat in hats:
        if hat is not None:
            place = place * colours + hat
    said = TABLE[prisoner][place]
    return None if said == "-" else int(said)"""

_SIGHT = """
# Whom each prisoner sees, counted from 0.
SEES = {}"""
_SIGHT_CHECK = " or SEES[prisoner] != [one for one, hat in enumerate(hats) if hat is not None]"

_BOXES_SOURCE = '''\
# The boxes that each prisoner opens. Prisoners and boxes count from 0.
TABLE = [
{rows}
]


def strategy(prisoner, boxes):
    """Open the boxes that a table gives me, whatever I find."""
    if len(boxes) != {size.prisoners} or boxes.opens < {size.opens}:
        raise ValueError("this table is for {size}, so it needs --prisoners {size.prisoners} --opens {size.opens}")
    for box in TABLE[prisoner]:
        if boxes[box] == prisoner:
            return
'''


def python_of(puzzle: Puzzle[Any], table: AnyTable) -> str:
    """The file's Python. Refuses blanks, unless they are passes: a file's prisoners must keep to the rules."""
    if isinstance(table, BoxTable):
        return _boxes_source(table)
    assert isinstance(table, Table)
    tables, size = hat_kind_of(puzzle), table.size
    if table.blanks and not tables.may_pass:
        blanks = plural(table.blanks, "blank cell")
        raise Refusal(f"The table still has {blanks}. In a strategy file, every prisoner must name a colour.")
    names = tables.colour_names[: size.colours] if size.colours <= len(tables.colour_names) else ()
    sees_flag = "" if size.sees == ALL else f" --sees '{size.sees}'"
    return _SOURCE.format(
        title=puzzle.title,
        size=size,
        flags=f"--prisoners {size.prisoners} --colours {size.colours}{sees_flag}",
        numbers=(size.prisoners, size.colours),
        sight="" if size.sees == ALL else _SIGHT.format([list(seen) for seen in size.sight]),
        sight_check="" if size.sees == ALL else _SIGHT_CHECK,
        colours=", ".join(f"{value} is {name}" for value, name in enumerate(names)) or "they count from 0",
        table=_rows(table, tables.may_pass) if size.can_be_drawn else _columns(table),
        look_up=_LOOK_UP_A_ROW if size.can_be_drawn else _LOOK_UP_A_PLACE,
    )


def _boxes_source(table: BoxTable) -> str:
    if idle := table.opened.count(()):
        raise Refusal(f"The table has no box ticked for {plural(idle, 'prisoner')}. Tick at least one for each.")
    return _BOXES_SOURCE.format(size=table.size, rows="\n".join(f"    {list(boxes)}," for boxes in table.opened))


def _rows(table: Table, may_pass: bool) -> str:
    rows = ((seen, tuple(None if said == NEVER else said for said in says)) for seen, says in table.rows())
    lines = "\n".join(f"    {seen}: {says}," for seen, says in rows)
    return _ROWS.format(passing=" None is a pass." if may_pass else "", rows=lines)


def _columns(table: Table) -> str:
    texts = (textwrap.indent(textwrap.fill(written(says), 100), "    ") for says in table.says)
    return _COLUMNS.format(columns="\n".join(f'    """\n{text}\n    """.split(),' for text in texts))
