"""What strategies are called while the answer is hidden, since a name can give the trick away."""

from dataclasses import replace

from core.experiments.chart import Chart
from core.experiments.charts.team import TeamChart
from core.experiments.team import Team
from core.model.errors import Refusal, StrategyFault, UnfitStrategy

SECRET_PLAN = "A secret plan"


def secret_name(place: int, count: int) -> str:
    return SECRET_PLAN if count == 1 else f"Secret plan {place + 1}"


def refusal_words(refusal: Refusal, hidden: bool) -> str:
    if hidden and isinstance(refusal, UnfitStrategy):
        return f"{SECRET_PLAN} {refusal.reason}."
    if hidden and isinstance(refusal, StrategyFault):  # Its message names the file, and may quote the code.
        return f"{SECRET_PLAN} could not be played."
    return refusal.for_window()


def with_secret_names(chart: Chart) -> Chart:
    count = 1 + max((one.colour for one in chart.series), default=0)  # A colour is a strategy's place.
    series = [replace(one, name=secret_name(one.colour, count)) if one.name else one for one in chart.series]
    return replace(chart, series=series)


def concealed(chart: Chart) -> Chart:
    """For any plot that a hidden step shows. Its areas and its caption may name a strategy too."""
    return replace(with_secret_names(chart), areas=(), caption="")


class SecretTeams(TeamChart):
    @classmethod
    def of(cls, chart: TeamChart) -> "SecretTeams":
        return cls(chart.experiment, chart.grid, chart.sorted)

    def name(self, team: Team) -> str:
        return secret_name(self.grid.teams.index(team), len(self.grid.teams))

    def readout(self, column: int, base: int) -> list[str]:
        """Only which deal it is, since the other lines name the strategies."""
        return super().readout(column, base)[:1]
