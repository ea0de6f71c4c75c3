"""Facts from claims: equal claims are one fact, and facts that displace each other form a chain in time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import Field

from corememory.base.shapes import Shape
from corememory.base.times import Time
from corememory.extraction.claim import Claim
from corememory.extraction.sources import SOURCES, ClaimSource
from corememory.facts.predicates import chains_of, displaces, ended_by, lapses_at
from corememory.memories.memory import Aspect

MAX_EVIDENCE = 20
RECENT = timedelta(days=92)
"""What began this recently is news of the present. Anything older only takes its place in the past."""
RECENT_CHANGE = timedelta(days=731)
"""The same for what is told as a change, so that "I moved last year" is news."""
_CHANGE_RANK = {None: 0, "instead": 1, "also": 2}

Status = Literal["current", "past", "planned", "rejected"]


class Evidence(Shape):
    memory_id: str
    quote: str


class Fact(Shape):
    """One stretch of time over which something held."""

    id: str
    subject: str
    predicate: str
    object: str
    detail: str = Field(description="What the predicate adds, such as a relation, a country code or a date.")
    text: str
    aspect: Aspect
    valid_from: Time
    valid_until: Time | None
    current: bool = Field(description="Whether it holds at `as_of`, or else now.")
    status: Status
    confidence: float
    source: ClaimSource
    evidence: list[Evidence] = Field(description=f"One quote from each memory, the newest {MAX_EVIDENCE}.")


@dataclass
class FactPeriod:
    """A fact with the claims behind it, oldest first."""

    claims: list[Claim]
    start: datetime
    end: datetime | None
    id: str = ""
    status: Status = "current"
    lapsed: bool = False
    """It ended with time, and nothing was said against it."""

    @property
    def best(self) -> Claim:
        """The claim whose wording, source and detail the fact shows."""
        return max(self.claims, key=authority)

    def open_at(self, moment: datetime) -> bool:
        return self.end is None or moment < self.end

    def fact(self) -> Fact:
        best = self.best
        quoted = {claim.memory_id: claim for claim in sorted(self.claims, key=authority)}
        newest = sorted(quoted.values(), key=lambda claim: (claim.said_at, claim.memory_id), reverse=True)
        return Fact(
            id=self.id,
            subject=best.subject,
            predicate=best.predicate,
            object=best.object,
            detail=best.detail,
            text=best.text,
            aspect=self.claims[0].aspect,
            valid_from=self.start,
            valid_until=self.end,
            current=self.status == "current",
            status=self.status,
            confidence=max(claim.confidence for claim in self.claims),
            source=best.source,
            evidence=[Evidence(memory_id=c.memory_id, quote=c.quote) for c in newest[:MAX_EVIDENCE]],
        )


def facts_from(claims: Iterable[Claim], as_of: datetime | None = None) -> list[Fact]:
    """Every fact, past and planned ones too, newest first. See `periods_from`."""
    return [period.fact() for period in periods_from(claims, as_of)]


def periods_from(claims: Iterable[Claim], as_of: datetime | None = None) -> list[FactPeriod]:
    """The periods of the claims that are not rejected, newest first, whatever order the claims come in.

    Statuses are as of `as_of`, or else of the last time that any of the claims was said.
    """
    if not (chains := chains_of(claim for claim in claims if not claim.rejected)):
        return []
    moment = as_of or max(claim.said_at for chain in chains for claim in chain)
    periods = [period for chain in chains for period in _follow(chain, moment)]
    return sorted(periods, key=lambda period: (period.start, period.id), reverse=True)


def key_of(fact_id: str) -> str:
    """The fact key in an id. A fact that holds for a second time has `-2` after it."""
    return fact_id.partition("-")[0]


def _follow(chain: list[Claim], moment: datetime) -> list[FactPeriod]:
    periods: list[FactPeriod] = []
    latest: dict[str, FactPeriod] = {}
    live: list[FactPeriod] = []
    for time, claim in _in_order(chain):
        live = [period for period in live if period.open_at(time)]
        own = latest.get(claim.fact)
        holds = own is not None and own.open_at(time)
        if claim.ends:
            for period, ended in zip(live, ended_by(claim, [period.best for period in live]), strict=True):
                period.end = time if ended else period.end
            continue
        end = claim.valid_until and max(claim.valid_until, time)
        undated_past = end == time
        if own and (holds or undated_past):
            own.claims.append(claim)
            own.end = (end or own.end) if holds else own.end
        else:
            latest[claim.fact] = FactPeriod([claim], time, end)
            periods.append(latest[claim.fact])
            live.append(latest[claim.fact])
        only_planned = time > max(claim.said_at, moment)
        restated = holds and claim.change != "instead"
        if not (undated_past or only_planned or restated):
            for period in live:
                if displaces(claim, period.best):
                    period.end = time
    return _labelled(periods, moment)


def _labelled(periods: list[FactPeriod], moment: datetime) -> list[FactPeriod]:
    times: Counter[str] = Counter()
    for period in periods:
        key = period.claims[0].fact
        times[key] += 1
        period.id = key if times[key] == 1 else f"{key}-{times[key]}"
        lapse = max(filter(None, map(lapses_at, period.claims)), default=None)
        if period.end is None and lapse and lapse <= moment:
            period.end, period.lapsed = lapse, True
        period.status = (
            "planned" if moment < period.start else "current" if period.open_at(moment) else "past"
        )
    return periods


def _in_order(chain: list[Claim]) -> list[tuple[datetime, Claim]]:
    """Each claim with the time when it takes effect. Of those at one time, the last prevails."""
    undated = [claim for claim in chain if claim.valid_from == claim.said_at and claim.valid_until is None]
    timed = [(_takes_effect(claim, undated), claim) for claim in chain]
    ranks: dict[tuple[datetime, str, bool], tuple[int, datetime, bool, int]] = {}
    for time, claim in timed:
        own = (SOURCES[claim.source].rank, claim.said_at, claim.ends, _CHANGE_RANK[claim.change])
        ranks[time, claim.fact, claim.ends] = max(own, ranks.get((time, claim.fact, claim.ends), own))
    return sorted(timed, key=lambda at: (at[0], ranks[at[0], at[1].fact, at[1].ends], at[1].fact, at[1].id))


def _takes_effect(claim: Claim, undated: list[Claim]) -> datetime:
    """When it began, unless it corrects something said since then.

    "We moved today" dates from midnight, yet must prevail over "I live in Ghent" from that morning.
    """
    recent = RECENT_CHANGE if claim.object_key and (claim.ends or claim.change == "instead") else RECENT
    if claim.valid_until is None and timedelta(0) < claim.said_at - claim.valid_from <= recent:
        for other in undated:
            ended = claim.ends and not other.ends and (other.fact == claim.fact or not claim.object_key)
            displaced = not other.ends and displaces(claim, other)
            if claim.valid_from <= other.said_at <= claim.said_at and (ended or displaced):
                return claim.said_at
    return claim.valid_from


def authority(claim: Claim) -> tuple[int, bool, datetime, str]:
    """Of a fact's claims, the greatest by this is the one shown."""
    return SOURCES[claim.source].rank, bool(claim.detail), claim.said_at, claim.id
