"""Big Five analyses. A client judges; we keep each one, and the latest in `system/host`."""

from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from corememory.base.shapes import FORMAT, Input, Limit, Shape, not_blank
from corememory.base.text import new_id
from corememory.edits.owner_edits import Analysis, OwnerEdits, change_owner_edits, read_owner_edits
from corememory.ports.store import Query, put
from corememory.profile.traits import HIGH, ranked_traits
from corememory.storage.paging import Cursor, read_page
from corememory.storage.user_store import UserStore

Score = Annotated[
    float,
    Field(strict=True, description="Clamped to 0 to 1."),
    AfterValidator(lambda x: min(max(x, 0.0), 1.0)),
]


class NewAnalysis(Input):
    openness: Score
    conscientiousness: Score
    extraversion: Score
    agreeableness: Score
    neuroticism: Score
    summary: Annotated[str, Field(max_length=5000), AfterValidator(not_blank)]


class HistoryQuery(Input):
    limit: Limit = 20
    cursor: Cursor | None = None


class ScoredAnalysis(Analysis):
    dominant_trait: str = Field(description="The highest, capitalised.")
    high_traits: list[str] = Field(description=f"Those at {HIGH} or more, highest first.")


class SavedAnalysis(Shape):
    analysis: ScoredAnalysis


class Analyses(Shape):
    analysis: ScoredAnalysis | None = Field(description="The latest.")
    history: list[ScoredAnalysis] = Field(description="Newest first, the latest included.")
    next_cursor: str | None


def save_analysis(space: UserStore, args: NewAnalysis) -> SavedAnalysis:
    # Another instance's clock may be ahead of ours, and the last one saved must still be the latest.
    at, previous = space.now(), read_owner_edits(space).analysis
    at = max(at, previous.analyzed_at + timedelta(microseconds=1)) if previous else at
    analysis = Analysis(id=new_id(), analyzed_at=at, **dict(args))

    def keep_latest(owner_edits: OwnerEdits) -> None:
        owner_edits.analysis = max(
            analysis, owner_edits.analysis or analysis, key=lambda each: (each.analyzed_at, each.id)
        )

    change_owner_edits(
        space, keep_latest, [put(space.path("analyses", analysis.id), analysis.stored() | {"format": FORMAT})]
    )
    return SavedAnalysis(analysis=_scored(analysis))


def read_analyses(space: UserStore, args: HistoryQuery) -> Analyses:
    query = Query(space.path("analyses"), order=["-analyzed_at"])
    docs, cursor = read_page(space.store, query, args.limit, args.cursor)
    latest = read_owner_edits(space).analysis
    return Analyses(
        analysis=_scored(latest) if latest else None,
        history=[_scored(Analysis.model_validate(doc.data)) for doc in docs],
        next_cursor=cursor,
    )


def _scored(analysis: Analysis) -> ScoredAnalysis:
    traits = ranked_traits(analysis)
    high = [trait.name.title() for trait in traits if trait.score >= HIGH]
    return ScoredAnalysis(**dict(analysis), dominant_trait=traits[0].name.title(), high_traits=high)
