import psutil

from tests.support.monkey import Monkey


def test_random_actions_raise_nothing_and_leave_nothing_stale(user, tmp_path):
    before = psutil.Process().children()
    monkey = Monkey(user, 2026, tmp_path)
    monkey.add_a_file()
    for _ in range(400):
        monkey.act()
    assert user.leave()
    assert set(psutil.Process().children()) <= set(before)
