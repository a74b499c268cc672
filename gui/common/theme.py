"""The light and dark colours, from Okabe and Ito's colour-blind-safe set, and the widgets' style."""

import functools
import importlib.util
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from core.experiments import chart

USUAL_TEXT_SIZE = 13  # In pixels.


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    ink: str
    muted: str
    rule: str
    good: str
    bad: str
    series: tuple[str, ...]

    def colour(self, number: int) -> str:
        """Returns the colour of one of a chart's series."""
        named = {chart.NEUTRAL: self.ink, chart.GOOD: self.good, chart.BAD: self.bad}
        return named.get(number) or self.series[number % len(self.series)]

    def tint(self, colour: str, strength: float) -> str:
        """Returns a colour faded towards the paper, and still opaque."""
        channels = zip(QColor(colour).getRgbF(), QColor(self.paper).getRgbF(), strict=True)  # type: ignore[call-overload]
        faded = [paper + (full - paper) * strength for full, paper in channels]
        return QColor.fromRgbF(*faded).name()


LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f5f7",
    ink="#1c2733",
    muted="#56626f",
    rule="#cfd6dd",
    good="#0072b2",
    bad="#c45100",
    series=("#0072b2", "#b8568c", "#008a64", "#b87d00", "#6f55b5", "#c45100", "#3a9ad1", "#56626f"),
)
PRINT = replace(LIGHT, ink="#11161c", muted="#39434d")  # A printer would halftone paler small type.
DARK = Theme(
    paper="#171c22",
    panel="#20272f",
    ink="#e7ecf1",
    muted="#a3afbc",
    rule="#3c4753",
    good="#56b4e9",
    bad="#f5924a",
    series=("#56b4e9", "#e391bf", "#35c79e", "#e6b422", "#ae98f0", "#f5924a", "#b5e0fa", "#a3afbc"),
)


class Look(NamedTuple):
    """How things are to be drawn and worded."""

    theme: Theme = LIGHT
    base: int = 1  # The number of the first prisoner and box.
    hidden: bool = False  # Exact values and verdicts are concealed.
    text: int = USUAL_TEXT_SIZE  # The size of ordinary type, in pixels.
    team: bool = True  # The prisoners stand beside the boxes.


def ordinary_text_size() -> int:
    system_font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    return max(USUAL_TEXT_SIZE, QFontInfo(system_font).pixelSize())


_serif = ContextVar("serif", default=False)
is_serif = _serif.get


@contextmanager
def using_face(face: str) -> Iterator[None]:
    """Measures and draws all text in the "sans" or the "serif" face."""
    before = _serif.set(face == "serif")
    try:
        yield
    finally:
        _serif.reset(before)


@functools.cache
def _serif_family() -> str:
    """Loads the font that ziamath sets formulas in, so that words match them on every machine."""
    ziamath = importlib.util.find_spec("ziamath")
    assert ziamath and ziamath.origin
    path = Path(ziamath.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(path)))[0]


def font(size: float, bold: bool = False) -> QFont:
    chosen = QFont(QApplication.font())
    # The real family, or an SVG would say only "Sans Serif". Unhinted, text is as wide at every resolution.
    chosen.setFamilies([_serif_family() if is_serif() else QFontInfo(chosen).family()])
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    chosen.setPixelSize(max(1, round(size)))
    chosen.setBold(bold)
    chosen.setFeature(QFont.Tag("liga"), 0)  # Or a search of a PDF would miss every word with "fi" in it.
    return chosen


def apply(app: QApplication, look: Look) -> None:
    """Styles the application with Fusion and our own palette, as bare X11 has no dark scheme to ask for."""
    sheet = _style_sheet(look)
    if app.styleSheet() == sheet:
        return
    app.setStyleSheet("")  # To replace one sheet with another, Qt styles each widget once for each of its ancestors.
    if app.style().name() != "fusion":
        app.setStyle("Fusion")
    app.setPalette(_palette(look.theme))
    app.setFont(font(look.text))
    app.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.paper))
    for colour, roles in (
        (theme.paper, (role.Window, role.HighlightedText, role.ToolTipBase)),
        # Fusion outlines fields in a darker shade, which cannot be seen in the dark.
        (theme.tint(theme.rule, 0.75) if theme is DARK else theme.paper, (role.Base,)),
        (theme.panel, (role.AlternateBase, role.Button)),
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.good, (role.Highlight, role.Accent, role.Link)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.tint(theme.muted, 0.65)))
    return palette


