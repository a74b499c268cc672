"""The baselines: each game as one would write it in plain Python, with no referee and no histogram."""

import random


def boxes(trials, size=100):
    """Shuffle a list, and let each prisoner search until one fails."""
    slips, opens, wins = list(range(size)), size // 2, 0
    for _ in range(trials):
        random.shuffle(slips)
        for prisoner in range(size):
            box = prisoner
            for _ in range(opens):
                box = slips[box]
                if box == prisoner:
                    break
            else:
                break
        else:
            wins += 1
    return wins


def hats(trials, size=7):
    wins = 0
    for _ in range(trials):
        worn = [random.randrange(size) for _ in range(size)]
        total, right = sum(worn), 0
        for prisoner, hat in enumerate(worn):
            seen = total - hat
            right += (prisoner - seen) % size == hat
        wins += right > 0
    return wins


def line(trials, size=10, colours=3):
    survivors = 0
    for _ in range(trials):
        worn = [random.randrange(colours) for _ in range(size)]
        ahead = sum(worn[1:])
        left = ahead % colours
        survivors += left == worn[0]
        for hat in worn[1:]:
            ahead -= hat
            call = (left - ahead) % colours
            left -= call
            survivors += call == hat
    return survivors
