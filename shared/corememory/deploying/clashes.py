"""Looking through an app's source for functions with the names of ours, which a deploy would replace."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_NAME = r"(get_profile|profile_update|suggest_templates|corememory_\w+|corememory(?:fold|job|upkeep))\b"
_JAVASCRIPT = (
    rf"""\bexports(?:\.|\[["']){_NAME}["'\]\s]*=(?!=)""",
    rf"\bexport\s+(?:const|let|var|(?:async\s+)?function)\s+{_NAME}",
    rf"\bexport\s*\{{(?:[^}}]*[,\s])?{_NAME}\s*[,}}]",
    rf"\bexports\s*=\s*\{{(?:[^;]*?,)?\s*{_NAME}\s*[,:}}]",
)
_PYTHON = (rf"^@\w+_fn\.(?:(?!^def ).)*^def {_NAME}",)
_PATTERNS = {".py": _PYTHON} | dict.fromkeys((".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"), _JAVASCRIPT)
_COMMENT = re.compile(r"^\s*(?://|#)[^\n]*|^\s*/\*.*?\*/", re.M | re.S)
_NOT_SOURCE = {"node_modules", "venv", "__pycache__"}


def clashes_in(source: Path, ours: Path) -> Iterator[tuple[str, Path]]:
    """Each name, with the file that exports it. The source is never run, so a computed name is missed."""
    for folder, inner, names in os.walk(source):
        inner[:] = sorted(
            name
            for name in inner
            if name not in _NOT_SOURCE and name[0] != "." and Path(folder, name).resolve() != ours.resolve()
        )
        for path in (Path(folder, name) for name in sorted(names)):
            if path.suffix in _PATTERNS and path.is_file():
                code = _COMMENT.sub("", path.read_text(encoding="utf-8-sig", errors="replace"))
                for pattern in _PATTERNS[path.suffix] if re.search(_NAME, code) else ():
                    yield from ((found[1], path) for found in re.finditer(pattern, code, re.M | re.S))
