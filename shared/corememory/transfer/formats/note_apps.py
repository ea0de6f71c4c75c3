"""What the readers of note and diary apps share."""

from collections.abc import Generator

from corememory.transfer.formats.items import Notice
from corememory.transfer.importing.options import ImportOptions

TRASHED = "a note in the trash"
EMPTY = "an empty note"
ATTACHMENT = "a picture, recording or other attachment of a note"


def is_set(flag: object) -> bool:
    return str(flag).strip().lower() in ("true", "1", "yes")


def given_context(options: ImportOptions) -> dict[str, str] | None:
    return {"role": options.role} if options.role else None


def whose(options: ImportOptions, *, shared: bool) -> Generator[Notice, None, dict[str, str] | None]:
    """A note's `context`. Anyone who shares a note may have written it."""
    if shared and not options.role:
        yield Notice("Shared notes count as others' words. If you wrote them, add --role user.")
        return {"role": "other"}
    return given_context(options)
