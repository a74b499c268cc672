"""The characters, numbers and code around a typed deal. Every pattern here takes time in proportion to the text."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from core.model.errors import Refusal
from core.model.numerals import plural
from core.model.settings import quoted
from core.parsing.encoding import MAX_BYTES, is_binary

HUGE = 10**15  # Stands for a number too large to be worth reading.

# Not NFKC, which would turn 2² into 22.
_PLAIN = (
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*map(chr, range(0x2000, 0x200B)), *"\xa0\u202f\u205f\u3000"], " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u202a\u202b\u202c\xad", "")
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u201c\u201d\u201e\u2018\u2019", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("→↦⟶⟼⇒⟹➔➜➡\uf522", ">")
    | dict.fromkeys("、\u060c", ",")
    | {"'": '"', "`": '"', "。": "."}
)
_MARK = re.compile(r'[^\s,;"][\w.]{0,30}')
_CELL = re.compile(r'[^\s,;"|&()\[\]{}]+')
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,4})?", re.I)

# What programs print around the numbers: a sign that it may be there, its pattern, and what to leave in its place.
_CODE = [
    (sign, re.compile(pattern, re.M), replacement)
    for sign, pattern, replacement in [
        ("\x1b", r"\x1b\[[\d;]{0,20}m", ""),  # A terminal's colours.
        ('"""', r'^""".*', ""),  # A Markdown fence.
        ('="', r'(?<![^\n,;\t])="', '"'),  # A spreadsheet's way to keep a number as text.
        ("Out", r"^Out ?\[\d+\][:=]", ""),
        (">", r"^(?:>>>|gap>|julia>) ", ""),
        ("#", r"^#[#>] +(?=\[\d)", ""),
        ("Column", r"^ *+Columns? \d+(?: (?:through|and) \d+)?:? *$", ""),
        ("-element", r"^\d+-element .*", ""),
        ("dtype:", r"^(?:Name: .{0,80})?dtype: .*", ""),
        (" rows x ", r"^\[\d+ rows x \d+ columns\]", ""),
        ("Levels:", r"^Levels:.*", ""),
        ("[,1]", r"\[(?:,\d+|\d+,)\]", ""),
        ("dtype=", r'dtype=[\w."<>|]+', ""),
        ("shape=", r"shape=\([\d, ]{0,30}\)", ""),
        ("np.", r"np\.(?:u?int|float|str)\w{0,3}\(([^()]{1,40})\)", r"\1"),
        ("\\", r"\\(?:begin|end)\{[a-z]{1,9}\}|\\left|\\right|\\hline", ""),
        ("\\\\", r"\\\\", "\n"),
        ("\\", r"\\(?:mapsto|to|rightarrow)\b", ">"),
        ("<|", r"<\||\|>", ""),
    ]
]
_CALL = re.compile(r"\b(?:(?:np|numpy|torch)\.)?(?:array|tensor|c|list|tuple)\(")
_ASSIGNED = re.compile(r'^ *+"?[^\W\d][\w. ]{0,40}+"? ?(?::=|<-|=|:) *+(?=[\[({]|Permutation|Cycles)', re.M)


class Kind(NamedTuple):
    """What one puzzle's deals are made of."""

    noun: str  # "box"
    place: str  # What holds a value: "box".
    value: str  # "slip"
    limit: int
    place_words: frozenset[str]  # As a header may name each.
    value_words: frozenset[str]
    is_value: Callable[[str], bool]
    repeats: bool  # Whether a value may come twice.

    def too_many(self, found: str = "The deal is too long") -> Refusal:
        return Refusal(f"{found}: the limit is {plural(self.limit, self.noun)}.")

    def check_size(self, size: int, prisoners: int | None) -> None:
        if size > self.limit:
            raise self.too_many(f"The deal has {plural(size, self.noun)}")
        if prisoners is not None and size != prisoners:
            raise Refusal(f"The deal has {plural(size, self.noun)}, but prisoners is {prisoners:,}.")


def tidy(text: str, kind: Kind) -> str:
    """Plain characters, on the lines they were typed on, without the code around them."""
    if len(text) > MAX_BYTES:
        raise Refusal("The deal is larger than the limit of 16 MB.")
    if is_binary(text):
        raise Refusal("The deal is binary data, not text.")
    if shown := re.search(r'"deal": ?(\[[^\[\]]*+\])', text):  # The JSON of a trial.
        text = shown[1]
    text = text.replace("\r\n", "\n")
    for odd, plain in _PLAIN.items():  # Far quicker than str.translate on a long text.
        if odd in text:
            text = text.replace(odd, plain)
    # Bounds all later work. The wordiest form, a dict of numpy scalars, has under ten marks an entry.
    if next(islice(_MARK.finditer(text), 10 * kind.limit + 5000, None), None):
        raise kind.too_many()
    for sign, pattern, replacement in _CODE:
        if sign in text:
            text = pattern.sub(replacement, text)
    if "(" in text:  # A call such as c(...) becomes a plain list, which cannot be taken for a cycle.
        text, calls = _CALL.subn("[", text)
        text = "]".join(text.rsplit(")", calls))
    return _ungroup(_ASSIGNED.sub("", text, count=1))


def _ungroup(text: str) -> str:
    """Drop thousands separators. A deal that has them holds both 999 and 1,000, which shows the one in use."""
    if "000" not in text or not (found := re.search(r'1(?<![\d.]1)([,. "_])000(?!\d)', text)):
        return text
    if not re.search(r"999(?<!\d999)(?![.,]0\d)(?!\d)", text):
        return text
    mark = re.escape(found[1])
    if '"1,000"' in text:
        return re.sub(r'"(\d{1,3}),(\d{3})"', r"\1\2", text)
    return re.sub(rf"(?<!\d)([1-9]\d{{0,2}}){mark}(\d{{3}})(?!\d)", r"\1\2", text)


def cells(text: str) -> list[str]:
    return _CELL.findall(text)


def whole(cell: str) -> int | None:
    """The whole number in 3, 3., 3.0e+00 or R's 3L."""
    if cell.isdecimal():
        return int(cell) if len(cell) < 60 else HUGE
    cell = cell.removesuffix("L")
    if len(cell) >= 60 or not _NUMBER.fullmatch(cell):
        return None
    number = float(cell)
    if abs(number) >= HUGE:
        return HUGE if number > 0 else -HUGE
    return int(number) if number.is_integer() else None


def where(index: int, lines: Sequence[int] = ()) -> str:
    return f"on line {lines[index]:,}" if lines else f"at position {index + 1:,}"


def numbers(values: Sequence[str], kind: Kind, lines: Sequence[int] = ()) -> list[int]:
    """Numbers of boxes, slips or prisoners. `lines` has the line of each, if they stand on several."""
    found = []
    for index, cell in enumerate(values):
        number = whole(cell)
        if number is None or number < 0:
            fault = "not a whole number" if number is None else "negative"
            raise Refusal(f"{quoted(cell)} {where(index, lines)} is {fault}.")
        if number > kind.limit:
            raise kind.too_many(f"{quoted(cell)} {where(index, lines)} is too large")
        found.append(number)
    return found
