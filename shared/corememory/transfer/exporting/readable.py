"""A memory as a Markdown file."""

import re

import yaml

from corememory.base.text import stable_hash
from corememory.base.times import rfc3339
from corememory.memories.memory import Memory

_MARKUP = re.compile(r"<[A-Za-z/!?]|!\[|\]\(\s*(?!https?:)|\]:")
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def file_name(memory: Memory) -> str:
    """Safe on every file system, and unique even where case does not count."""
    words = re.findall(r"[^\W_]+", (memory.title or memory.content)[:200].lower())
    slug = "-".join(words)[:40].strip("-")
    return f"memories/{memory.created_at:%Y/%Y-%m-%d}-{slug}-{stable_hash(memory.id)[:12]}.md"


def markdown(memory: Memory) -> str:
    context = memory.context
    front = {
        "id": memory.id,
        "title": memory.title,
        "type": memory.type,
        "created": rfc3339(memory.created_at),
        "tags": memory.tags,
        "sensitivity": memory.sensitivity,
        "role": memory.role,
        "speaker": context and context.speaker,
    }
    shown = {name: value for name, value in front.items() if value}
    header = yaml.dump(shown, Dumper=_DUMPER, allow_unicode=True, sort_keys=False)
    return f"---\n{header.replace('<', '‹')}---\n\n{_inert(memory.content)}\n"


def _inert(content: str) -> str:
    """Text that a viewer would run or fetch goes in a code block, where it stays as it was written."""
    if not _MARKUP.search(content):
        return content
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", content))])
    return f"{fence}text\n{content}\n{fence}"
