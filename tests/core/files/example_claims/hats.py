from pytest import approx

from tests.core.files.example_claims import wins


def three_colour_table(table):
    assert (table.deals, table.tally.wins, table.tally.fewest, table.tally.most) == (27, 27, 1, 1)


def seven_hats(total):
    assert (total.deals, total.tally.wins, total.tally.fewest, total.tally.most) == (823_543, 823_543, 1, 1)


def bending_the_rules(hand_in, announce, silent, random):
    assert wins(hand_in, 1) and wins(announce, 1) and hand_in.strategy.channel and announce.strategy.channel
    assert wins(silent, 0.66) and wins(random, 0.66) and silent.exact.win == approx(random.exact.win)


def four_in_a_ring(table):
    assert (table.game.rules.sees, table.deals, table.tally.wins) == ("ring", 81, 81)


def five_in_a_ring(table):
    assert (table.game.rules.sees, table.deals, table.tally.wins) == ("ring", 243, 241)


def most_must_be_right(table):
    assert (table.deals, table.tally.wins, table.tally.mean) == (32, 26, 2.5)
    assert table.tally.successes[1] + 2 * table.tally.successes[2] <= 2
