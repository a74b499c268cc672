"""The widget that shows the scene, with zoom, drag, clicks, keys and movement between views."""

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from core.experiments.shown import LAST
from core.model.sight import ALL
from gui.common.actions import is_shifted
from gui.common.canvas import Canvas
from gui.common.widgets import ARROWS
from gui.models.commands import Commands
from gui.models.tab_state import TabState
from gui.panels.attempt_bar import answer_by_key
from gui.scenes.scene import Moment, Motion, Scene, Target

CLOSEST_PITCH = 170  # Pixels. Zooming stops here.
ZOOM_STEP = 1.5
EASING = QEasingCurve(QEasingCurve.Type.InOutCubic)
DISTINCT_PITCH = 10  # Places closer than this cannot be picked up, so that a drag still pans.
FOUND_PITCH = 56  # Close enough to read any number.
# In milliseconds.
MOVE = 900
DRAW = 900  # From the plain view, arrows are drawn before anything moves.
PAUSE = 450
UNTANGLE = 1500
BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason)
RETURNS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason)
ALL_SEE_ALL = (
    "Everyone sees everyone. Do that again to take away the line between those two. "
    "To draw your own lines, choose More choices > Each sees."
)
DRAG_A_LINE = "Arrows show who sees whom: drag between two prisoners to add or remove one, with Shift for one way."


