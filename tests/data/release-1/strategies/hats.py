def strategy(prisoner, hats, colours):
    return (prisoner - sum(hat for hat in hats if hat is not None)) % colours


def neighbour(prisoner, hats, colours):
    return hats[prisoner - 1]


def no_answer(prisoner, hats, colours):
    return None


seen = {}


def remembers(prisoner, hats, colours):
    seen.update((place, hat) for place, hat in enumerate(hats) if hat is not None)
    return seen.get(prisoner, 0)
