"""How one search spends its reads."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from corememory.access.caller import Call
from corememory.base.errors import Unavailable
from corememory.base.logs import log_failure
from corememory.language.terms import terms
from corememory.ports.embedder import Purpose
from corememory.search.candidates import MAX_COUNTED, Candidates
from corememory.search.indexing import speaker_term
from corememory.search.meaning import Meaning, meaning_of
from corememory.search.paging import Progress
from corememory.search.ranking import DAYS_AFTER, Hit, Ranker, best_passages
from corememory.search.reading import COMMON
from corememory.search.router import Question, in_first_person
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
NEWEST_ROWS = 40
NEIGHBOUR_ROWS = 30
SEEDS = 16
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
    call: Call, question: Question, scope: Scope, progress: Progress, limit: int, purpose: Purpose = "query"
) -> Retrieved:
    candidates = Candidates(call, scope, FACET_FIELDS if "facets" in question.cues else ())
    names = [term for term in terms(" ".join(question.names)) if term in question.terms]
    statistics = candidates.statistics(question.terms, names)
    ranker = Ranker(question, statistics)
    embedder = call.space.services.embedder
    meaning, keywords_only = None, None if embedder else NO_EMBEDDER
    if embedder and candidates.passages and not question.listing:
        try:
            text = in_first_person(question.text, statistics.speakers)
            meaning = meaning_of(embedder, text, purpose)
        except Unavailable as error:
            log_failure("query not embedded", error)
            keywords_only = EMBEDDER_DOWN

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
        candidates.add_newest(whole[0], WHOLE_ROWS, meaning)
        ranker.take_summaries(summaries, candidates.hits)
        complete = True
    else:
        neighbours = NEIGHBOUR_ROWS // (2 if candidates.passages >= LARGE else 1)
        complete = _gather(candidates, question, scope, statistics.speakers, meaning)
        candidates.add_neighbours(ranker.seeds(candidates.hits, SEEDS), neighbours, meaning)
        adding = ranker.take_summaries(summaries, candidates.hits)
        candidates.add_summarised(adding[:SUMMARIES], SUMMARISED_ROWS, meaning)
    ranked = ranker.rank(candidates.hits)
    mark_weak(ranked, question, statistics, meaning)
    return Retrieved(candidates, best_passages(ranked), keywords_only, complete)


def _list(candidates: Candidates, question: Question, scope: Scope, progress: Progress, rows: int) -> bool:
    """The window's next memories, newest first. If it has none, those after it or of any time, and False."""
    window = question.window
    queries, size = candidates.narrowest(
        scope.during(window.start, window.end) if window else scope, COMMON, False
    )
    if size:
        queries = [replace(query, after=progress.after) for query in queries]
        if candidates.add_newest(queries, rows, None) or progress.after or candidates.stopped_at:
            return True
    for wider in (_span(candidates, question, scope), scope) if window else ():
        if candidates.add_newest(candidates.narrowest(wider, COMMON, False)[0], NEWEST_ROWS, None):
            break
    return False


def _gather(
    candidates: Candidates,
    question: Question,
    scope: Scope,
    speakers: Collection[str],
    meaning: Meaning | None,
) -> bool:
    """Share one budget among the newest in scope, the rarest terms' passages and the nearest vectors."""
    budget = _hybrid_rows(candidates.passages) if meaning else WHOLE_ROWS
    if (question.predicate or question.aspect) and question.topic <= question.cue_terms:
        budget = budget * 2 // 3  # Facts will answer, and need the reads.
    span, complete = _span(candidates, question, scope), False
    if span.narrows or "recent" in question.cues:
        rows = budget // 2 if question.window else NEWEST_ROWS
        queries, size = candidates.narrowest(span, WHOLE_ROWS + 1)
        budget -= candidates.add_newest(queries, rows, meaning)
        complete = size <= rows
    wanted = [term for term in question.terms if term not in speakers]
    wanted = wanted or [*question.terms, *map(speaker_term, speakers)]
    if question.window and not complete:
        budget -= candidates.add_by_terms(wanted, budget // 2, span, meaning)
    budget -= candidates.add_by_terms(wanted, budget * 2 // 5 if meaning else budget, scope, meaning)
    if meaning:
        _add_by_meaning(candidates, speakers, meaning, budget)
    return complete


def _add_by_meaning(candidates: Candidates, speakers: Collection[str], meaning: Meaning, budget: int) -> None:
    """Firestore bills a read for each 100 vectors scanned, so a large user's are scanned only at need."""
    if speakers and candidates.add_nearest_said_by(speakers, meaning, budget):
        return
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
