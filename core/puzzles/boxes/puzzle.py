"""The boxes and their strategies, as the shared code sees them."""

from core.model.dealer import Edits
from core.model.numerals import plural
from core.model.puzzle import Extras, Measure, Puzzle, Threshold, Words
from core.model.strategy import BuiltIn
from core.puzzles.boxes import strategies, theory
from core.puzzles.boxes.channels import LINGERING, ONE_BIT
from core.puzzles.boxes.dealer import SWAP_SLIPS, BoxesDealer
from core.puzzles.boxes.explanations import LoopStory, RelabelledStory, RelayStory, TimingStory
from core.puzzles.boxes.referee import BoxesReferee
from core.puzzles.boxes.rules import MAX_SEARCHED_BOXES, SETTINGS, Rules
from core.puzzles.boxes.story import BoxesStory

TEMPLATE = '''\
def strategy(prisoner, boxes):
    """Start at my own box, and work along the row."""
    # prisoner     my number, counted from 0
    # boxes[i]     opens box i and gives the slip inside
    # len(boxes)   how many boxes there are
    # boxes.opens  how many I may open; one more ends my turn
    for step in range(boxes.opens):
        box = (prisoner + step) % len(boxes)
        if boxes[box] == prisoner:
            return  # The referee saw what I opened, so there is nothing to report.
'''


def _heading(rules: Rules) -> str:
    return f"{plural(rules.prisoners, 'prisoner')}, {plural(rules.prisoners, 'box')}"


def _summary(rules: Rules) -> str:
    return f"Each may open {plural(rules.opens, 'box')} to find their own number. All go free only if all succeed."


def _warden(rules: Rules) -> str:
    if rules.warden == "lazy":
        return f"The warden is lazy: the slips start in order, and get only {plural(rules.swaps, 'random swap')}."
    if rules.warden == "malicious":
        return "The warden is malicious, and places the slips to defeat the best-known plan."
    return "The warden shuffles the slips fairly."


def _rules(rules: Rules) -> list[str]:
    spy = ["A spy looks in every box first and may swap two slips, but can tell the prisoners nothing."]
    return [
        f"Each prisoner has a number. A room holds {plural(rules.prisoners, 'closed box')}, "
        "each hiding a slip with a different prisoner’s number.",
        _warden(rules),
        *(spy if rules.spy else []),
        f"Each prisoner goes in alone, and may open {plural(rules.opens, 'box')} to find their own number.",
        "They close the boxes again, move nothing and leave no message.",
        "They may agree a plan beforehand.",
        "All go free if everyone finds their number. If even one fails, nobody does.",
    ]


def _longest_safe_cycle(rules: Rules) -> Threshold:
    return Threshold(rules.opens, f"Up to {rules.opens:,}: the loop wins", "Longer: it loses")


def _no_spy(rules: Rules) -> str | None:
    return "cannot play with the spy" if rules.spy else None


def _searchable(rules: Rules) -> str | None:
    """What any strategy needs that has no short cut through the cycles."""
    if rules.prisoners > MAX_SEARCHED_BOXES:
        return f"is limited to {MAX_SEARCHED_BOXES:,} boxes"
    return _no_spy(rules)


def _two_halves(rules: Rules) -> str | None:
    if rules.prisoners != 2 * rules.opens:
        return "needs an even number of boxes, with exactly half of them opened"
    return _searchable(rules)


PUZZLE = Puzzle(
    key="boxes",
    title="Boxes",
    words=Words(
        heading=_heading,
        summary=_summary,
        rules=_rules,
        question="How often can a good plan free them?",
        picture="Each box has a number, and shows its slip above. Click a prisoner to watch their search.",
        won="went free",
        succeeded="found their number",
        new_deal="New shuffle",
        typing="Type or paste the slip in each box, such as 2 3 1 5 4 6, or cycles such as\n(1 2 3)(4 5)(6). "
        "Lists from Python, numpy, R or a spreadsheet work too.",
    ),
    settings=SETTINGS,
    rules_type=Rules,
    dealer=BoxesDealer(),
    referee=BoxesReferee(),
    story=BoxesStory,
    edits=Edits(swap=SWAP_SLIPS),
    template=TEMPLATE,
    extras=Extras(
        ceiling=theory.ceiling,
        measure=Measure("Longest cycle", "Boxes in the longest cycle", _longest_safe_cycle, theory.longest_cycle),
        sweep_limit=theory.sweep_limit,
        files_unfit_reason=_searchable,
        fewest_to_win=lambda rules: rules.prisoners,
        views=("cycles", "room"),
    ),
)

STRATEGIES = (
    BuiltIn(
        "loop",
        "Follow the loop",
        "Open the box with your number, then the box named by each slip you find.",
        strategies.follow_the_loop,
        theory.loop,
        LoopStory,
    ),
    BuiltIn(
        "random",
        "Open at random",
        "Open different boxes at random until your openings run out.",
        strategies.open_at_random,
        theory.random,
        needs=_searchable,
    ),
    BuiltIn(
        "halves",
        "Search your own half",
        "Low numbers open boxes from the front, and high numbers from the back.",
        strategies.search_own_half,
        theory.halves,
        needs=_searchable,
    ),
    BuiltIn(
        "relabelled-loop",
        "Relabel, then loop",
        "Agree a secret renumbering of the boxes, then follow loops. No warden can plan against it.",
        strategies.follow_relabelled_loop,
        theory.relabelled_loop,
        RelabelledStory,
        needs=_no_spy,
    ),
    BuiltIn(
        "timing",
        "Time the visit",
        "Search from one end, lingering on each slip. The next prisoner guesses from your time where the "
        "low numbers are.",
        strategies.time_the_visit,
        theory.timing,
        TimingStory,
        needs=_two_halves,
        channel=LINGERING,
    ),
    BuiltIn(
        "relay",
        "Relay one bit",
        "Open the whole half that you were told, then signal which half holds the next prisoner's number.",
        strategies.relay_one_bit,
        theory.relay,
        RelayStory,
        needs=_two_halves,
        channel=ONE_BIT,
    ),
)
