"""Two libraries that Qt expects of Windows, and that Wine 8 lacks or aborts in."""

import re
import shutil
import tempfile
from pathlib import Path

from tests.platforms.installing import output_of

BINUTILS = "x86_64-w64-mingw32-"
LINK = [f"{BINUTILS}ld", "--shared", "--entry=0"]
COLOUR_FUNCTIONS = ["OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"]


def supply(python_folder, qt_folder, icu_folder):
    with tempfile.TemporaryDirectory() as scratch:
        if not (qt_folder / "icuuc.dll").exists():
            _forward_to_icu(python_folder, qt_folder, icu_folder / "Library" / "bin", Path(scratch))
        if not (python_folder / "mscms.dll").exists():
            _deny_colour_profiles(python_folder, Path(scratch))


def _forward_to_icu(python_folder, qt_folder, libraries, scratch):
    """Windows' own ICU has plain names. conda-forge's have the version at the end."""
    (numbered,) = libraries.glob("icuuc[0-9]*.dll")
    version = numbered.stem.removeprefix("icuuc")
    for folder in (python_folder, qt_folder):
        shutil.copy(numbered, folder)
        shutil.copy(libraries / f"icudt{version}.dll", folder)
    imports = output_of(f"{BINUTILS}objdump", "--private-headers", qt_folder / "Qt6Core.dll")
    names = re.findall(r"\b(?:ucnv|UCNV)_\w+", imports)
    forwards = [f"{name} = {numbered.stem}.{name}_{version}" for name in names]
    definition = scratch / "icuuc.def"
    definition.write_text("\n".join(["LIBRARY icuuc.dll", "EXPORTS", *forwards, ""]))
    output_of(*LINK, "-o", qt_folder / "icuuc.dll", definition)


def _deny_colour_profiles(python_folder, scratch):
    """Each function returns 0, for failure."""
    assembly = "".join(f".globl {name}\n{name}: xor %eax, %eax; ret\n" for name in COLOUR_FUNCTIONS)
    output_of(f"{BINUTILS}as", "-o", scratch / "mscms.o", input=assembly)
    output_of(*LINK, "--export-all-symbols", "-o", python_folder / "mscms.dll", scratch / "mscms.o")
