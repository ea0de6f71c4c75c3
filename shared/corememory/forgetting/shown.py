"""The `preview` by which a deletion is held to what its dry run showed: a short hash of each thing shown."""

import base64
import binascii
from collections.abc import Collection

from corememory.base.errors import InvalidInput
from corememory.base.slices import slices
from corememory.base.text import stable_hash

_BYTES = 6


class Shown:
    def __init__(self, preview: str | None, keep: Collection[str]) -> None:
        self._keep = set(keep)
        self._shown = None if preview is None else _decode(preview)
        self._taken: set[bytes] = set()

    def takes(self, place: str, written: object) -> bool:
        """Whether this, as it now is, may go. Without a preview, all may that the owner does not keep."""
        digest = bytes.fromhex(stable_hash(place, written))[:_BYTES]
        if allowed := place not in self._keep and (self._shown is None or digest in self._shown):
            self._taken.add(digest)
        return allowed

    def preview(self) -> str:
        return "p" + base64.urlsafe_b64encode(b"".join(sorted(self._taken))).decode()


def _decode(preview: str) -> set[bytes]:
    try:
        data = base64.b64decode(preview[1:], altchars="-_", validate=True)
    except (binascii.Error, ValueError):
        data = b"?"
    if not preview.startswith("p") or len(data) % _BYTES:
        raise InvalidInput.at("preview", "is not the `preview` of a dry run")
    return set(slices(data, _BYTES))
