"""The text of a PDF. Most are someone else's, so it is no evidence about the owner unless they say so."""

import logging
from collections.abc import Iterator
from contextlib import suppress

from corememory.transfer.formats.dates import as_time
from corememory.transfer.formats.items import Item, Notice, Unreadable, cut_off
from corememory.transfer.formats.markdown import document
from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.sources import File


def read(file: File, options: ImportOptions) -> Iterator[Item]:
    from pypdf.errors import LimitReachedError

    from corememory.transfer.formats.pdf_reader import MeteredReader

    # Its warnings can quote the document.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    data = file.whole()
    if b"%PDF-" not in data[:1024]:
        raise Unreadable("It is named as a PDF, but is not one.")
    if b"%%EOF" not in data[-2048:]:
        raise cut_off("the PDF has no end mark")
    try:
        reader = MeteredReader(data, file.tick)
        locked = reader.is_encrypted and not reader.decrypt("")
        pages = [] if locked else reader.texts()
        about = None if locked else reader.metadata
        title = str(about.title or "").strip() if about else ""
    except Unreadable:
        raise
    except LimitReachedError:
        raise Unreadable("The PDF has a page or a part that is too large to read.") from None
    except Exception:  # pypdf raises errors of many kinds on a damaged file.
        raise Unreadable("The PDF is damaged, and its text cannot be read.") from None
    if locked:
        raise Unreadable("The PDF has a password. Save a copy without one.")
    if not any(pages):
        raise Unreadable("The PDF holds no text. If it is a scan, run OCR on it first.")
    created = None
    with suppress(ValueError):
        created = about.creation_date if about else None
    if options.role is None:
        yield Notice("PDFs count as others' words. For one that you wrote, such as a CV, add --role user.")
    fields = {
        "content": "\n\n".join(filter(None, pages)),
        "title": title or file.path.stem,
        "type": "pdf",
        "created_at": created and as_time(created, options),
        "context": {"role": options.role or "other"},
    }
    yield document(file, fields)
