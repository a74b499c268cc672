"""The check of the lock can fail."""

import pytest

from tests.platforms import wheels


@pytest.mark.parametrize(
    ("name", "tag", "replacement", "system"),
    [
        ("pyside6-essentials", "macosx_12_0", "macosx_14_0", "macOS 13"),
        ("llvmlite", "macosx_10_15_x86_64", "macosx_11_0_arm64", "macOS 13 on Intel"),
        ("numpy", "win_amd64", "win32", "Windows"),
    ],
)
def test_a_missing_wheel_is_found(name, tag, replacement, system):
    lock = wheels.read_lock()
    for package in lock["package"]:
        if package["name"] == name:
            for wheel in package["wheels"]:
                wheel["url"] = wheel["url"].replace(tag, replacement)
    found = list(wheels.problems(lock))
    assert found
    assert all(problem.startswith(name) and system in problem for problem in found)
