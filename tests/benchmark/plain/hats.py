import random

SIZES = [7]


def play(trials, size):
    wins = 0
    for _ in range(trials):
        worn = [random.randrange(size) for _ in range(size)]
        total, right = sum(worn), 0
        for prisoner, hat in enumerate(worn):
            seen = total - hat
            right += (prisoner - seen) % size == hat
        wins += right > 0
    return wins
