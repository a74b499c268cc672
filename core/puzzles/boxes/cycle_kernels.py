"""Finding each deal's longest cycle, and how many prisoners are on cycles short enough.

Each step round a cycle waits for the last, so the quick ways take several walks side by side: in
different deals when they are small, and in one deal when it alone fills the cache. A quick way leaves
a deal that does not suit it to the plain way, by giving its longest cycle as 0.

The walking stops once the boxes still unseen can hold neither a longer cycle nor one that is too long.
"""

import math
from typing import Any

import numpy as np
from numba import int64, uint64

from core.engine.jit import inner, kernel, per_lane
from core.model.batch import Batch, Numbers
from core.puzzles.boxes import vector_kernels

SMALL = 2000  # Boxes. Four larger deals, with their visits, would spill from the fastest cache.
DEALS_ABREAST, WALKERS = 4, 8


def score_cycles(batch: Batch, opens: int) -> None:
    """What following the loop gives. Other strategies call it for the longest cycle."""
    trials, size = batch.deals.shape
    scored = np.ascontiguousarray(batch.deals), opens, batch.successes, batch.measures
    if trials == 1:  # Only the plain way marks each prisoner.
        batch.measures[0] = 0
    elif size <= vector_kernels.WIDTH and vector_kernels.AVAILABLE:
        vector_kernels.follow_all_at_once(*scored)
    elif size <= SMALL:
        _walk_deals_abreast(*scored, np.zeros(DEALS_ABREAST * SMALL, np.uint32))
    else:
        posts = math.isqrt(size) // 2
        _walk_between_posts(*scored, np.zeros((3, WALKERS), np.uint64), np.zeros((2, posts), np.int64))
    seen, failed = np.zeros((2, size), np.uint8)
    _walk_plainly(*scored, seen, failed)
    if trials == 1:
        batch.marks[:] = 1 - failed


@inner
def walk(slips: Numbers, start: int, seen: Numbers) -> int:
    """Mark the boxes on a cycle, and give its length."""
    box, length = uint64(start), 0
    while True:
        seen[box] = 1
        box = uint64(slips[box])
        length += 1
        if box == uint64(start):
            return length


@kernel
def _walk_plainly(
    deals: Numbers, opens: int, successes: Numbers, longest: Numbers, seen: Numbers, failed: Numbers
) -> None:
    trials, size = deals.shape
    for row in range(trials):
        if longest[row]:
            continue
        for box in range(size):
            seen[box] = 0
        slips = deals[row]
        unseen, succeeding, most = size, size, 0
        for start in range(size):
            if not seen[start]:
                length = walk(slips, start, seen)
                unseen -= length
                most = length if length > most else most
                if length > opens:
                    succeeding -= walk(slips, start, failed) if trials == 1 else length
                if unseen <= most and unseen <= opens:
                    break
        successes[row], longest[row] = succeeding, most


@inner
def _walk_on(deals: Numbers, rows: Any, boxes: Any, visited: Numbers, clock: int, steps: int) -> None:
    here = per_lane(DEALS_ABREAST)
    for lane in range(DEALS_ABREAST):
        here[lane] = boxes[lane]
    for time in range(clock, clock + steps):
        for lane in range(DEALS_ABREAST):
            visited[uint64(lane * SMALL) + here[lane]] = time
            here[lane] = deals[rows[lane], here[lane]]
    for lane in range(DEALS_ABREAST):
        boxes[lane] = here[lane]


@kernel
def _walk_deals_abreast(deals: Numbers, opens: int, successes: Numbers, longest: Numbers, visited: Numbers) -> None:
    """Each lane walks one deal, noting in `visited` the time at which it was last at each box.

    Going round a cycle again is cheaper than testing each step for its end, so lanes are looked at only
    now and then. One that is about to revisit a box has gone round, in the time since that visit.
    """
    trials, size = deals.shape
    rows, boxes = per_lane(DEALS_ABREAST), per_lane(DEALS_ABREAST)
    unseen, began = per_lane(DEALS_ABREAST), per_lane(DEALS_ABREAST)
    clock, steps, taken, settled = 1, size // 2 + 1, 0, 0
    while settled < trials:
        _walk_on(deals, rows, boxes, visited, clock, steps)
        clock += steps
        for lane in range(DEALS_ABREAST):
            if unseen[lane]:
                row, visits = rows[lane], uint64(lane * SMALL)
                last_visit = visited[visits + boxes[lane]]
                if last_visit < began[lane]:
                    continue
                length = clock - last_visit
                left, most = int64(unseen[lane]) - length, length if length > longest[row] else longest[row]
                if length == 1:  # Perhaps one of a great many, each of which would take a whole round.
                    left = most = 0
                unseen[lane], longest[row] = left, most
                successes[row] -= length * (length > opens)
                if left > (most if most < opens else opens):
                    start = uint64(1)
                    while visited[visits + start] >= began[lane]:
                        start += uint64(1)
                    boxes[lane] = start
                    continue
                unseen[lane] = 0
                settled += 1
            if taken < trials:
                rows[lane], boxes[lane], unseen[lane], began[lane] = taken, 0, size, clock
                successes[taken], longest[taken] = size, 0
                taken += 1


@kernel
def _walk_between_posts(
    deals: Numbers, opens: int, successes: Numbers, longest: Numbers, walkers: Numbers, ways: Numbers
) -> None:
    """The first few boxes are posts. Walkers measure the way from each to the next, and the ways join into cycles.

    In a well-shuffled deal, few boxes are on cycles that have no post.
    """
    (trials, size), posts = deals.shape, uint64(ways.shape[1])
    next_post, distance = ways[0], ways[1]
    boxes, left_post, left_at = walkers[0], walkers[1], walkers[2]
    for row in range(trials):
        for walker in range(WALKERS):
            boxes[walker] = left_post[walker] = walker
            left_at[walker] = 0
        clock = measured = uint64(0)
        while measured < posts:
            clock += uint64(1)
            for walker in range(WALKERS):
                box = boxes[walker] = deals[row, boxes[walker]]
                if box < posts and left_post[walker] < posts:  # Once the posts run out, a walker just wanders.
                    next_post[left_post[walker]], distance[left_post[walker]] = box, clock - left_at[walker]
                    boxes[walker] = left_post[walker] = uint64(WALKERS) + measured
                    left_at[walker] = clock
                    measured += uint64(1)
        unseen, succeeding, most = size, size, 0
        for post in range(len(distance)):
            length = 0
            while distance[post]:
                length += distance[post]
                distance[post] = 0
                post = next_post[post]
            unseen -= length
            most = max(most, length)
            succeeding -= length * (length > opens)
        successes[row], longest[row] = succeeding, most if unseen <= most and unseen <= opens else 0
