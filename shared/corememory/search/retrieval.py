"""How one search spends its reads."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from corememory.access.caller import Call
from corememory.search.candidates import MAX_COUNTED, Candidates
from corememory.search.embedding import Embedding
from corememory.search.indexing import USERS_VOICE
from corememory.search.meaning import Meaning
from corememory.search.paging import Progress
from corememory.search.ranking import DAYS_AFTER, Hit, Ranker, best_passages
from corememory.search.reading import COMMON
from corememory.search.router import Question
from corememory.search.rows import FACET_FIELDS
from corememory.search.scope import Scope
from corememory.search.strength import mark_weak
from corememory.search.summaries import summary_hits
from corememory.search.windows import LATEST

MOST_ROWS, FEWEST_ROWS = 150, 70
LARGE = MAX_COUNTED
"""In passages."""
VERY_CLOSE, ENOUGH_CLOSE = 0.45, 8
"""So many hits by keyword that are so close in meaning leave little for a scan to find."""
WHOLE_ROWS = 200
"""A scope of this size is read whole, with no vector search."""
NEWEST_ROWS, FEW_ROWS = 40, 10
NEIGHBOUR_ROWS = 30
SEEDS, EARLY_SEEDS = 16, 5
"""The hits whose neighbours are read, and those by keyword whose are read while the query is embedded."""
SUMMARIES, SUMMARISED_ROWS = 3, 24
"""How many summaries bring their turns, and how many turns they bring together."""
NO_EMBEDDER = "No embedder is set, so this search used keywords only."
EMBEDDER_DOWN = "The embedder did not answer, so this search used keywords only."


@dataclass
class Retrieved:
    candidates: Candidates
    ranked: list[Hit]
    keywords_only: str | None
    """The reason, if no vector was used where one was wanted."""
    complete: bool
    """Whether every memory of the scope and the window is among the candidates."""
    in_order: bool = False
    """The candidates are the next stretch of a listing."""


def retrieve(
    call: Call,
    question: Question,
    scope: Scope,
    embedding: Embedding,
    progress: Progress,
    limit: int,
    *,
    answered: bool,
) -> Retrieved:
    """`answered` says that facts alone answer the question."""
    more_fields = FACET_FIELDS if "facets" in question.cues else ()
    candidates = Candidates(call, scope, more_fields, vectors=embedding.pending is not None)
    statistics = candidates.statistics(question.terms, embedding.speakers)
    ranker = Ranker(question, statistics)
    keywords_only = None if call.space.services.embedder else NO_EMBEDDER
    topic = [term for term in question.terms if term in question.topic and term not in statistics.speakers]
    summaries = summary_hits(call, topic, statistics, scope)
    if scope.system:
        candidates.add_system(question.terms, FEWEST_ROWS)
    if question.listing:
        rows = WHOLE_ROWS if "facets" in question.cues else limit + len(progress.seen) + 1
        in_order = _list(candidates, question, scope, progress, rows)
        return Retrieved(
            candidates, ranker.rank(candidates.hits), keywords_only, not candidates.stopped_at, in_order
        )
    if scope.narrows and (whole := candidates.narrowest(scope, WHOLE_ROWS + 1))[1] <= WHOLE_ROWS:
        candidates.add_newest(whole[0], WHOLE_ROWS)
        ranker.take_summaries(summaries, candidates.hits)
        complete = True
    else:
        complete = _gather(candidates, question, scope, embedding, ranker, answered)
        adding = ranker.take_summaries(summaries, candidates.hits)
        candidates.add_summarised(adding[:SUMMARIES], SUMMARISED_ROWS)
    candidates.compare(meaning := embedding.meaning)
    ranked = ranker.rank(candidates.hits)
    mark_weak(ranked, question, statistics, meaning)
    keywords_only = None if meaning else keywords_only or EMBEDDER_DOWN
    return Retrieved(candidates, best_passages(ranked), keywords_only, complete)


def _list(candidates: Candidates, question: Question, scope: Scope, progress: Progress, rows: int) -> bool:
    """The window's next memories, newest first. If it has none, those after it or of any time, and False."""
    window = question.window
    queries, size = candidates.narrowest(
        scope.during(window.start, window.end) if window else scope, COMMON, False
    )
    if size:
        queries = [replace(query, after=progress.after) for query in queries]
        if candidates.add_newest(queries, rows) or progress.after or candidates.stopped_at:
            return True
    for wider in (_span(candidates, question, scope), scope) if window else ():
        if candidates.add_newest(candidates.narrowest(wider, COMMON, False)[0], NEWEST_ROWS):
            break
    return False


