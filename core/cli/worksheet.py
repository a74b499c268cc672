"""`cellmates worksheet`: different deals as questions on paper, and their key."""

from argparse import Namespace
from dataclasses import replace

from core import user_strategies
from core.cli.console import Console, Interrupt
from core.cli.drawing import Gui
from core.cli.outputs import destinations
from core.cli.request import experiment_from
from core.experiments.experiment import Experiment
from core.experiments.worksheet import DEALS, PAPER, choose_deals
from core.model.errors import Refusal, Stopped
from core.model.table_strategy import TABLE_KEY

_ENDINGS = {"pdf": (".pdf",), "key": (".pdf",)}


def run(options: Namespace, gui: Gui, console: Console) -> int:
    deals = DEALS.read(DEALS.default if options.deals is None else options.deals)
    paper = PAPER.read(PAPER.default if options.paper is None else options.paper)
    base = int(options.count_from)
    experiment, source, _ = experiment_from(options, console)
    experiment = _with_one_strategy(experiment, options)
    if options.pdf is None and (options.key is not None or not options.json):
        raise Refusal("Say where to write the questions: add --pdf FILE.pdf.")
    inputs = [*filter(None, [source]), *experiment.strategy_files]
    paths = list(destinations(options, _ENDINGS, inputs, _ENDINGS).values())
    if paths:
        gui.require_qt()
    user_strategies.base = base
    (strategy,) = experiment.load_strategies()
    with Interrupt() as stop:
        # Not the experiment's own title, which may give the answers away.
        (sheet,) = choose_deals(experiment, strategy, deals, options.title or "", base, stop)
        if paths and not console.see_through(gui.studio().write_worksheet(sheet, paper, paths), stop):
            raise Stopped
    if options.json:
        console.say_json(sheet.as_json())
    else:
        console.say(f"{experiment.caption()}. {strategy.label}.", sheet.summary, *sheet.notes)
    return 0


def _with_one_strategy(experiment: Experiment, options: Namespace) -> Experiment:
    """The experiment with only the strategy that was asked for, or else the one in its picture."""
    if options.strategy and len(experiment.strategies) > 1:
        raise Refusal("A worksheet has one plan, so name only one strategy.")
    name = experiment.watch or experiment.strategies[0]
    return replace(experiment, strategies=(name if options.table is None else TABLE_KEY,))
