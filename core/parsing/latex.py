"""LaTeX's source turned into the text that it shows."""

import re

_ENVIRONMENT = r"\{[A-Za-z]{1,12}\*?\}"
_GREEK = "alpha|beta|gamma|pi|rho|sigma|tau|phi|varphi"

_END_OF_ROW = re.compile(r"\\\\(?:\[[\d.]{1,5}(?:pt|em|ex|mm)\])?|\\cr\b")
_BRACKET_SIZE = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)(?![A-Za-z])")
_BRACKET_AROUND_MATRIX = re.compile(r"(?<!\\)[(\[]\s*+(?=\\begin)|(?:(?<=array\})|(?<=matrix\}))\s*+[)\]]")
_ROUND_MATRIX = re.compile(r"\\begin\{pmatrix\}([^\\]*+)\\end\{pmatrix\}")

# In this order: each pattern, and what takes its place.
_COMMANDS = [
    (r"\\[()\[\]]", ""),  # Around mathematics.
    (r"\\[ ,;:!]|\\(?:q?quad|enspace|thinspace)(?![A-Za-z])|\\hspace\{[^{}]{1,20}\}", " "),  # "(1\ 3\,2)"
    (r"(?<=\w)~(?=\w)", " "),  # "(1~3~2)"
    (r"\\(?:text|math)[a-z]{0,4}\{([^{}]{0,40})\}", r"\1"),  # "\text{red}"
    (r"\\begin\{(?:array|tabular)\}\{(?:[lcr| ]|\*\{\d{1,6}\}\{[lcr|]{1,3}\})*+\}", ""),  # With its columns, "{ccc}".
    (r"\\(?:hline|toprule|midrule|bottomrule|displaystyle|centering)", ""),
    (r"\\(?:(?:long)?mapsto|to|(?:long)?rightarrow)(?![A-Za-z])", ">"),
    (r"\\[lcv]?dots", "..."),  # To be refused as shortened.
    (r"(?<=\)) *+\\(?:circ|cdot) *+(?=\()", ""),  # Cycles that share no box may come in any order.
    (r"\\in *+S_\{?\d{1,6}\}?", ""),  # "(1 2 3) \in S_3"
    (rf"\\({_GREEK})(?![A-Za-z])", r"\1"),  # The deal's name.
    (r"& *+(?=[=>])", ""),  # "\sigma(1) &= 2" lines up the signs.
    (r"\\([{}#])", r"\1"),
]


def without_latex(text: str) -> str:
    is_in_dollars = "$" in text and text.count("$") % 2 == 0  # A lone one is a shell's prompt.
    if "\\" not in text and not is_in_dollars:
        return text
    if is_in_dollars:
        text = text.replace("$", "")
    if "{tabular}" in text:  # A header's names may have spaces in them.
        text = text.replace("&", "|")
    text = _BRACKET_SIZE.sub("", text)
    text, rows_ended = _END_OF_ROW.subn("\n", text)
    if rows_ended:  # Brackets around several rows do not make a cycle.
        text = _BRACKET_AROUND_MATRIX.sub("", text)
    for pattern, replacement in _COMMANDS:
        text = re.sub(pattern, replacement, text)
    if not rows_ended and text.count(r"\begin{pmatrix}") > 1:  # Single rows side by side are cycles.
        text = _ROUND_MATRIX.sub(r"(\1)", text)
    return re.sub(rf"\\(?:begin|end){_ENVIRONMENT}", "", text)
