import random

SIZES = [10]


def play(trials, size, colours=3):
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
