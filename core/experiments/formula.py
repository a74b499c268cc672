r"""Reads a formula typed in LaTeX, into MathML to draw and one line of plain text.

latex2mathml does the parsing, but takes anything: it drops what follows a %, and shows an unknown command as its name.
So each token is checked first, and words, numbers and signs go through it as numbered slots, such as \text{3}.
"""

import contextlib
import functools
import html
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from core.model.errors import Refusal
from core.model.settings import closest, quoted

LONGEST = 500  # Characters.
DEEPEST = 8  # Groups within groups.
DEEPEST_MATHML = 3 * DEEPEST + 2  # Elements within elements, since \sqrt\sqrt x nests with no group.

# Besides LaTeX's symbols and functions. Macros, colours and sizes are left out: they could hang or hide a formula.
_COMMANDS = (
    *("frac", "dfrac", "tfrac", "binom", "sqrt", "text", "left", "right", "limits", "bmod", "pmod", "mod"),
    *("bar", "hat", "tilde", "vec", "overline", "underline", "mathbb", "mathbf", "mathcal", "mathrm"),
    *("lim", "max", "min", "gcd", "Pr", "dots", "quad", "qquad", ",", ";", ":", "!", " ", "|"),
)
_TOKEN = re.compile(
    r"""\\text\s*\{(?P<words>(?:\\.|[^{}\\]|\{[^{}]*\})*)\}
    | (?P<name>\\(?:math(?:bb|bf|cal|rm)|operatorname)\{[a-zA-Z]+\})
    | (?P<opening>\{|\(|\\left\s*(?:[(\[\]<|.]|\\[{|]|\\l(?:floor|ceil|angle|vert)))
    | (?P<closing>\}|\)|\\right\s*(?:[)\[\]>|.]|\\[}|]|\\r(?:floor|ceil|angle|vert)))
    | \\(?P<escaped>[%&#$_{}])
    | \\(?P<command>[a-zA-Z]+|.?)
    | (?P<number>\d+(?:[.,]\d+)*)
    | (?P<plain>[a-zA-Z^_\[\]])
    | (?P<sign>\S)""",
    re.VERBOSE,
)
_FLAT_GROUP = re.compile(r"\{([^{}]*)\}")
_TWO_DIGITS = re.compile(r"(\\[dt]?frac|\\binom) *(\d)([1-9])(?![.,]?\d| +\d| *\{)")  # \frac12, but not \frac 12 25.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_DRAWN_AS = {"-": "−", "*": "×", "'": "\N{PRIME}"}
_WRITTEN_AS = str.maketrans({"∑": "Σ", "⋅": "·", "\N{PRIME}": "'"})
_SPACED = re.compile(r"[+=<>−×·÷±←-⇿∈∉∓∖∣∧-∪∼-⊙]|mod")  # noqa: RUF001 (Signs that stand between two terms.)
_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "mover": "^", "munderover": "_^"}
_PARTS = {"mfrac": 2, "mroot": 2, "msqrt": 1} | {tag: 1 + len(marks) for tag, marks in _SCRIPTS.items()}
_LACKS_A_PART = r"The formula lacks a part, as after ^ or \frac. Write such as \frac{1}{2} or 2^{10}."
# Maths has no space just inside its dollar signs, and no digit just after them. So "$5 or $10" is text.
_MATHS = re.compile(r"(?<!\\)\$(?![\s$])((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)")
# A lesson's prices may also be written 5$ or ${opens}.
_MATHS_IN_A_LESSON = re.compile(rf"(?<!\d){_MATHS.pattern}(?!\{{)")
_UNCLOSED = re.compile(r"(?<!\\)\$\S*\\[a-zA-Z]")

FindFact = Callable[[str], str | None]


class Formula(NamedTuple):
    mathml: str = ""
    text: str = ""  # On one line, for JSON and for a screen reader.


class _Slot(NamedTuple):
    tag: str  # MathML's.
    text: str


def parse_formula(latex: str, find_fact: FindFact) -> Formula:
    r"""Reads LaTeX, or refuses it. A group that names a fact, as in \frac{1}{opens + 1}, holds that figure."""
    if len(latex) > LONGEST:
        raise Refusal(f"The formula is longer than the limit of {LONGEST} characters.")
    latex = _UNPRINTABLE.sub(" ", latex).strip().strip("$")
    if not latex.strip():
        return Formula()
    try:
        return _parsed(latex, find_fact)
    except Refusal:
        with contextlib.suppress(Refusal):
            return _parsed(_loosened(latex), find_fact)
        raise


def split_maths(text: str, find_fact: FindFact = lambda _: None) -> list[str | Formula]:
    r"""Cuts text into its words and its $maths$, or refuses maths that cannot be read. \$ is a dollar sign."""
    pieces: list[str | Formula] = []
    for place, piece in enumerate(_MATHS.split(text)):
        if not place % 2 and (unclosed := _UNCLOSED.search(piece)):
            raise Refusal(f"The maths {quoted(piece[unclosed.start() :])} lacks a closing $, with no space before it.")
        try:
            pieces.append(parse_formula(piece, find_fact) if place % 2 else piece.replace(r"\$", "$"))
        except Refusal as refusal:
            raise Refusal(rf"In {quoted(f'${piece}$')}: {refusal} For a plain dollar sign, write \$.") from None
    return pieces


