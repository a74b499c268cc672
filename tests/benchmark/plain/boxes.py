import random

SIZES = [100]


def play(trials, size):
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
