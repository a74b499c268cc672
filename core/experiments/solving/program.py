"""The script that gives a game to HiGHS as an integer program, and prints each better bound or table as JSON.

It has a process of its own, since HiGHS can go for many seconds without a look at whether it should stop.
There is a variable for each cell and call, and one for each deal, which can be 1 only if the deal is won.
"""

import json
import math
import os
import pickle
import sys
import threading
from typing import Any

import highspy
import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]
TOLERANCE = 1e-3  # A bound that is this little under a whole number of deals does not rule that number out.


def add_rows(highs: highspy.Highs, variables: Numbers, factors: list[int], low: float, high: float) -> None:
    """Adds a constraint for each row of variables, all with the same factors."""
    rows, length = variables.shape
    starts = np.arange(rows) * length
    lows, highs_ = np.full(rows, low, float), np.full(rows, high, float)
    highs.addRows(rows, lows, highs_, variables.size, starts, variables.ravel(), np.tile(factors, rows).astype(float))


def model(says: Numbers, cells: Numbers, hats: Numbers, needed: int, may_pass: bool) -> highspy.Highs:
    """The program that maximises the deals won. `says` numbers the variables by cell and call, with a pass last."""
    deals, prisoners = hats.shape
    won = says.size + np.arange(deals)
    count = says.size + deals
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.setOptionValue("mip_rel_gap", 0)
    highs.addVars(count, np.zeros(count), np.ones(count))
    highs.changeColsIntegrality(count, np.arange(count), np.ones(count, np.uint8))
    highs.changeColsCost(deals, won, np.ones(deals))
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)

    right = says[cells, hats]
    add_rows(highs, says, [1] * says.shape[1], 1, 1)  # One call in each cell.
    add_rows(highs, np.column_stack([right, won]), [1] * prisoners + [-needed], 0, math.inf)  # Enough are right.
    for prisoner in range(prisoners) if may_pass else ():  # Each is right, or passes.
        passes = says[cells[:, prisoner], -1]
        add_rows(highs, np.column_stack([right[:, prisoner], passes, won]), [1, 1, -1], 0, math.inf)
    return highs


def solve(cells: Numbers, hats: Numbers, colours: int, needed: int, may_pass: bool, wins: int) -> None:
    """Looks for tables that win more than `wins` deals, until it has the best or knows that there is none."""
    says = np.arange((cells.max() + 1) * (colours + may_pass)).reshape(-1, colours + may_pass)
    highs = model(says, cells, hats, needed, may_pass)
    add_rows(highs, says.size + np.arange(len(hats))[np.newaxis], [1] * len(hats), wins + 1, math.inf)
    lowest = len(hats)

    def tell_table(values: Any) -> None:
        calls = np.asarray(values)[says].argmax(axis=1)
        print(json.dumps({"calls": np.where(calls == colours, -1, calls).tolist()}), flush=True)

    def tell_bound(bound: float) -> None:
        nonlocal lowest
        if wins <= bound < lowest - TOLERANCE:
            lowest = math.floor(bound + TOLERANCE)
            print(json.dumps({"at_most": lowest}), flush=True)

    highs.cbMipImprovingSolution.subscribe(lambda event: tell_table(event.data_out.mip_solution))
    highs.cbMipInterrupt.subscribe(lambda event: tell_bound(event.data_out.mip_dual_bound))
    highs.run()
    if highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible:
        tell_bound(wins)
    elif highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
        tell_table(highs.getSolution().col_value)
        tell_bound(highs.getInfo().mip_dual_bound)


def end_with_the_app() -> None:
    os.read(sys.stdin.fileno(), 1)  # It returns only when the app has gone.
    os._exit(0)


if __name__ == "__main__":
    print(json.dumps({"pid": os.getpid()}), flush=True)
    game = pickle.load(sys.stdin.buffer)
    threading.Thread(target=end_with_the_app, daemon=True).start()
    solve(**game)