def _gather(
    candidates: Candidates,
    question: Question,
    scope: Scope,
    embedding: Embedding,
    ranker: Ranker,
    answered: bool,
) -> bool:
    """Share one budget among the newest in scope, the rarest terms' passages and the nearest vectors."""
    speakers = embedding.speakers
    budget = _hybrid_rows(candidates.passages) if embedding.pending else WHOLE_ROWS
    if (question.predicate or question.aspect) and question.topic <= question.cue_terms:
        budget = budget * 2 // 3  # Facts will answer, and need the reads.
    span, complete = _span(candidates, question, scope), False
    if span.narrows or "recent" in question.cues:
        queries, size = candidates.narrowest(span, WHOLE_ROWS + 1)
        rows = budget // 2 if question.window else NEWEST_ROWS
        if size > rows and question.topic and not span.groups and "recent" not in question.cues:
            rows = FEW_ROWS  # Of a long stretch of time, the newest say no more on a topic than the rest.
        budget -= candidates.add_newest(queries, rows)
        complete = size <= rows
    wanted = [term for term in question.terms if term not in speakers]
    wanted = wanted or [*question.terms, *candidates.count_turns(speakers)]
    if question.window and not complete:
        budget -= candidates.add_by_terms(wanted, budget // 3, span)
    budget -= candidates.add_by_terms(wanted, budget * 2 // 5 if embedding.pending else budget, scope)
    neighbours = NEIGHBOUR_ROWS // (2 if candidates.passages >= LARGE else 1)
    if embedding.pending:
        neighbours -= candidates.add_neighbours(ranker.seeds(candidates.hits, EARLY_SEEDS), neighbours // 2)
    if meaning := embedding.meaning:
        candidates.compare(meaning)
        if candidates.passages < LARGE or not answered:
            _add_by_meaning(candidates, question, speakers, meaning, budget)
    elif embedding.pending:
        candidates.add_by_terms(wanted, WHOLE_ROWS, scope)
    candidates.add_neighbours(ranker.seeds(candidates.hits, SEEDS), neighbours)
    return complete


def _add_by_meaning(
    candidates: Candidates, question: Question, speakers: Collection[str], meaning: Meaning, budget: int
) -> None:
    """Firestore bills a read for each 100 vectors scanned, so a large user's are scanned only at need."""
    if speakers and candidates.add_nearest_said_by(speakers, meaning, budget):
        return
    if not speakers and "assistant" not in question.cues:
        # An assistant says ten times as much as its user, and would take all the places.
        budget -= candidates.add_nearest_said_by([USERS_VOICE], meaning, budget // 2)
    close = sum(meaning.closeness(hit.cosine) >= VERY_CLOSE for hit in candidates.hits)
    if candidates.passages < LARGE or close < ENOUGH_CLOSE:
        candidates.add_nearest(meaning, budget)


def _hybrid_rows(passages: int) -> int:
    """A large user also pays for the vectors that Firestore scans."""
    return FEWEST_ROWS if passages >= LARGE else max(FEWEST_ROWS, min(passages // 7, MOST_ROWS))


def _span(candidates: Candidates, question: Question, scope: Scope) -> Scope:
    """The scope within the question's window. If nothing was written then, it takes in the days after."""
    if (window := question.window) is None:
        return scope
    span = scope.during(window.start, window.end)
    if candidates.narrowest(span, 1)[1]:
        return span
    return scope.during(window.start, min(window.end, LATEST) + timedelta(days=DAYS_AFTER))
