from tests.core.files.example_claims import saves, wins


def line_2_colours(total, pairs, random):
    assert total.tally.fewest == 9 and saves(total, 9.5) and saves(pairs, 7.5) and saves(random, 5)


def line_3_colours(total, random):
    assert total.tally.fewest == 9 and wins(total, 1 / 3) and saves(random, 3.3)


def more_colours(total, pairs, random):
    for colours in total:
        assert total[colours].tally.mean > 9
        assert saves(pairs[colours], 5 + 5 / colours) and saves(random[colours], 10 / colours)


def line_mistakes(total, pairs):
    assert total.game.rules.mistakes == 0.1 and saves(total, 7.7) and saves(pairs, 5.7)
