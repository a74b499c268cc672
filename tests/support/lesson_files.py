"""Lessons for tests, from the lines of their steps."""

import pytest

from core.files import lesson_file
from core.model.errors import Refusal

BOXES = 'puzzle = "boxes"\n'


def text_of(*steps, head=""):
    return head + "".join(f"[[step]]\n{step}\n" for step in steps)


def steps_of(*steps, head="", folder=None):
    return lesson_file.loads(text_of(*steps, head=head), folder=folder).steps


def refusal_of(*steps, head="", folder=None):
    with pytest.raises(Refusal) as refused:
        steps_of(*steps, head=head, folder=folder)
    return str(refused.value)