def with_figures(text: str, fill: Callable[[str], str], find_fact: FindFact) -> str:
    r"""Returns a lesson's text with its figures: by `fill` in its words, and as in a formula in its $maths$.

    Dollar signs that hold no readable maths are words. Each becomes \$, so that such texts can be joined safely.
    """
    finished, at = "", 0

    def words(typed: str) -> str:
        return re.sub(r"\\?\$", r"\\$", fill(typed))

    for found in _MATHS_IN_A_LESSON.finditer(text):
        with contextlib.suppress(Refusal):
            maths = f"${_filled(found[1], find_fact)}$"
            split_maths(maths)
            finished += words(text[at : found.start()]) + maths
            at = found.end()
    return finished + words(text[at:])


def check_maths(text: str, find_fact: FindFact) -> None:
    """Refuses what was meant as maths in a lesson's text, but would be shown as it was typed."""
    for place, piece in enumerate(_MATHS_IN_A_LESSON.split(text)):
        if place % 2 or not _MATHS.search(piece):
            split_maths(f"${piece}$" if place % 2 else piece, find_fact)


def pieces_of(text: str) -> list[str | Formula]:
    """Cuts a finished step's text into its words and its maths. Text that cannot be read so is all words."""
    try:
        return [piece for piece in split_maths(text) if piece]
    except Refusal:
        return [text]


def plain_text(text: str) -> str:
    """Returns a finished step's text with its maths spelt out, for JSON, a list or a screen reader."""
    return "".join(piece if isinstance(piece, str) else piece.text for piece in pieces_of(text))


def _filled(latex: str, find_fact: FindFact) -> str:
    """Returns LaTeX with a figure in each group that names one."""
    filled, at = "", 0
    while found := _TOKEN.search(latex, at):
        filled += latex[at : found.start()]
        token, at = found[0], found.end()
        if (group := _FLAT_GROUP.match(latex, found.start())) and (fact := find_fact(group[1])):
            token = f"{{{fact}}}" if re.fullmatch(r"[\d.,%]+", fact) else rf"{{\text{{{fact}}}}}"
            at = group.end()
        elif found["words"]:
            token = rf"\text{{{_with_facts(found['words'], find_fact)}}}"
        filled += token
    return filled


def _with_facts(words: str, find_fact: FindFact) -> str:
    return _FLAT_GROUP.sub(lambda inner: find_fact(inner[1]) or inner[0], words)


def _loosened(latex: str) -> str:
    r"""Mends what LaTeX refuses but lesson format 1 allows: a stray \left, \right or \text, and x^2^3."""
    latex = re.sub(r"\\(left|right|text(?!\s*\{))(?![a-zA-Z])", " ", latex)
    return re.sub(r"(?<!\\)(?=[_^])", "{}", latex)


def _parsed(latex: str, find_fact: FindFact) -> Formula:
    slots: list[_Slot] = []
    row = _converted(_checked(_TWO_DIGITS.sub(r"\1{\2}{\3}", latex), find_fact, slots))
    _finish(row, slots, depth=0)
    return Formula(tostring(row, encoding="unicode"), _line(row))


def _checked(latex: str, find_fact: FindFact, slots: list[_Slot]) -> str:
    """Returns LaTeX that latex2mathml reads as it was meant, and adds what it must not touch to `slots`."""

    def slot(tag: str, text: str) -> str:
        slots.append(_Slot(tag, text))
        return rf"\text{{{len(slots) - 1}}}"

    tokens: list[str] = []
    awaited: list[str] = []  # What closes each open group.
    at = 0
    while found := _TOKEN.search(latex, at):
        kind, at = found.lastgroup or "", found.end()
        token = found[kind]
        if (group := _FLAT_GROUP.match(latex, found.start())) and (fact := find_fact(group[1])):
            token, at = slot("mtext" if re.search("[a-z]", fact) else "mn", fact), group.end()
        elif kind == "words":
            words = _with_facts(token, find_fact)
            token = slot("mtext", re.sub(r"\\([%&#$_{} ])", r"\1", words))
        elif kind == "number":
            token = slot("mn", token)
        elif kind in ("sign", "escaped"):
            sign = _DRAWN_AS.get(token, token)
            token = r"\sum" if sign == "Σ" else slot("mi" if sign.isalpha() else "mo", sign)
        elif kind == "command":
            token = _known_command(token)
        elif kind in ("opening", "closing"):
            token = _bracket(token, kind == "opening", awaited)
        tokens.append(token)
    if awaited:
        raise Refusal(f"The formula lacks a closing {awaited[-1]}.")
    return " ".join(tokens)


