"""Whether a clean Windows 10 would find every DLL that the bundle's import tables name."""

from tests.packages.qt_parts import libraries_of

PART_OF_WINDOWS = """
    advapi32 authz bcrypt cabinet comctl32 comdlg32 crypt32 d3d9 d3d11 d3d12 dwmapi dwrite dxgi gdi32 icuuc imm32
    iphlpapi kernel32 mpr mscms msi msvcrt netapi32 ntdll ole32 oleaut32 pdh powrprof propsys psapi rpcrt4 setupapi
    shell32 shlwapi uiautomationcore user32 userenv uxtheme version winmm ws2_32 wtsapi32
"""
SYSTEM = {f"{name}.dll" for name in PART_OF_WINDOWS.split()}
API_SET = "api-ms-win-"  # Windows resolves these names itself.


def missing(python):
    """Yields a sentence for each DLL that would not be found."""
    for binary in sorted(python.rglob("*")):
        if binary.suffix in (".exe", ".dll", ".pyd"):
            found = SYSTEM | {path.name.lower() for folder in _searched(binary, python) for path in folder.glob("*")}
            for name in map(str.lower, libraries_of(binary)):
                if name not in found and not name.startswith(API_SET):
                    yield f"{binary.relative_to(python)} needs {name}, which is not in the bundle or in Windows."


def _searched(binary, python):
    """Its own folder, the program's, and those that its package adds as it is imported. Python ignores PATH."""
    folders = [binary.parent, python]
    site = python / "Lib" / "site-packages"
    if binary.is_relative_to(site):
        package = binary.relative_to(site).parts[0]
        folders.append(site / f"{package}.libs")
        if package == "PySide6":
            folders += [site / "PySide6", site / "shiboken6"]
    return folders
