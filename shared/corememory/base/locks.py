"""Locks by name, within one process. They only save repeated work; no result depends on them."""

from weakref import WeakValueDictionary

from corememory.base.forks import Lock

_locks: "WeakValueDictionary[tuple[str, ...], Lock]" = WeakValueDictionary()
_guard = Lock()


def lock_for(*name: str) -> Lock:
    with _guard:
        return _locks.get(name) or _locks.setdefault(name, Lock())
