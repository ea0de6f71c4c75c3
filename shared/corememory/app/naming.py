"""Names that follow from the app's definition and settings. The functions need them at import."""

import re

APP_FILE = "corememory.yaml"
WILDCARD = re.compile(r"\{\w+\}|\*")
_LONGEST_SERVICE = 49


def segments_of(collection: str) -> list[str]:
    """The steps to one of its documents. `users/{uid}/notes` may also be written with a final `/{id}`."""
    segments = collection.strip("/").split("/")
    return [*segments, "*"] if len(segments) % 2 else segments


def document_pattern(collection: str) -> str:
    """As a trigger takes it."""
    return "/".join(f"{{step{n}}}" if step == "*" else step for n, step in enumerate(segments_of(collection)))


def trigger_name(collection: str) -> str:
    """`corememory_mirror_users_notes`. The Terraform makes the same name."""
    words = re.findall(r"[a-z0-9]+", WILDCARD.sub("", collection).lower())
    return "_".join(["corememory", "mirror", *words])[:_LONGEST_SERVICE].rstrip("_")


def account_in(project: str, account: str) -> str:
    """A service account's whole address. With `corememory@`, one `.env` serves every project."""
    return f"{account}{project}.iam.gserviceaccount.com" if project and account.endswith("@") else account
