"""Pasted text made plain: no odd characters, no code around the numbers, and no thousands separators."""

import re
from itertools import islice
from typing import NamedTuple

from core.model.errors import Refusal
from core.parsing.encoding import MAX_BYTES, is_binary
from core.parsing.latex import without_latex
from core.parsing.spec import DealSpec

_TOKENS_PER_ENTRY = 10  # The wordiest form, a dict of numpy scalars, has fewer.
_TOKENS_IN_TITLES = 5000
_TOKEN = re.compile(r'[^\s,;"][\w.]{0,30}')

_FULL_WIDTH_OFFSET = 0xFEE0  # From an ASCII character to its East Asian twin.

# Not NFKC, which would turn 2² into 22.
_PLAIN_CHARACTERS = (
    {chr(code + _FULL_WIDTH_OFFSET): chr(code) for code in range(ord("!"), ord("~") + 1)}
    | dict.fromkeys(map(chr, range(0x2000, 0x200B)), " ")  # Typesetters' spaces.
    | dict.fromkeys("\xa0\u202f\u205f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u202a\u202b\u202c\xad", "")  # Invisible marks.
    | dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u201c\u201d\u201e\u2018\u2019", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("→↦⟶⟼⇒⟹➔➜➡\uf522", ">")
    | dict.fromkeys("、\u060c", ",")
    | {"'": '"', "`": '"', "。": "."}
)


class _Clutter(NamedTuple):
    """Something that a program prints around the numbers."""

    hint: str  # A text without this is not searched, which saves time.
    pattern: str
    replacement: str = ""


_CLUTTER = [
    _Clutter("\x1b", r"\x1b\[[\d;]{0,20}m"),  # A terminal's colours.
    _Clutter('"""', r'^""".*'),  # A Markdown fence, whose backticks are quotes by now.
    _Clutter('="', r'(?<![^\n,;\t])="', '"'),  # A spreadsheet keeps a number as text with ="3".
    _Clutter("Out", r"^Out ?\[\d+\][:=]"),  # IPython's and Mathematica's "Out[3]=".
    _Clutter(">", r"^(?:>>>|gap>|julia>) "),  # Prompts.
    _Clutter("#", r"^#[#>] +(?=\[\d)"),  # R Markdown's "## [1] 2 3 1".
    _Clutter("Column", r"^ *+Columns? \d+(?: (?:through|and) \d+)?:? *$"),  # MATLAB's "Columns 1 through 4".
    _Clutter("-element", r"^\d+-element .*"),  # Julia's "6-element Vector{Int64}:".
    _Clutter("dtype:", r"^(?:Name: .{0,80})?dtype: .*"),  # Below a pandas series.
    _Clutter(" rows x ", r"^\[\d+ rows x \d+ columns\]"),  # Below a pandas table.
    _Clutter("Levels:", r"^Levels:.*"),  # Below an R factor.
    _Clutter("[,1]", r"\[(?:,\d+|\d+,)\]"),  # Around an R matrix.
    _Clutter("dtype=", r'dtype=[\w."<>|]+'),  # In a numpy array.
    _Clutter("shape=", r"shape=\([\d, ]{0,30}\)"),  # Likewise.
    _Clutter("np.", r"np\.(?:u?int|float|str)\w{0,3}\(([^()]{1,40})\)", r"\1"),  # "np.int64(3)"
    _Clutter("INFO", r"^[\d :.,T-]{0,30}+(?:\[INFO\]|INFO:(?:[\w.]{1,30}:)?) *+"),  # A logger's time and level.
    _Clutter("Array", r"^Array(?=\s*+\(\s*+\[\d+\] =>)"),  # PHP's print_r.
    _Clutter("]=>", r"^array\(\d+\) (?=\{)"),  # PHP's var_dump, above its elements.
    _Clutter("]=>", r"=>\s*+int\((\d+)\)", r"=> \1"),  # And in each of them.
    _Clutter("<|", r"<\||\|>"),  # Mathematica's "<|1 -> 2, 2 -> 1|>".
]

_DEAL_IN_JSON = re.compile(r'"deal": ?(\[[^\[\]]*+\])')  # In what `show --json` prints.
_LIST_CALL = re.compile(r"\b(?:(?:np|numpy|torch)\.)?(?:array|tensor|c|list|tuple)\(")
# The "deal = " of "deal = [1, 2, 0]", and likewise with R's "<-", GAP's ":=" or a colon.
_ASSIGNMENT = re.compile(r'^ *+"?[^\W\d][\w. ]{0,40}+"? ?(?::=|<-|=|:) *+(?=[\[({]|Permutation|Cycles)', re.M)
_ONE_THOUSAND = re.compile(r'1(?<![\d.]1)(?P<separator>[,. "_])000(?!\d)')
_NINE_NINE_NINE = re.compile(r"999(?<!\d999)(?![.,]0\d)(?!\d)")  # Not "999.000", where the point is a decimal one.


def clean(text: str, spec: DealSpec) -> str:
    """Plain characters, on the lines they were typed on, without the code around them."""
    if len(text) > MAX_BYTES:
        raise Refusal("The deal is larger than the limit of 16 MB.")
    if is_binary(text):
        raise Refusal("The deal is binary data, not text.")
    if in_json := _DEAL_IN_JSON.search(text):
        text = in_json[1]
    text = _plain_characters(text)
    _check_token_count(text, spec)
    text = _drop_clutter(text)
    text = without_latex(text)
    text = _calls_to_lists(text)
    text = _ASSIGNMENT.sub("", text, count=1)
    return _drop_thousands_separators(text)


def _plain_characters(text: str) -> str:
    text = text.replace("\r\n", "\n")
    for odd, plain in _PLAIN_CHARACTERS.items():  # Far quicker than str.translate on a long text.
        if odd in text:
            text = text.replace(odd, plain)
    return text


def _check_token_count(text: str, spec: DealSpec) -> None:
    """This bounds all later work."""
    most = _TOKENS_PER_ENTRY * spec.max_size + _TOKENS_IN_TITLES
    surplus = islice(_TOKEN.finditer(text), most, None)
    if any(surplus):
        raise spec.over_limit()


def _drop_clutter(text: str) -> str:
    for clutter in _CLUTTER:
        if clutter.hint in text:
            text = re.sub(clutter.pattern, clutter.replacement, text, flags=re.M)
    return text


def _calls_to_lists(text: str) -> str:
    """R's c(2, 3, 1) becomes [2, 3, 1], which cannot be taken for a cycle."""
    if "(" not in text:
        return text
    text, calls = _LIST_CALL.subn("[", text)
    return "]".join(text.rsplit(")", calls))  # The last round brackets are taken to close the calls.


def _drop_thousands_separators(text: str) -> str:
    """A deal that has them holds both 999 and 1,000, which shows the one in use."""
    if "000" not in text:
        return text
    thousand = _ONE_THOUSAND.search(text)
    if not thousand or not _NINE_NINE_NINE.search(text):
        return text
    if '"1,000"' in text:  # In CSV, the commas outside quotes part the cells.
        return re.sub(r'"(\d{1,3}),(\d{3})"', r"\1\2", text)
    separator = re.escape(thousand["separator"])
    return re.sub(rf"(?<!\d)([1-9]\d{{0,2}}){separator}(\d{{3}})(?!\d)", r"\1\2", text)
