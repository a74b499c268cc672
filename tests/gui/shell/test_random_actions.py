import psutil

from tests.support.monkey import Monkey


def test_random_actions_raise_nothing_and_leave_nothing_stale(user, tmp_path):
    before = psutil.Process().children()
    monkey = Monkey(user, 2026, tmp_path)
    monkey.add_a_file()
    for _ in range(4):
        for _ in range(90):
            monkey.act()
        monkey.take_a_lesson()
        for _ in range(40):
            monkey.act()
        user.window.lessons.leave()
    assert user.leave()
    assert set(psutil.Process().children()) <= set(before)
