"""How kernels are compiled: free of the GIL, and cached where a cache can be written."""

import contextlib
import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])


@functools.cache
def _shared_sources() -> str:
    """numba notices a change to a kernel's own file, but not to the files that it calls into."""
    here = Path(__file__).parent
    sources = [here / "chance.py", here / "batch.py", *sorted(here.glob("**/*kernels.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


class _ForgivingCache(FunctionCache):
    """A damaged cache or a full disk costs a compile, not the run."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return super()._index_key(sig, codegen), _shared_sources()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)


def kernel(function: F) -> F:
    """Compile a function that Python calls."""
    compiled = njit(nogil=True, error_model="numpy")(function)
    with contextlib.suppress(RuntimeError, OSError):  # No folder can be written.
        compiled._cache = _ForgivingCache(function)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only kernels call. It cannot allocate, so it counts no references."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, njit(error_model="numpy", **options)(function))
