"""Labels: tags with a description."""

from corememory.access.caller import DELETE, READ, WRITE, Call
from corememory.api.table import operation
from corememory.base.shapes import Input, Shape
from corememory.base.text import tag_name
from corememory.search import labels
from corememory.search.labels import Label, LabelDraft, LabelName
from corememory.storage.paging import Cursor


class SavedLabel(Shape):
    label: Label


class LabelQuery(Input):
    cursor: Cursor | None = None


class Labels(Shape):
    labels: list[Label]
    next_cursor: str | None


class DeletedLabel(Shape):
    name: str


@operation("Save a label", "write", WRITE, fresh=True)
def save_label(call: Call, args: LabelDraft) -> SavedLabel:
    """Give a tag a description, by which it is suggested for new episodes. Saving again replaces it."""
    return SavedLabel(label=labels.save_label(call, args))


@operation("List labels", "read", READ, fresh=True)
def list_labels(call: Call, args: LabelQuery) -> Labels:
    """The saved labels and the tags, the most used first, with their counts. Pass them to memory_search to
    narrow it."""
    found, next_cursor = labels.list_labels(call, args.cursor)
    return Labels(labels=found, next_cursor=next_cursor)


@operation("Delete a label", "delete", DELETE)
def delete_label(call: Call, args: LabelName) -> DeletedLabel:
    """Delete a label's description. The memories that carry the tag keep it."""
    labels.delete_label(call, args)
    return DeletedLabel(name=tag_name(args.name))
