"""What Qt's SVG needs before other programs, on other machines, draw it as Qt does."""

import re

# Qt forgets to scale the dashes of a pen that is under half a unit wide, as in an enlarged shape.
_THIN_DASHES = re.compile(
    rb'stroke-dasharray="(?P<lengths>[\d.,]+)"'
    rb'(?P<rest>[^<>]*? stroke-width="(?P<width>0\.[0-4]\d*)")'
)
_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # XML cannot hold these, even escaped.

# Qt names only this machine's font. A viewer that lacks it, as all lack a Mac's own, would choose one with serifs.
_FAMILY = re.compile(rb'font-family="(?P<name>[^"]*)"')
_FALLBACKS = b"'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"


def mended(svg: bytes) -> bytes:
    svg = _THIN_DASHES.sub(_scaled_dashes, svg)
    svg = _FAMILY.sub(_with_fallbacks, svg)
    return _CONTROLS.sub(b" ", svg)


def _scaled_dashes(found: re.Match[bytes]) -> bytes:
    width = float(found["width"])
    lengths = [b"%g" % (float(length) * width) for length in found["lengths"].split(b",")]
    return b'stroke-dasharray="%s"%s' % (b",".join(lengths), found["rest"])


def _with_fallbacks(found: re.Match[bytes]) -> bytes:
    """Unquoted, a name such as .AppleSystemUIFont would spoil the whole list."""
    name = found["name"].replace(b"'", rb"\'")
    return b"font-family=\"'%s', %s\"" % (name, _FALLBACKS)
