"""Staying sound across `fork`, as under `multiprocessing` or `gunicorn --preload`.

A child has only the thread that forked. It must not inherit a lock that another thread held, nor a SQLite
connection: SQLite would take the parent's file locks for the child's own, and lose the child's writes. So a
fork waits for threads to leave what cannot be inherited, and the child makes its locks anew.
"""

import os
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable

WAIT_SECONDS = 60
_IMPORT_SECONDS = 5
_Hooks = list["weakref.WeakMethod[Callable[[], None]]"]
_before: _Hooks = []
_after: _Hooks = []
_locks: "weakref.WeakSet[Lock]" = weakref.WeakSet()


class Lock:
    """A re-entrant lock that is free in a child, whoever held it in the parent."""

    def __init__(self) -> None:
        self.inner = threading.RLock()
        _locks.add(self)

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return self.inner.acquire(blocking, timeout)

    def release(self) -> None:
        self.inner.release()

    def __enter__(self) -> None:
        self.inner.acquire()

    def __exit__(self, *_: object) -> None:
        self.inner.release()


class _Gate:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.changed = threading.Condition(self.lock)
        self.inside: dict[int, int] = {}
        """How deep each thread is."""
        self.forker: int | None = None


_gate = _Gate()


class no_fork:
    """Any number of threads may be inside. A fork waits until none is. Every read of SQLite passes here."""

    __slots__ = ("_gate",)

    def __enter__(self) -> None:
        gate = self._gate = _gate
        me = threading.get_ident()
        with gate.lock:
            while gate.forker not in (None, me) and me not in gate.inside:
                gate.changed.wait()
            gate.inside[me] = gate.inside.get(me, 0) + 1

    def __exit__(self, *_: object) -> None:
        gate, me = self._gate, threading.get_ident()
        with gate.lock:
            if depth := gate.inside.pop(me) - 1:
                gate.inside[me] = depth
            elif gate.forker:
                gate.changed.notify_all()


def before_fork(method: Callable[[], None]) -> None:
    """Call this bound method before each fork, while no thread is inside `no_fork`."""
    _register(_before, method)


def in_child(method: Callable[[], None]) -> None:
    _register(_after, method)


def _register(hooks: _Hooks, method: Callable[[], None]) -> None:
    hooks.append(weakref.WeakMethod(method, hooks.remove))


def _call(hooks: _Hooks) -> None:
    for method in filter(None, [hook() for hook in list(hooks)]):
        method()


def _prepare() -> None:
    """Heavy modules are imported lazily, and one that another thread has half imported would stay so."""
    deadline = time.monotonic() + _IMPORT_SECONDS
    _close_gate()
    while _others_import() and time.monotonic() < deadline:
        _open_gate()  # An import that builds a model has to pass it.
        time.sleep(0.01)
        _close_gate()
    _call(_before)


def _close_gate() -> None:
    me = threading.get_ident()
    with _gate.changed:
        _gate.changed.wait_for(lambda: _gate.forker is None)
        _gate.forker = me
        _gate.changed.wait_for(lambda: _gate.inside.keys() <= {me}, WAIT_SECONDS)


def _others_import() -> bool:
    for thread, top in sys._current_frames().items():
        frames = traceback.walk_stack(top) if thread != threading.get_ident() else ()
        if any(frame.f_code.co_filename.startswith("<frozen importlib") for frame, _ in frames):
            return True
    return False


def _open_gate() -> None:
    with _gate.changed:
        _gate.forker = None
        _gate.changed.notify_all()


def _start_afresh() -> None:
    global _gate
    _gate = _Gate()
    for lock in _locks:
        lock.inner = threading.RLock()
    _call(_after)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_prepare, after_in_parent=_open_gate, after_in_child=_start_afresh)
