"""Someone who is taking a lesson in the real window."""

from gui.models.worker import Worker
from tests.support.user import pause, wait_until


class Reader:
    def __init__(self, user):
        self.user = user
        self.settle()

    @property
    def page(self):
        return self.user.window.lessons.page

    @property
    def player(self):
        return self.page.player

    @property
    def state(self):
        return self.player.state

    @property
    def pane(self):
        return self.page.stage.pane

    @property
    def words(self):
        return self.page.side.words

    @property
    def cards(self):
        return [card for card in self.words.cards if card.isVisible()]

    @property
    def answers(self):
        return [answer for card in self.cards for answer in card.answers if answer.isVisible()]

    def settle(self):
        """Until the step has no work in hand. Runs and playbacks are hurried, which changes none of their results."""
        if not self.state.run.full_speed:
            self.state.run.set_full_speed(True)
        self.state.playback.set_speed(2000)
        pause(1)
        wait_until(self._is_still)
        pause(1)

    def _is_still(self):
        is_busy = any(worker.busy for worker in self.page.findChildren(Worker))
        return (self.page.stage.isHidden() or self.pane.ready) and not is_busy and not self.state.playback.playing

    def press(self, *keys):
        for key in keys:
            self.user.press(key)
            if self.page:
                self.settle()

    def go_to(self, title):
        self.player.go([step.title for step in self.player.lesson.steps].index(title))
        self.settle()
