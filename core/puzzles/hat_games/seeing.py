"""Who sees whom in a circle of hats, in words."""

from typing import Any

from core.model.numerals import listed
from core.model.sight import NAMED, NONE, sees_all, sight_of

_IN_SIGHT = {
    "ring": "only the hats of their two neighbours in the circle",
    "path": "only the hats of their neighbours, and the first and last do not see each other",
    "ahead": "only the hats of those with a higher number",
    NONE: "no hat at all",
}


def is_limited(rules: Any) -> bool:
    """Whether anyone cannot see another's hat."""
    return not sees_all(rules.sees, rules.prisoners)


def in_sight(rules: Any) -> str:
    """The words that follow "Each sees"."""
    if not is_limited(rules):
        return "every hat but their own"
    return _IN_SIGHT.get(rules.sees, "only certain hats, and never their own")


def who_sees_whom(rules: Any, base: int) -> str:
    """A list of lines as a sentence. It is empty where `in_sight` says it all."""
    if rules.sees in NAMED or not is_limited(rules):
        return ""
    sight = sight_of(rules.sees, rules.prisoners)
    seeing = [
        f"{one + base} sees {listed([str(other + base) for other in seen])}" for one, seen in enumerate(sight) if seen
    ]
    rest = "" if all(sight) else " Anyone else sees no hat."
    return f"Prisoner {'; '.join(seeing)}.{rest}"


def needs_every_hat(rules: Any) -> str | None:
    return "needs everyone to see all the other hats" if is_limited(rules) else None
