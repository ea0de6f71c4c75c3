"""Memories as pages with a path."""

from corememory.access.caller import READ, WRITE, Call
from corememory.api.table import operation
from corememory.memories import pages
from corememory.memories.pages import Page, PageDraft, PageFilter, PageList, PageName, PageWritten
from corememory.upkeep.fold.run import fold_now


@operation("Read a page", "read", READ, tool="plain")
def memory_read(call: Call, args: PageName) -> Page:
    """Read one memory in full, by its path or id. Call it when a search snippet is not enough, and before
    rewriting a page."""
    return pages.load_page(call, args)


@operation("List pages", "read", READ, fresh=True, tool="plain", counted="pages")
def memory_list(call: Call, args: PageFilter) -> PageList:
    """List the memories that have a path, newest first. Call it to see which pages exist before writing
    one; to find something by meaning, use memory_search."""
    return pages.list_pages(call, args)


@operation("Write a page", "write", WRITE, tool="overwriting")
def memory_write(call: Call, args: PageDraft) -> PageWritten:
    """Create the page at a path, or replace it whole. Call it for a document that you will keep up to
    date; for a single thing to remember, use create_memory. Pages under `style/` are sensitive."""
    written = pages.save_page(call, args)
    if not written.created:
        fold_now(call.space, [written.id])  # It may have become sensitive.
    return written
