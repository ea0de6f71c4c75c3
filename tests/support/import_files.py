"""Making small files, and reading them as an import would."""

from pathlib import Path

from corememory.transfer.importing.options import ImportOptions
from corememory.transfer.importing.staging import records_in, staged

SAMPLES = Path(__file__).parents[1] / "transfer" / "samples"
APP_SAMPLES = SAMPLES.with_name("app_samples")


def read(path, max_unpacked=10**9, **options):
    """The memories in a path, less the times that only their files gave them, and the report."""
    with staged(ImportOptions.parse(options), max_unpacked=max_unpacked) as stage:
        stage.add_path(path)
        pieces = [piece for batch in stage.batches() for piece in records_in(batch)]
    memories = [p.document if p.dated else p.document | {"created_at": None} for p in pieces]
    return memories, stage.report


def saved(folder, name, content):
    path = folder / Path(name).name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def said(memories):
    return [(memory.get("context", {}).get("role", "user"), memory["content"]) for memory in memories]


def only_refusal(result):
    memories, report = result
    assert memories == [] and report.total == 0
    (refusal,) = report.refusals
    return f"{refusal.place}: {refusal.cause}"


def pdf_with(text):
    stream = f"BT /F1 12 Tf 72 700 Td ({text}) Tj ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F1 5 0 R>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        "<</Title(My CV)/CreationDate(D:20190203100000Z)>>",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 7\n0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    return f"{body}{table}trailer<</Size 7/Root 1 0 R/Info 6 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()
