"""The plans for the hats, in enough detail to play them by hand. `base` is the number of the first prisoner."""

from core.model.numerals import listed
from core.puzzles.hat_games.circles import CIRCLE_NAMES, TEAM, members
from core.puzzles.hat_games.dealer import HatRules
from core.puzzles.hat_games.seeing import is_limited


def _wrapping(rules: HatRules) -> str:
    colours = rules.colours
    return f"Sums go round a clock: add or take away {colours} until the result is a colour, from 0 to {colours - 1}."


def say_the_sum(rules: HatRules, base: int) -> list[str]:
    return ["Each prisoner guesses the sum of the hats that they see.", _wrapping(rules)]


def assume_a_total(rules: HatRules, base: int) -> list[str]:
    return _assuming(rules, "their own number less 1" if base else "their own number")


def same_total(rules: HatRules, base: int) -> list[str]:
    return _assuming(rules, "0")


def _assuming(rules: HatRules, total: str) -> list[str]:
    hats = "their own hat and those that they see" if is_limited(rules) else "all the hats, theirs too,"
    return [
        f"Each prisoner assumes that {hats} add up to {total}. They guess the colour that makes it so.",
        _wrapping(rules),
    ]


def table(rows: dict[tuple[int, ...], list[int]], base: int) -> list[str]:
    steps = ["Each prisoner looks up the two hats that they see, in either order, and guesses what follows the arrow."]
    for prisoner in range(3):
        entries = [f"{one} and {other} → {says[prisoner]}" for (one, other), says in rows.items()]
        steps.append(f"Prisoner {prisoner + base}:  {';   '.join(entries)}")
    return steps


def hand_in(rules: HatRules, base: int) -> list[str]:
    last = rules.colours - 1
    return [
        f"If prisoner {base} wears colour {last}, nobody hurries. Otherwise one prisoner hands in first: "
        f"prisoner {base + 1} for colour 0, the next for colour 1, and so on.",
        f"Prisoner {base} watches, and guesses the colour that this signals. Everyone else guesses 0.",
    ]


def announce(rules: HatRules, base: int) -> list[str]:
    return [
        "In order, each prisoner but the last guesses aloud the sum of the hats that they see.",
        f"The last guesses what is left of prisoner {base}’s guess after taking away the hats of those between them.",
        _wrapping(rules),
    ]


def call_the_sum(rules: HatRules, base: int) -> list[str]:
    return [
        f"Prisoner {base}, at the back, calls the sum of the hats ahead.",
        "Each other calls what is left of that first call after taking away the calls since and the hats ahead.",
        _wrapping(rules),
    ]


def pairs(rules: HatRules, base: int) -> list[str]:
    left_over = ["The one left over at the front calls 0."] if rules.prisoners % 2 else []
    return [
        "The prisoners pair off from the back. In each pair, the one behind calls the hat just ahead, "
        "and its wearer repeats the call.",
        *left_over,
    ]


def hamming(rules: HatRules, team: int, base: int) -> list[str]:
    if team == 1:
        return [f"Prisoner {base} guesses white. Anyone else passes."]
    sitting_out = f"Only prisoners {base} to {team - 1 + base} take part. The rest pass, and their hats are ignored."
    steps = [sitting_out] if team < rules.prisoners else []
    if team == 3:
        return [*steps, "A prisoner who sees two hats alike guesses the other colour. Anyone else passes."]
    if team == TEAM:
        inside = [listed([str(prisoner + base) for prisoner in members(circle)]) for circle in range(3)]
        circles = "; ".join(f"{name} holds {who}" for name, who in zip(CIRCLE_NAMES, inside, strict=True))
        return [
            *steps,
            f"The prisoners agree on three overlapping groups, called circles: {circles}.",
            "If one colour of their own hat would leave an even number of white hats in every circle, "
            "a prisoner guesses the other. Anyone else passes.",
        ]
    label = "their number" if base else "their number plus 1"
    return [
        *steps,
        f"A prisoner’s label is {label}. Each takes the XOR of the labels under the white hats that they see: "
        "the sum in binary, without carrying, so that 3 XOR 5 is 6.",
        "If that is 0, they guess white. If it is their own label, they guess red. Otherwise they pass.",
    ]
