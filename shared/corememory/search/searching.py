"""One search, from its arguments to its answer."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from corememory.access.caller import Call
from corememory.base.errors import InvalidInput, Unavailable
from corememory.base.logs import log_failure
from corememory.base.text import stable_hash
from corememory.base.times import zone_or_utc
from corememory.language.date_grammar import mentions_date
from corememory.memories.filter_keys import conversation_key, entity_key, tag_key, type_key
from corememory.memories.memory import Memory
from corememory.memories.queries import find_memory, load_memories
from corememory.search.facets import facets_of
from corememory.search.indexing import PASSAGE, passages
from corememory.search.inquiry import Inquiry
from corememory.search.knowledge import Knowledge
from corememory.search.ordering import FinalOrder
from corememory.search.ranking import Hit
from corememory.search.reranking import rerank
from corememory.search.retrieval import retrieve
from corememory.search.router import Question, plain_question, query_type, read_question
from corememory.search.scope import Scope
from corememory.search.shapes import Answer, Period, Result, Search
from corememory.search.snippets import snippet, within_budget
from corememory.search.windows import EARLIEST, LATEST, Window, window_in
from corememory.storage.paging import decode_cursor, encode_cursor

HALFWAY = 4
"""The raw score that is shown as 0.5."""
LEFT_WINDOW = "Nothing from the time that the query names fits it, so other times were searched too."
RERANKER_DOWN = "The reranker did not answer, so the results were not reranked."
_COPIED = Result.model_fields.keys() & Memory.model_fields.keys()


def search(
    call: Call, args: Search, home_zone: Callable[[], str | None], pinned: Sequence[Result] = ()
) -> Answer:
    """`home_zone` is called only if the query names a time. `pinned` results open the first page."""
    listing = stable_hash("search", args.model_dump(mode="json", exclude={"cursor", "limit", "token_budget"}))
    offset = _offset(listing, args.cursor)
    knowledge = Knowledge(call, args.as_of)
    scope = _scope(args, knowledge)
    question = _question(call, args, home_zone)
    inquiry = Inquiry(question, knowledge.entities(question.names))
    question = question.also(inquiry.name_terms)
    found = retrieve(call, question, scope, "document" if args.similar_to else "query")
    ranked, notices = found.ranked, [found.keywords_only] if found.keywords_only else []
    if (reranker := call.space.services.reranker) and args.rerank and not question.listing:
        try:
            ranked = rerank(call, reranker, question.text, ranked)
        except Unavailable as error:
            log_failure("not reranked", error)
            notices.append(RERANKER_DOWN)

    order = FinalOrder(ranked, found.candidates, knowledge, inquiry, args.filters or bool(args.type))
    results = [] if args.cursor else list(pinned)
    page = order.first(offset + args.limit - len(results))[offset:]
    live = {memory.id: memory for memory in load_memories(call, [hit.memory_id for hit in page])}
    alive = [hit for hit in page if hit.memory_id in live]
    results += [
        _result(live[hit.memory_id], hit, question, hit.memory_id in order.superseded) for hit in alive
    ]
    facts = order.facts(alive)
    if args.token_budget:
        results, facts = within_budget(results, facts, args.token_budget)
    cut = live.keys() - {result.id for result in results}
    offset += next((at for at, hit in enumerate(page) if hit.memory_id in cut), len(page))

    kind = query_type(question, len(inquiry.entities))
    return Answer(
        query_type=kind,
        results=results,
        facts=facts,
        mode="keyword" if found.keywords_only else "hybrid",
        notices=notices + [LEFT_WINDOW] * order.left_window,
        window=_period(question.window) if question.window else None,
        facets=facets_of(found, question) if kind == "temporal_facets" else None,
        next_cursor=encode_cursor(listing, [offset]) if offset < len(order.hits) else None,
    )


def result_for(memory: Memory, text: str, score: float, superseded: bool = False) -> Result:
    fields = {name: getattr(memory, name) for name in _COPIED}
    return Result(**fields, snippet=text, score=score, superseded=superseded)


def _result(memory: Memory, hit: Hit, question: Question, superseded: bool) -> Result:
    text = snippet(memory.content, hit.row.start, hit.row.end, question.terms)
    return result_for(memory, text, round(hit.score / (hit.score + HALFWAY), 4), superseded)


def _offset(listing: str, cursor: str | None) -> int:
    match decode_cursor(listing, cursor) if cursor is not None else [0]:
        case [int(offset)] if offset >= 0:
            return offset
    raise InvalidInput.at("cursor", "is not a `next_cursor` of this search; leave it out to start again")


def _scope(args: Search, knowledge: Knowledge) -> Scope:
    groups = [
        *([tag_key(tag)] for tag in args.tags),
        [tag_key(label) for label in args.labels],
        [type_key(args.type)] if args.type else [],
        [conversation_key(args.conversation_id)] if args.conversation_id else [],
        [entity_key(key) for key in knowledge.directory.require(args.entity).keys] if args.entity else [],
    ]
    scope = Scope(
        [group for group in groups if group], without=args.similar_to, system=args.include_system
    ).during(args.since, args.until)
    return scope.during(None, args.as_of and args.as_of + timedelta(microseconds=1))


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
