"""How the app makes a stuck child say which line it is on, and end.

No Python runs in the child for this, since one long operation, such as 9**9**9, holds the GIL throughout.
`handle` is that of the child's status.
"""

import ctypes
import faulthandler
import signal
import subprocess
import sys
from typing import IO

if sys.platform == "win32":
    from ctypes.wintypes import HANDLE

    _FOR_EVER = -1
    _ONLY_ONCE = 8  # WT_EXECUTEONLYONCE
    _kernel32 = ctypes.WinDLL("kernel32")
    _kernel32.CreateEventW.restype = HANDLE

    def _event(handle: str) -> HANDLE:
        """Windows has no signal to send, but each process that names an event gets the same one."""
        return HANDLE(_kernel32.CreateEventW(None, False, False, f"{handle}-line"))

    def await_request(handle: str, replies: IO[bytes]) -> None:
        """A thread of Windows' own will call C's `raise(SIGABRT)`, which `faulthandler` reports as it would a crash."""
        raise_signal = ctypes.CDLL("ucrtbase")["raise"]
        waiting = ctypes.byref(HANDLE())
        abort = ctypes.c_void_p(signal.SIGABRT)
        _kernel32.RegisterWaitForSingleObject(waiting, _event(handle), raise_signal, abort, _FOR_EVER, _ONLY_ONCE)

    def request(handle: str, child: subprocess.Popen[bytes]) -> None:
        event = _event(handle)
        _kernel32.SetEvent(event)
        _kernel32.CloseHandle(event)

else:

    def await_request(handle: str, replies: IO[bytes]) -> None:
        faulthandler.register(signal.SIGUSR1, replies, chain=True)  # Reports, then dies of the signal.

    def request(handle: str, child: subprocess.Popen[bytes]) -> None:
        child.send_signal(signal.SIGUSR1)