def _bracket(token: str, opens: bool, awaited: list[str]) -> str:
    """Checks that a bracket pairs up, and returns it in the form that grows with what it holds."""
    if opens:
        awaited.append({"{": "}", "(": ")"}.get(token, r"\right"))
        if len(awaited) > DEEPEST:
            raise Refusal(f"The formula has too many brackets within brackets: the limit is {DEEPEST}.")
    elif not awaited or (awaited.pop() == "}") != (token == "}"):
        raise Refusal(f"The formula has a {token} that closes nothing.")
    return {"(": r"\left(", ")": r"\right)"}.get(token, token)


@functools.cache
def _command_names() -> list[str]:
    from latex2mathml import commands, symbols_parser

    symbols = symbols_parser.SYMBOLS.keys() - commands.CONVERSION_MAP.keys() - {commands.NOT}
    return [*_COMMANDS, *sorted(name[1:] for name in (*symbols, *commands.FUNCTIONS) if name[1:].isalpha())]


def _known_command(name: str) -> str:
    if name in ("text", "left", "right"):
        raise Refusal(rf"The formula lacks a part after \{name}. Write such as \text{{wins}} or \left[ 1 \right].")
    if name not in _command_names():
        meant = closest(name, _COMMANDS) or closest(name, _command_names(), cutoff=0.88)
        hint = f" Did you mean {quoted(meant)}?" if meant else ""
        raise Refusal(f"A formula has no command {quoted(name)}.{hint}")
    return f"\\{name}"


def _converted(latex: str) -> Element:
    from latex2mathml import converter  # Slow to import.

    try:
        return converter.convert_to_element(latex, display="block")[0]
    except Exception:  # Its errors share no base, and it runs off the end of a formula in several ways.
        raise Refusal(_LACKS_A_PART) from None


def _finish(element: Element, slots: list[_Slot], depth: int) -> None:
    """Fills the slots in latex2mathml's tree, and refuses one that has a part missing."""
    if depth > DEEPEST_MATHML:
        raise Refusal("The formula has too many parts within parts.")
    if element.tag == "mtext" and (element.text or "").isdigit():
        element.tag, element.text = slots[int(element.text or "")]
    elif element.text == "}":  # It was taken for the missing part.
        raise Refusal(_LACKS_A_PART)
    elif element.text:
        element.text = html.unescape(element.text)
    if element.text == "mod" and element.tag == "mo":
        element.attrib.update(lspace="0.25em", rspace="0.25em")
    elif element.tag in ("mi", "mo") and not element.attrib:  # Or \lfloor would grow as tall as the whole formula.
        element.set("stretchy", "false")
    for child in element:
        _finish(child, slots, depth + 1)
    _group_binomials(element)
    is_over_a_sign = element.tag == "mfrac" and any(_SPACED.fullmatch(part.text or "") for part in element)
    if len(element) != _PARTS.get(element.tag, len(element)) or is_over_a_sign:
        raise Refusal(_LACKS_A_PART)


def _group_binomials(parent: Element) -> None:
    """Makes each binomial one element. latex2mathml leaves its brackets loose, where they would pass for a power."""
    for place in reversed(range(len(parent))):
        if parent[place].get("linethickness") == "0":
            group = Element("mrow")
            group.extend(parent[place - 1 : place + 2])
            group[0].attrib = group[2].attrib = {"stretchy": "true"}
            parent[place - 1 : place + 2] = [group]


def _line(element: Element) -> str:
    """Returns an element as plain text, with single spaces and none just inside a bracket."""
    line = " ".join(_written(element).translate(_WRITTEN_AS).split())
    return re.sub(r"(?<=[(\[]) | (?=[)\],])", "", line)


def _written(element: Element) -> str:
    """Returns an element as plain text. Spaces keep a fraction, a power or a limit out of the terms beside it."""
    tag, text = element.tag, element.text or ""
    if tag == "mfrac":
        between = " choose " if element.get("linethickness") == "0" else "/"
        return f" {between.join(map(_term, element))} "
    if tag in ("msqrt", "mroot"):
        return f"√{_term(element[0])} " if tag == "msqrt" else f"{_term(element[0])}^(1/{_term(element[1])}) "
    if tag in ("mover", "munder") and element[1].tag == "mo":  # An accent.
        return _term(element[0]) + _line(element[1])
    if tag in _SCRIPTS:
        scripts = (mark + _term(script) for mark, script in zip(_SCRIPTS[tag], element[1:], strict=True))
        return f"{_written(element[0]).rstrip()}{''.join(scripts)} "
    if tag == "mspace":
        return " "
    if tag in ("mi", "mo") and _SPACED.fullmatch(text):
        return f" {text} "
    if tag in ("mi", "mo") and len(text) > 1:  # A function, such as ln.
        return f"{text} "
    return text + "".join(map(_written, element))


def _term(element: Element) -> str:
    """Returns an element as plain text, in brackets if it would not be read as one term."""
    line = _line(element)
    return f"({line})" if re.search(r"[ /]|\d[a-zA-Z]", line) else line