class SceneView(QWidget):
    zoomed = Signal()

    def __init__(self, state: TabState, commands: Commands, may_draw: bool = False) -> None:
        """Makes the view. With `may_draw`, the user can change who sees whom in it."""
        super().__init__()
        self._may_draw = may_draw
        self._means_to_draw = False  # Where all see all, a first drag may be an accident.
        self._pointer = QPointF()
        self._one_way = False
        self.state = state
        self.playback, self.preferences = state.playback, state.preferences
        self._edits = state.puzzle.edits
        self.zoom = 1.0  # Over the size that fits.
        self._focus = np.array([0.5, 0.5])  # The point of the scene that is in the middle, as shares of it.
        self._pressed: tuple[QPointF, Target | None] | None = None
        self._dragging = False
        self._ringed = False  # Only a focus that came by keyboard shows, so that a projected picture has no frame.
        self._shown: tuple[Scene | None, Moment] = (None, Moment())
        self._motion: Motion | None = None
        self._moving = self._animation(MOVE, QEasingCurve.Type.Linear)
        self._lifting = self._animation(160, QEasingCurve.Type.OutQuad)
        self._resizing = QTimer(self, singleShot=True, interval=60)
        self._resizing.timeout.connect(self._lay_out)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 180)
        self.setAccessibleName(f"Picture of the trial: {state.puzzle.title}")
        commands.zoom_in.triggered.connect(lambda: self.zoom_by(ZOOM_STEP))
        commands.zoom_out.triggered.connect(lambda: self.zoom_by(1 / ZOOM_STEP))
        commands.fit.triggered.connect(lambda: self.fit())
        self.playback.changed.connect(self._follow)
        self.preferences.changed.connect(self._follow)

    def _animation(self, milliseconds: int, easing: QEasingCurve.Type) -> QVariantAnimation:
        animation = QVariantAnimation(self, duration=milliseconds, easingCurve=QEasingCurve(easing))
        animation.setStartValue(0.0)
        animation.setEndValue(1.0)
        animation.valueChanged.connect(lambda _: self.update())
        return animation

    @property
    def moving(self) -> bool:
        return self._moving.state() == QVariantAnimation.State.Running

    @property
    def laid_out(self) -> bool:
        return not self._resizing.isActive()

    @property
    def _scene(self) -> Scene | None:
        """The scene as it stands at the moment shown."""
        scene = self.playback.scene
        return scene.at(self.playback.shown) if scene else None

    def _follow(self) -> None:
        old, before = self._shown
        scene, moment = self._scene, self.playback.shown
        self._shown = scene, moment
        if old and scene:
            same_trial = (old.trial.number, old.trial.game) == (scene.trial.number, scene.trial.game)
            other_view = before.view != moment.view
            swapped = self._edits.swap is not None and old.trial.deal != scene.trial.deal
            swapped |= old.trial is scene.trial and old is not scene and before.step != moment.step  # By the spy.
            if same_trial and (other_view or swapped) and not moment.users_turn:
                self._move(Motion(old.places(before.view), old.pitch(before.view), before.view, 0), scene, moment.view)
            elif scene is not old or moment.users_turn:
                self._moving.stop()
            if other_view or not same_trial:
                self._reframe(moment.pointed if same_trial and self.zoom > 4 else None)
            if (before.step, before.attempt) != (moment.step, moment.attempt) and self.playback.speed <= 1:
                self._lifting.stop()
                self._lifting.start()
        else:  # The next scene may be of another size.
            self._moving.stop()
        self.update()

    def _move(self, motion: Motion, scene: Scene, view: int) -> None:
        just_started = self.moving and self._moving.currentTime() == 0
        if self._motion and just_started and motion.view != view:
            motion = self._motion  # The view in between was never drawn, and must not flash by.
        self._motion = motion
        self._moving.stop()
        moved = motion.view != view or not np.array_equal(motion.places, scene.places(view))
        is_unveiling = scene.unveiling and motion.view == scene.plain_view != view
        self._moving.setDuration(DRAW + PAUSE + UNTANGLE if is_unveiling else MOVE)
        if moved and self.isVisible():
            self._moving.start()

    def _so_far(self, motion: Motion) -> Motion:
        eased = EASING.valueForProgress  # It keeps to the range from 0 to 1.
        time = self._moving.currentTime()
        if self._moving.duration() == MOVE:
            return motion._replace(done=eased(time / MOVE))
        return motion._replace(drawn=eased(time / DRAW), done=eased((time - DRAW - PAUSE) / UNTANGLE))

    def _reframe(self, stay_close_to: int | None) -> None:
        self.fit()
        if stay_close_to is not None:
            self._moving.stop()
            self.point_at(stay_close_to, closer=True)

    # The camera.

    def _camera(self, scene: Scene) -> tuple[float, QPointF]:
        """The scene's scale and origin. Until it is laid out again for a new size, it is scaled to fit."""
        scale = self.zoom * min(self.width() / scene.width, self.height() / scene.height)
        x, y = self._focus * (scene.width, scene.height) * scale
        return scale, QPointF(self.width() / 2 - x, self.height() / 2 - y)

    def spot(self, number: int) -> QPointF:
        """Where a box or prisoner is in this widget."""
        scene = self._scene
        assert scene
        scale, origin = self._camera(scene)
        return origin + QPointF(*scene.places(self.playback.shown.view)[number]) * scale

    def fit(self) -> None:
        self.zoom, self._focus = 1.0, np.array([0.5, 0.5])
        self.zoomed.emit()
        self.update()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        if scene := self._scene:
            closest = max(2, CLOSEST_PITCH / scene.pitch(self.playback.shown.view))
            zoom = float(min(max(1, self.zoom * factor), closest))
            offset = QPointF() if around is None else around - QRectF(self.rect()).center()
            factor, self.zoom = zoom / self.zoom, zoom
            self.pan(offset * (1 - factor))
            self.zoomed.emit()

    def pan(self, by: QPointF) -> None:
        if scene := self._scene:
            moved = np.array([by.x() / scene.width, by.y() / scene.height]) / self._camera(scene)[0]
            # Close up, anything can be brought to the middle. At the size that fits, it all stays in view.
            margin = 0.5 / self.zoom**2
            self._focus = np.clip(self._focus - moved, margin, 1 - margin)
            self.update()

    def point_at(self, number: int, closer: bool = False) -> None:
        """Mark a box or prisoner, and bring it into view."""
        if scene := self._scene:
            pitch = scene.pitch(self.playback.shown.view) * self.zoom
            closer = closer and pitch < 22
            if closer:
                self.zoom_by(FOUND_PITCH / pitch)
            if closer or not QRectF(self.rect()).adjusted(10, 10, -10, -10).contains(self.spot(number)):
                self.pan(QRectF(self.rect()).center() - self.spot(number))
            self.playback.touched.emit()
            self.playback.show(self.playback.moment._replace(pointed=number))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, scene = self.playback.look, self.playback.scene
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(look.theme.paper))
            if scene:
                self._paint_scene(Canvas(painter, look, QRectF(self.rect()), *self._camera(scene)), scene)
            if self._ringed and self.hasFocus():
                canvas = Canvas(painter, look, QRectF(self.rect()))
                canvas.style(None, look.theme.ink, 2)
                painter.drawRoundedRect(canvas.window.adjusted(1, 1, -1, -1), 4, 4)

    def _paint_scene(self, canvas: Canvas, scene: Scene) -> None:
        moment = self.playback.shown
        if self._motion and self.moving:
            moment = moment._replace(motion=self._so_far(self._motion))
        if self._lifting.state() == QVariantAnimation.State.Running:
            moment = moment._replace(settled=self._lifting.currentValue())
        scene.paint(canvas, moment)
        if moment.held is not None and self.can_draw:
            self._paint_band(canvas, moment.held, moment.pointed)
        if self.playback.overdue:
            canvas.painter.setOpacity(0.8)
            canvas.painter.fillRect(self.rect(), QColor(canvas.theme.paper))
            canvas.painter.setOpacity(1)

    def _paint_band(self, canvas: Canvas, held: int, pointed: int | None) -> None:
        """Draws the line that is being made, to the pointer or to the prisoner whom the keys have reached."""
        to = self._pointer if self._dragging else self.spot(held if pointed is None else pointed)
        start, end = np.array(self.spot(held).toTuple()), np.array(to.toTuple())
        canvas.arrow(start, end, 1, canvas.theme.ink, 2.5)
        if not self._one_way:
            canvas.arrow(end, start, 1, canvas.theme.ink, 2.5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start(60 if self.playback.scene else 0)

    def _lay_out(self) -> None:
        self.playback.resize((self.width(), self.height()))

    # What clicks and keys do.

    def _activate(self, target: Target, back: bool = False) -> None:
        scene, moment = self.playback.scene, self.playback.moment
        if not scene or not self.playback.ready:
            return
        if moment.users_turn:
            if not scene.choices():
                self.playback.move(target.number)
        elif moment.held is not None:
            self._drop(moment.held, target.number)
        elif target.on_value and self._edits.step:
            self.state.edit(self._edits.step, target.number, -1 if back else 1)
        elif self.playback.can_be_watched:
            prisoner = scene.prisoner_at(target.number)
            self.playback.play(False)
            already_followed = moment.turn is not None and moment.turn.prisoner == prisoner
            self.playback.go(None if already_followed else prisoner, LAST)

    def _drop(self, one: int, other: int | None) -> None:
        self.playback.show(self.playback.moment._replace(held=None))
        if other is None or other == one:
            return
        if self._edits.swap:
            self.state.edit(self._edits.swap, one, other)
        elif self.can_draw:
            if self._means_to_draw or self.state.experiment.rules.sees != ALL:
                self.state.deals.toggle_line(one, other, not self._one_way, self.playback.look.base)
            else:
                self.state.document.told.emit(ALL_SEE_ALL)
            self._means_to_draw = True

    def _pick_up(self, number: int) -> None:
        self.playback.touched.emit()
        self.playback.show(self.playback.moment._replace(held=number))

    def _target(self, position: QPointF) -> Target | None:
        if not (scene := self._scene):
            return None
        scale, origin = self._camera(scene)
        point = (position - origin) / scale
        moment = self.playback.shown
        target = scene.target_at(point.x(), point.y(), moment.view, scale)
        needs_a_place = moment.users_turn or moment.held is not None
        return None if target and target.by_proxy and needs_a_place else target

    def _can_swap(self) -> bool:
        return self._edits.swap is not None and self.playback.ready and not self.playback.moment.users_turn

    @property
    def can_draw(self) -> bool:
        """Whether the user can draw a line of sight just now."""
        scene, moment = self.playback.scene, self.playback.shown
        is_free = self._may_draw and self.playback.ready and not moment.users_turn
        return is_free and scene is not None and scene.shows_sight(moment.view)

    @property
    def hint(self) -> str:
        """How to draw, for a picture that has lines of sight and follows nobody."""
        moment = self.playback.moment
        is_apt = self.can_draw and self.state.experiment.rules.sees != ALL and not (moment.turn or moment.attempt)
        return DRAG_A_LINE if is_apt else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:  # Its menu takes the release, so a drag would never end.
            return
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = event.position(), self._target(event.position()) if left else None
        self._ringed = False
        self.update()
        self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        playback, position = self.playback, event.position()
        if self._pressed:
            start, pressed = self._pressed
            if not self._dragging and (position - start).manhattanLength() >= QApplication.startDragDistance():
                self._dragging = True
                scene = self._scene
                distinct = scene is not None and scene.pitch(playback.shown.view) * self.zoom >= DISTINCT_PITCH
                can_hold = self._can_swap() or (self.can_draw and self.zoom == 1)  # Close up, a drag pans.
                if pressed and not pressed.by_proxy and distinct and can_hold:
                    self._pick_up(pressed.number)
            if self._dragging and playback.moment.held is None:
                self.pan(position - start)
                self._pressed = position, None
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                return
            self._pointer, self._one_way = position, is_shifted(event)
            self.update()
        target = self._target(position)
        hand = Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor
        self.setCursor(Qt.CursorShape.ClosedHandCursor if self._dragging else hand)
        playback.show(playback.moment._replace(pointed=target.number if target else None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged = self._pressed, self._dragging
        self._pressed, self._dragging = None, False
        self.unsetCursor()
        moment, target = self.playback.moment, self._target(event.position())
        if dragged and moment.held is not None:
            self._one_way = is_shifted(event)
            self._drop(moment.held, target.number if target else None)
        elif pressed and not dragged and event.button() == Qt.MouseButton.LeftButton:
            if pressed[1] and target:
                self._activate(target, is_shifted(event))
            elif (moment.turn or moment.in_prelude or moment.held is not None) and not self.playback.playing:
                self.playback.go(None)

    def leaveEvent(self, event: QEvent) -> None:
        self.playback.show(self.playback.moment._replace(pointed=None))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.3 ** (event.angleDelta().y() / 120), event.position())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() not in RETURNS:
            self._ringed = event.reason() in BY_KEYBOARD
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if answer_by_key(self.playback, event):
            return
        scene, moment = self._scene, self.playback.shown
        key, pointed = Qt.Key(event.key()), moment.pointed
        if scene is None or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        elif key in ARROWS:
            self.point_at(0 if pointed is None else scene.neighbour(pointed, *ARROWS[key], moment.view))
        elif pointed is None:
            event.ignore()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(Target(pointed))
        elif key == Qt.Key.Key_S and (self._can_swap() or self.can_draw):
            self._one_way = is_shifted(event)
            if moment.held is None:
                self._pick_up(pointed)
            else:
                self._drop(moment.held, pointed)
        elif key == Qt.Key.Key_C and self._edits.step:
            self._activate(Target(pointed, on_value=True), is_shifted(event))
        else:
            event.ignore()
