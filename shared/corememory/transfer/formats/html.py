"""The text of HTML. Python's own parser takes quadratic time over tags and comments that are not closed."""

import re
from collections.abc import Iterator
from html import unescape

_BLOCKS = {"p", "div", "br", "tr", "li", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "table", "blockquote"}
# Each kind ends at the text's end if not before, so nothing is searched twice.
_MARKUP = re.compile(
    r"""<!--.*?(?:--\s*>|\Z)
    | <!\[CDATA\[.*?(?:\]\]>|\Z)
    | <(?P<closes>/)?(?P<tag>[a-z][^\s/>]*+)(?:=\s*+(?:"[^"]*+"|'[^']*+')|[^>])*+(?P<whole>>)?
    | <[!?/][^>]*+>?""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.ASCII,
)
_END_OF = {tag: re.compile(rf"</\s*{tag}\s*>|\Z", re.IGNORECASE) for tag in ("script", "style")}
_SPACE = re.compile(r"\s+")


def html_text(html: str) -> str:
    """The text of a page, with `>` before each line that it quotes."""
    pieces: list[str] = []
    quoted, in_title = 0, False
    for kind, value in _tokens(html):
        if kind == "text":
            pieces.append("" if in_title else _SPACE.sub(" ", unescape(value)))
        elif value == "title":
            in_title = kind == "start"
        elif value == "td":
            pieces.append(" ")
        elif value in _BLOCKS:
            if value == "blockquote":
                quoted = quoted + 1 if kind == "start" else max(quoted - 1, 0)
            pieces.append("\n> " if quoted else "\n")
    text = "\n".join(line.strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _tokens(html: str) -> Iterator[tuple[str, str]]:
    """`text` with its characters, and `start` or `end` with a tag's name."""
    at = 0
    while (markup := _MARKUP.search(html, at)) and (markup["whole"] or not markup["tag"]):
        yield "text", html[at : markup.start()]
        at, tag = markup.end(), (markup["tag"] or "").lower()
        if not markup["closes"]:
            yield "start", tag
        if markup["closes"] or markup[0].endswith("/>"):
            yield "end", tag
        elif tag in _END_OF and (end := _END_OF[tag].search(html, at)):
            at = end.end()
    yield "text", html[at:]
