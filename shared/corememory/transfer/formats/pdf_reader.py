"""pypdf within a budget. It limits each stream, but pages can share one, and a file can hold many."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

from pypdf import PdfReader
from pypdf.generic import EncodedStreamObject, StreamObject

from corememory.transfer.formats.items import Unreadable
from corememory.transfer.formats.limits import MAX_WHOLE, MB

MAX_GROWTH = 500
"""How many times its own size a PDF may have read of its streams, counting each time that one is used."""
MAX_PAGE = 10 * MB
"""A page is parsed in one step. pypdf leaves out a figure that would take it beyond this."""


class MeteredReader(PdfReader):
    def __init__(self, data: bytes, tick: Callable[[], None]) -> None:
        self._tick, self._allowance = tick, MAX_GROWTH * len(data)
        self._left_for_page: int | None = None
        super().__init__(io.BytesIO(data))

    def texts(self) -> list[str]:
        texts, size = [], 0
        for page in list(self.pages):
            self._left_for_page = MAX_PAGE
            texts.append(page.extract_text().strip())
            self._check()  # pypdf passes over errors in fonts and forms.
            if (size := size + len(texts[-1])) > MAX_WHOLE:
                raise Unreadable(f"The PDF's text is larger than {MAX_WHOLE // MB} MB, the limit.")
        self._left_for_page = None
        return texts

    def get_object(self, indirect_reference: Any) -> Any:
        self._check()
        found = super().get_object(indirect_reference)
        if isinstance(found, StreamObject):
            vars(found)["get_data"] = partial(self._data_of, found)
        return found

    def _data_of(self, stream: StreamObject) -> bytes:
        data = type(stream).get_data(stream)
        if isinstance(stream, EncodedStreamObject):
            stream.decoded_self = None  # Or every page's stream would stay in memory, unpacked.
        self._allowance -= len(data)
        self._check()
        if self._left_for_page is not None:
            if len(data) > self._left_for_page:
                raise Unreadable(
                    f"The PDF has a page that unpacks to more than {MAX_PAGE // MB} MB, the limit."
                )
            self._left_for_page -= len(data)
        return data

    def _check(self) -> None:
        self._tick()
        if self._allowance < 0:
            raise Unreadable(f"The PDF unpacks to more than {MAX_GROWTH} times its size, the limit.")
