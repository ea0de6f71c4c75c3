"""Reading a file as an import does, without a store."""

from benchmarks.awkward.files import read_file, staged_file
from corememory.transfer.importing.staging import records_in


def memories_in(name, content):
    with staged_file(name, content) as stage:
        assert stage.report.refusals == []
        return [piece.document for batch in stage.batches() for piece in records_in(batch)]


def refusal_of(name, content):
    report = read_file(name, content)
    assert report.total == 0
    (refusal,) = report.refusals
    return refusal.cause
