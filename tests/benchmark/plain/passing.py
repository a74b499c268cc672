import random

SIZES = [3, 1000]


def play(trials, size):
    """The XOR is worked out once for each trial, and not by every prisoner."""
    labelled, wins = 2 ** ((size + 1).bit_length() - 1) - 1, 0
    for _ in range(trials):
        worn = [random.randrange(2) for _ in range(size)]
        total = 0
        for label in range(1, labelled + 1):
            total ^= label * worn[label - 1]
        right = wrong = False
        for label in range(1, labelled + 1):
            hat = worn[label - 1]
            seen = total ^ label * hat
            if seen in (0, label):
                guess = int(seen == 0)
                right |= guess == hat
                wrong |= guess != hat
        wins += right and not wrong
    return wins
