def strategy(prisoner, heard, ahead, colours):
    if not heard:
        return sum(ahead) % colours
    return (heard[0] - sum(heard[1:]) - sum(ahead)) % colours


def echo(prisoner, heard, ahead, colours):
    return heard[-1] if heard else ahead[0]
