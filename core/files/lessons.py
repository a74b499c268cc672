"""The built-in lessons, which are the files in seeds/lessons/. Each is named by its puzzle's key."""

import functools

from core.experiments.lessons.lesson import Lesson
from core.files import examples, lesson_file

FOLDER = examples.FOLDER / "lessons"


@functools.cache
def load(key: str) -> Lesson:
    return lesson_file.read(FOLDER / f"{key}.toml")
