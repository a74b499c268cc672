"""Errors whose message is written for the user."""


class Refusal(Exception):
    """Bad input, or a request past a limit. The message names the cause."""

    def __init__(self, message: str, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting


class IllegalMove(Exception):
    """A strategy named a box or colour that does not exist, or tried to change a box."""


class StrategyFault(Refusal):
    """A strategy file failed, at this line and in this trial where there is one."""

    def __init__(self, message: str, path: str, line: int | None = None, trial: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.line = line
        self.trial = trial
