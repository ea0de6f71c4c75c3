"""Labels: tags with a description, by which they are suggested for new text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from operator import mul
from typing import Annotated

from pydantic import AfterValidator, Field

from corememory.access.caller import READ, SENSITIVE_WRITE, Call
from corememory.access.erased import commit_unless_erased
from corememory.base.errors import NotFound, TooLarge, Unavailable
from corememory.base.logs import log_failure
from corememory.base.shapes import Input, Row, Shape, check_text
from corememory.base.text import excerpt, stable_hash, tag_name
from corememory.index.tallies import tally_id
from corememory.language.terms import terms
from corememory.memories.filter_keys import tag_key
from corememory.memories.memory import Sensitivity, Tag
from corememory.ports.embedder import Embedder, Purpose
from corememory.ports.store import VECTOR, Doc, Query, StaleWrite, delete, patch, put
from corememory.search.indexing import PASSAGE
from corememory.storage.paging import read_page

MAX_LABELS = 200
"""Of each sensitivity."""
TAGS_LISTED = 100
SUGGESTED = 3
MAX_READ = 20_000
MARGIN = 0.08
NEUTRAL = "Something happened, and someone said a few things about it."
"""Embedders differ in how alike they find unrelated texts, so a label is measured against this one."""


class LabelName(Input):
    name: Tag


class LabelDraft(LabelName):
    description: Annotated[str, Field(max_length=500), AfterValidator(check_text)] = Field(
        "", description="What belongs under it. Suggestions go by this."
    )
    color: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    sensitivity: Sensitivity | None = Field(
        None, description="By default as it was, or `sensitive` if only sensitive memories carry the tag."
    )


class Label(Shape):
    name: str
    description: str = ""
    color: str | None = None
    sensitivity: Sensitivity
    saved: bool = Field(description="False for a tag that is only in use.")
    memories: int | None = Field(description="How many memories that the caller may read carry it.")


class StoredLabel(Row):
    """`labels/{id}`. A name has an id for each sensitivity, so saving cannot probe for a hidden label."""

    name: str
    description: str
    color: str | None
    sensitive: bool
    embedder: str = ""

    @property
    def text(self) -> str:
        return f"{self.name}: {self.description}" if self.description else self.name

    @property
    def sensitivity(self) -> Sensitivity:
        return "sensitive" if self.sensitive else "normal"

    def label(self, memories: int | None) -> Label:
        return Label(
            name=self.name,
            description=self.description,
            color=self.color,
            sensitivity=self.sensitivity,
            saved=True,
            memories=memories,
        )


def save_label(call: Call, draft: LabelDraft) -> Label:
    """Create or replace a label. If the embedder is down, it is embedded when next it is needed."""
    space, name = call.space, tag_name(draft.name)
    tiers = call.caller.tiers if call.caller.has(SENSITIVE_WRITE) else [False]
    existing = _existing(call, name, tiers)
    counts = _counts(call, [name])[name]
    if draft.sensitivity:
        sensitive = draft.sensitivity == "sensitive"
    else:
        sensitive = any(existing) if existing else True in tiers and list(counts) == [True]
    if sensitive:
        call.caller.require(SENSITIVE_WRITE)
    if sensitive not in existing and space.store.count(_query(call, [sensitive])) >= MAX_LABELS:
        raise TooLarge(f"There are {MAX_LABELS} labels already. Delete one first.")
    row = StoredLabel(name=name, description=draft.description, color=draft.color, sensitive=sensitive)
    data = row.stored()
    if (embedder := space.services.embedder) and (vectors := _embed(embedder, [row.text], "document")):
        data |= {"embedder": embedder.name, VECTOR: vectors[0]}
    stale = [delete(_path(call, name, tier)) for tier in existing if tier != sensitive]
    commit_unless_erased(space, put(_path(call, name, sensitive), data), *stale)
    return row.label(sum(counts.values()) if call.caller.has(READ) else None)


def delete_label(call: Call, args: LabelName) -> None:
    """Memories keep the tag."""
    name = tag_name(args.name)
    existing = _existing(call, name, call.caller.tiers if call.caller.has(SENSITIVE_WRITE) else [False])
    if not existing:
        raise NotFound(f"No label is named `{excerpt(name, 80)}`. list_labels shows those that are saved.")
    call.space.commit(*(delete(_path(call, name, tier)) for tier in existing))


def saved_labels(call: Call) -> list[LabelDraft]:
    """What `save_label` needs to restore them."""
    return [
        LabelDraft(name=row.name, description=row.description, color=row.color, sensitivity=row.sensitivity)
        for row in _stored(call)
    ]


def list_labels(call: Call, cursor: str | None) -> tuple[list[Label], str | None]:
    """A page of tags, the most used first, and the next cursor. The first page also has every saved label.

    A tag is listed where its larger tally lies, so it is on exactly one page.
    """
    saved = {row.name: row for row in _stored(call)}
    docs, next_cursor = read_page(call.space.store, _tallies(call, call.caller.tiers), TAGS_LISTED, cursor)
    here = {(tag_name(doc.data["name"]), doc.data["sensitive"]) for doc in docs}
    names = {name for name, _ in here}.difference(saved).union(() if cursor else saved)
    labels = []
    for name, counts in _counts(call, sorted(names)).items():
        total = sum(counts.values())
        if name in saved:
            labels.append(saved[name].label(total))
        elif (name, counts.get(True, 0) > counts.get(False, 0)) in here:
            sensitivity: Sensitivity = "normal" if False in counts else "sensitive"
            labels.append(Label(name=name, sensitivity=sensitivity, saved=False, memories=total))
    return sorted(labels, key=lambda label: (-(label.memories or 0), label.name)), next_cursor


def suggest_labels(call: Call, text: str, sensitive: bool = False) -> list[str]:
    """The labels and tags that a text names, then the labels that it is about.

    Sensitive ones are offered only for a text that is `sensitive`, since a tag is as visible as its memory.
    """
    if not call.caller.has(READ):
        return []
    tiers = call.caller.tiers if sensitive else [False]
    docs = call.space.store.query(replace(_query(call, tiers), fields=[*StoredLabel.model_fields, VECTOR]))
    words = set(terms(text[:MAX_READ]))
    names = [*sorted(doc.data["name"] for doc in docs), *_tags_in_use(call, tiers)]
    named = [name for name in names if words.issuperset(terms(name) or [name])]
    return list(dict.fromkeys([*named, *_alike(call, docs, text[:PASSAGE])]))[:SUGGESTED]


def _alike(call: Call, docs: Sequence[Doc], text: str) -> list[str]:
    embedder = call.space.services.embedder
    if not (embedder and docs and text.strip()):
        return []
    stale = [doc for doc in docs if doc.data["embedder"] != embedder.name]
    renewed = _embed(embedder, [StoredLabel.model_validate(doc.data).text for doc in stale], "document")
    asked = _embed(embedder, [text, NEUTRAL], "query")
    if not asked or len(renewed) < len(stale):
        return []
    for doc, vector in zip(stale, renewed, strict=True):
        doc.data[VECTOR] = vector
        with suppress(StaleWrite):  # It was saved again or deleted meanwhile.
            call.space.commit(patch(doc.path, {"embedder": embedder.name, VECTOR: vector}, doc.version))
    direction = [ours - neutral for ours, neutral in zip(*asked, strict=True)]
    margins = [(sum(map(mul, direction, doc.data[VECTOR])), doc.data["name"]) for doc in docs]
    return [name for margin, name in sorted(margins, reverse=True) if margin >= MARGIN]


def _embed(embedder: Embedder, texts: Sequence[str], purpose: Purpose) -> list[list[float]]:
    try:
        return embedder.embed(texts, purpose) if texts else []
    except Unavailable as error:
        log_failure("labels not embedded", error)
        return []


def _path(call: Call, name: str, sensitive: bool) -> str:
    return call.space.path("labels", tally_id(stable_hash(name), sensitive))


def _query(call: Call, tiers: list[bool]) -> Query:
    return Query(call.space.path("labels"), [("sensitive", "in", tiers)])


def _stored(call: Call) -> list[StoredLabel]:
    """By name. Where a name has both, the sensitive one comes last."""
    rows = [
        StoredLabel.model_validate(doc.data)
        for doc in call.space.store.query(_query(call, call.caller.tiers))
    ]
    return sorted(rows, key=lambda row: (row.name, row.sensitive))


def _existing(call: Call, name: str, tiers: list[bool]) -> list[bool]:
    docs = call.space.store.get_many([_path(call, name, tier) for tier in tiers], [])
    return [tier for tier, doc in zip(tiers, docs, strict=True) if doc]


def _tallies(call: Call, tiers: list[bool]) -> Query:
    return Query(
        call.space.path("tags"), [("sensitive", "in", tiers)], ("-count", "name"), fields=["sensitive"]
    )


def _tags_in_use(call: Call, tiers: list[bool]) -> list[str]:
    query = replace(_tallies(call, tiers), limit=TAGS_LISTED)
    return [tag_name(doc.data["name"]) for doc in call.space.store.query(query)]


def _counts(call: Call, names: Sequence[str]) -> dict[str, dict[bool, int]]:
    """How many memories carry each tag, for each visible sensitivity that has any."""
    counts: dict[str, dict[bool, int]] = {name: {} for name in names}
    asked = [(name, tier) for name in counts for tier in call.caller.tiers]
    paths = call.space.paths("tags", (tally_id(tag_key(name), tier) for name, tier in asked))
    for (name, tier), doc in zip(asked, call.space.store.get_many(paths, ["count"]), strict=True):
        if doc:
            counts[name][tier] = doc.data["count"]
    return counts
