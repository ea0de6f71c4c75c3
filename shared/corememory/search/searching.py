"""One search, from its arguments to its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from corememory.access.caller import Call
from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.base.times import zone_or_utc
from corememory.extraction.claim import Claim
from corememory.language.date_grammar import mentions_date
from corememory.memories.episodes.chunks import writers_metadata
from corememory.memories.filter_keys import PINNED, conversation_key, entity_key, tag_key, type_key
from corememory.memories.memory import Memory
from corememory.memories.metadata import metadata_keys
from corememory.memories.queries import find_memory, load_memories
from corememory.memories.recalled import without_recalled
from corememory.search.embedding import embedding_of
from corememory.search.facets import facets_of
from corememory.search.indexing import PASSAGE, passages
from corememory.search.inquiry import Inquiry
from corememory.search.knowledge import Knowledge
from corememory.search.ordering import FinalOrder
from corememory.search.paging import Position, Progress
from corememory.search.ranking import Hit
from corememory.search.reranking import rerank
from corememory.search.retrieval import retrieve
from corememory.search.router import Question, plain_question, query_type, read_question
from corememory.search.scope import Scope
from corememory.search.shapes import Answer, Period, Result, Search
from corememory.search.snippets import LENGTH, snippet, within_budget
from corememory.search.windows import EARLIEST, LATEST, Window, window_in

HALFWAY = 4
"""The raw score that is shown as 0.5."""
LEFT_WINDOW = "Nothing from the time that the query names fits it, so other times were searched too."
RERANKER_DOWN = "The reranker did not answer, so the results were not reranked."
_COPIED = Result.model_fields.keys() & Memory.model_fields.keys()


@dataclass(frozen=True)
class Match:
    """A result, with what a brief needs to judge it and to quote it at another length."""

    memory: Memory
    hit: Hit
    question: Question
    superseded: bool
    claims: Sequence[Claim]

    def result(self, length: int = LENGTH) -> Result:
        row, own = self.hit.row, without_recalled(self.memory).content
        text = snippet(
            own if own.strip() else self.memory.content, row.start, row.end, self.question.terms, length
        )
        text = text if own is self.memory.content else " ".join(text.split())
        score = round(self.hit.score / (self.hit.score + HALFWAY), 4)
        return result_for(self.memory, text, score, superseded=self.superseded, weak=self.hit.weak)


class Finding:
    """The hits for one query, in their final order. `home_zone` is called only if the query names a time."""

    def __init__(
        self,
        call: Call,
        args: Search,
        home_zone: Callable[[], str | None],
        knowledge: Knowledge,
        *,
        keep_to_window: bool = True,
    ) -> None:
        # What is known still draws on every memory, so that a replaced fact does not look current.
        self._call, self.progress = call.seeing_only(args.sensitivity), Progress.of(args)
        question = _question(call, args, home_zone)
        scope = _scope(args, knowledge)
        with embedding_of(call, question, "document" if args.similar_to else "query") as embedding:
            self.inquiry = Inquiry(question, knowledge.entities(question.names))
            self.question = question = question.also(self.inquiry.name_terms)
            answers = knowledge.answers(self.inquiry)
            answered = not (scope.narrows or self.inquiry.rest) and any(
                self.inquiry.wants(period) and self.inquiry.asks_for(period.best) for period in answers
            )
            self.found = found = retrieve(
                self._call, question, scope, embedding, self.progress, args.limit, answered=answered
            )
        ranked, self.notices = found.ranked, [found.keywords_only] if found.keywords_only else []
        if (reranker := call.space.services.reranker) and args.rerank and not question.listing:
            try:
                ranked = rerank(call, reranker, question.text, ranked)
            except Unavailable as error:
                log_failure("not reranked", error)
                self.notices.append(RERANKER_DOWN)
        stop = found.candidates.stopped_at if found.in_order else None
        self.listed = (
            [place for hit in ranked if (place := _position(hit)) >= (stop or place)]
            if found.in_order
            else []
        )
        scoped = args.filters or bool(args.type)
        self.order = FinalOrder(
            ranked,
            found.candidates,
            knowledge,
            self.inquiry,
            answers,
            scoped=scoped,
            keep_to_window=keep_to_window,
        )
        if found.in_order:
            # What a fact lifts from outside this stretch of a listing leads its first page only.
            listed, lifted = set(self.listed), {hit.memory_id for hit in self.order.leads if not args.cursor}
            self.order.hits = [h for h in self.order.hits if _position(h) in listed or h.memory_id in lifted]
        self.order.hits = [hit for hit in self.order.hits if not self.progress.has_shown(hit.memory_id)]

    def matches(self, hits: Sequence[Hit]) -> list[Match]:
        """Of hits from `order.first`, those whose memories are still there."""
        live = {memory.id: memory for memory in load_memories(self._call, [hit.memory_id for hit in hits])}
        return [
            Match(live[id], hit, self.question, id in self.order.superseded, self.order.claims(id))
            for hit in hits
            if (id := hit.memory_id) in live
        ]

    def next_cursor(self, shown: set[str]) -> str | None:
        stop = self.found.candidates.stopped_at if self.found.in_order else None
        if not stop and all(hit.memory_id in shown for hit in self.order.hits):
            return None
        if stop and stop not in self.listed:  # The filters passed over it.
            return self.progress.next_cursor({*shown, stop[1]}, [*self.listed, stop])
        return self.progress.next_cursor(shown, self.listed)


def search(
    call: Call, args: Search, home_zone: Callable[[], str | None], leading: Sequence[Result] = ()
) -> Answer:
    """`leading` results open the first page."""
    finding = Finding(call, args, home_zone, Knowledge(call, args.as_of))
    order, question, found = finding.order, finding.question, finding.found
    results = [] if args.cursor else list(leading)
    page = order.first(args.limit - len(results))
    matches = finding.matches(page)
    results += [match.result() for match in matches]
    facts = [period.fact() for period in order.periods([match.hit for match in matches])]
    if args.token_budget:
        results, facts = within_budget(results, facts, args.token_budget)
    cut = {match.memory.id for match in matches} - {result.id for result in results}
    kind = query_type(question, len(finding.inquiry.entities))
    return Answer(
        query_type=kind,
        results=results,
        facts=facts,
        mode="keyword" if found.keywords_only else "hybrid",
        notices=finding.notices + [LEFT_WINDOW] * order.left_window,
        window=_period(question.window) if question.window else None,
        facets=facets_of(found, question) if kind == "temporal_facets" and not args.cursor else None,
        next_cursor=finding.next_cursor({hit.memory_id for hit in page} - cut),
    )


def result_for(
    memory: Memory, text: str, score: float, *, superseded: bool = False, weak: bool = False
) -> Result:
    fields = {name: getattr(memory, name) for name in _COPIED} | {"metadata": writers_metadata(memory)}
    return Result(**fields, snippet=text, score=score, superseded=superseded, weak=weak)


def _scope(args: Search, knowledge: Knowledge) -> Scope:
    groups = [
        *([tag_key(tag)] for tag in args.tags),
        *([key] for key in metadata_keys(args.metadata)),
        [tag_key(label) for label in args.labels],
        [type_key(args.type)] if args.type else [],
        [PINNED] if args.pinned else [],
        [conversation_key(args.conversation_id)] if args.conversation_id else [],
        [entity_key(key) for key in knowledge.directory.require(args.entity).keys] if args.entity else [],
    ]
    scope = Scope([group for group in groups if group], without=args.similar_to, system=args.include_system)
    scope = scope.during(args.since, args.until)
    return scope.during(None, args.as_of and args.as_of + timedelta(microseconds=1))


def _position(hit: Hit) -> Position:
    return hit.row.created_at, hit.memory_id


def _question(call: Call, args: Search, home_zone: Callable[[], str | None]) -> Question:
    query = args.query or ""
    if args.similar_to:
        memory = find_memory(call, id=args.similar_to)
        return plain_question(f"{query}\n{passages(memory)[0].text or memory.content[:PASSAGE]}".strip())
    window = None
    if mentions_date(query):
        zone = zone_or_utc(args.timezone or home_zone())
        window = window_in(query, (args.as_of or call.space.now()).astimezone(zone))
    return read_question(query, window)


def _period(window: Window) -> Period:
    return Period(
        start=None if window.start == EARLIEST else window.start,
        end=None if window.end == LATEST else window.end,
    )