def _style_sheet(look: Look) -> str:
    t, size = look.theme, look.text
    faint = t.tint(t.muted, 0.65)
    wash = t.tint(t.good, 0.14)
    unticked = f"QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; border: 1px solid {faint}; }}"
    # In the dark, Fusion's handle is darker than its track, and so passes for the track.
    scroll_bars = f"""
        QScrollBar {{ background: {t.panel}; border: none; }}
        QScrollBar::handle {{ background: {faint}; border-radius: 4px; margin: 3px; min-width: 8px; min-height: 24px; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
    return f"""
        {unticked + scroll_bars if t is DARK else ""}
        QWidget {{ font-size: {size}px; }}
        QWidget[role=panel] {{ background: {t.panel}; }}
        QLabel[role=heading] {{ font-size: {size + 1}px; font-weight: bold; }}
        QLabel[role=title] {{ font-size: {round(size * 1.6)}px; font-weight: bold; }}
        QLabel[role=eyebrow] {{ color: {t.muted}; font-size: {size - 1}px; font-weight: bold; }}
        QLabel[role=numeral] {{ color: {t.good}; font-weight: bold; }}
        QLabel[role=verdict] {{ font-size: {round(size * 1.2)}px; }}
        QLabel[role=muted] {{ color: {t.muted}; }}
        QLabel[role=small] {{ color: {t.muted}; font-size: {size - 2}px; }}
        QLabel[role=problem] {{ color: {t.bad}; }}
        QFrame[role=notice] {{ background: {wash}; border: 1px solid {t.tint(t.good, 0.4)}; border-radius: 6px; }}
        QFrame[role=alarm] {{ background: {t.tint(t.bad, 0.14)}; border: 1px solid {t.bad}; border-radius: 6px; }}
        QFrame[role=card] {{ background: {t.paper}; border: 1px solid {t.rule}; border-radius: 8px; }}
        QFrame[role=card] QPushButton {{ padding: {round(size * 0.65)}px 10px; }}
        QFrame#banner {{ border: none; border-radius: 0; }}
        QPushButton {{ background: {t.paper}; border: 1px solid {t.rule}; border-radius: 5px; padding: 5px 10px; }}
        QPushButton:hover, QPushButton:checked {{ background: {wash}; }}
        QPushButton:checked {{ border-color: {t.tint(t.good, 0.6)}; color: {t.good}; }}
        QPushButton:pressed {{ background: {t.tint(t.good, 0.28)}; }}
        QPushButton:disabled {{ color: {faint}; }}
        QPushButton[role=quiet], QPushButton[role=link] {{ background: none; border-color: transparent;
            padding: 3px 6px; }}
        QPushButton[role=link]:enabled {{ color: {t.good}; }}
        QPushButton[role=link]:hover, QPushButton[role=quiet]:hover, QPushButton[role=quiet]:checked {{
            background: {wash}; }}
        QPushButton[role=primary] {{ background: {t.good}; border-color: {t.good}; color: {t.paper};
            font-weight: bold; }}
        QPushButton[role=primary]:hover {{ background: {t.tint(t.good, 0.85)}; }}
        QPushButton[role=primary]:disabled {{ background: {t.rule}; border-color: {t.rule}; }}
        QCheckBox {{ padding: 2px 3px; }}
        QPushButton::menu-indicator {{ width: 0; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {t.rule}; }}
        QTabBar::tab {{ background: {t.paper}; padding: 5px 14px 7px; border: 2px solid transparent;
            border-bottom-width: 3px; }}
        QTabBar::tab:selected {{ border-bottom-color: {t.good}; color: {t.good}; }}
        QTabBar::tab:hover {{ background: {wash}; }}
        QTabBar::tab:selected:focus {{ border-color: {t.ink}; }}
        QProgressBar {{ background: {t.rule}; border: none; border-radius: 2px; max-height: 4px; }}
        QProgressBar::chunk {{ background: {t.good}; border-radius: 2px; }}
        QSplitter::handle {{ background: {t.paper}; }}
        QPlainTextEdit, QTextBrowser {{ background: {t.paper}; }}
        QMenu {{ border: 1px solid {t.rule}; }}
        QToolTip {{ background: {t.panel}; color: {t.ink}; border: 1px solid {t.rule}; padding: 4px; }}
    """
