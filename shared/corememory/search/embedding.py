"""Embedding a query while the search reads."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from corememory.access.caller import Call
from corememory.base.beside import beside
from corememory.base.caching import cached_property
from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.language.terms import terms
from corememory.ports.embedder import Purpose
from corememory.search.candidates import speakers_among
from corememory.search.meaning import Meaning, meaning_of
from corememory.search.router import Question, in_first_person
from corememory.search.vectors import top_up


@dataclass
class Embedding:
    """A query on its way to a vector."""

    speakers: Sequence[str] = ()
    pending: "Future[Meaning] | None" = None

    @cached_property
    def meaning(self) -> Meaning | None:
        """Waits for the embedder."""
        try:
            return self.pending.result() if self.pending else None
        except Unavailable as error:
            log_failure("query not embedded", error)
            return None


@contextmanager
def embedding_of(call: Call, question: Question, purpose: Purpose) -> Iterator[Embedding]:
    """Embedding takes as long as all of a search's reads, so those that need no vector are done meanwhile."""
    names = [term for term in dict.fromkeys(terms(" ".join(question.names))) if term in question.terms]
    speakers, embedder = speakers_among(call, names), call.space.services.embedder
    if embedder is None or question.listing:
        yield Embedding(speakers)
        return
    with beside(partial(meaning_of, embedder, in_first_person(question.text, speakers), purpose)) as pending:
        top_up(call.space)
        yield Embedding(speakers, pending)
