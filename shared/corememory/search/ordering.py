"""The final order of the hits: what answers by a fact rises, and what was superseded sinks."""

from collections.abc import Mapping, Sequence

from corememory.extraction.claim import Claim
from corememory.facts.predicates import has_one_value
from corememory.facts.timeline import FactPeriod
from corememory.search.candidates import Candidates
from corememory.search.inquiry import Inquiry
from corememory.search.knowledge import Knowledge
from corememory.search.ranking import Hit, best_passages, in_window

SUPERSEDED = 0.5
"""What is left of a superseded statement's score."""
CLAIMS_CHECKED = 8
"""Of one memory."""
MAX_FACTS = 10


class FinalOrder:
    def __init__(
        self,
        ranked: Sequence[Hit],
        candidates: Candidates,
        knowledge: Knowledge,
        inquiry: Inquiry,
        periods: Sequence[FactPeriod],
        *,
        scoped: bool,
        keep_to_window: bool,
    ) -> None:
        """`periods` answer the inquiry. With `scoped`, one counts only if a candidate states it."""
        self._candidates = candidates
        self._knowledge = knowledge
        self._inquiry = inquiry
        self._scoped = scoped
        self._stated: dict[str, list[FactPeriod]] = {}
        self.superseded: set[str] = set()
        self.leads: list[Hit] = []
        inside = in_window(ranked, inquiry.question) if inquiry.question.window and keep_to_window else ranked
        self.left_window = inside is None and bool(ranked)
        self.hits = list(ranked if inside is None else inside)

        self._answers = [period for period in periods if inquiry.wants(period)]
        wanted = [period for period in self._answers if scoped or self._leads(period)]
        sources = candidates.entries(period.claims[-1].memory_id for period in wanted)
        if scoped:
            admitted = {hit.memory_id for hit in candidates.hits}
            self._answers = [s for s in self._answers if any(c.memory_id in admitted for c in s.claims)]
        self._lift(sources, [period for period in periods if not inquiry.wants(period)])

    def first(self, count: int) -> list[Hit]:
        """The best hits. Only those that reach this far are checked, and a check moves nothing above it."""
        while unchecked := [hit for hit in self.hits[:count] if hit.memory_id not in self._stated]:
            if self._check(unchecked):
                self.hits = best_passages(self.hits)
        return self.hits[:count]

    def claims(self, memory_id: str) -> list[Claim]:
        """Those of a hit that `first` has given, rejected ones too."""
        entries = self._candidates.entries([memory_id]).values()
        return self._knowledge.claims([id for entry in entries for id in entry.row.claims[:CLAIMS_CHECKED]])

    def periods(self, page: Sequence[Hit]) -> list[FactPeriod]:
        """The facts asked for, and those that the page's memories state on the question's topic."""
        stated = [period for hit in page for period in self._stated[hit.memory_id]]
        periods = [*stated, *self._answers] if self._inquiry.rest else [*self._answers, *stated]
        distinct = {
            period.id: period for period in sorted(periods, key=lambda period: period.status == "past")
        }
        return list(distinct.values())[:MAX_FACTS]

    def _leads(self, period: FactPeriod) -> bool:
        inquiry, claim = self._inquiry, period.best
        return inquiry.asks_for(claim) and (
            not inquiry.rest or has_one_value(claim) or inquiry.mentions(claim)
        )

    def _lift(self, sources: Mapping[str, Hit], replaced: Sequence[FactPeriod]) -> None:
        """If facts alone answer the question, their memories lead. If not, they pass what they replaced."""
        scores = {hit.memory_id: hit.score for hit in self.hits}
        rivals = (
            [claim.memory_id for period in replaced for claim in period.claims]
            if self._inquiry.rest
            else scores
        )
        bar = max((scores.get(id, 0) for id in rivals), default=0)
        leads = self.leads
        for period in filter(self._leads, self._answers):
            if hit := sources.get(period.claims[-1].memory_id):
                own = scores.get(hit.memory_id, 0)
                hit.score = max(hit.score, own, bar + 1 + (period.status != "past") + own / 100)
                hit.weak = False
                leads.append(hit)
        if leads:
            self.hits = best_passages([*self.hits, *leads])
            self.left_window = self.left_window and bool(self._inquiry.rest)

    def _check(self, hits: Sequence[Hit]) -> bool:
        """Mark the superseded. Returns whether any score fell."""
        entries = self._candidates.entries(hit.memory_id for hit in hits)
        ids = [id for entry in entries.values() for id in entry.row.claims[:CLAIMS_CHECKED]]
        stated = self._knowledge.stated_in(ids, self._inquiry)
        inquiry, fell = self._inquiry, False
        for hit in hits:
            own = [item for item in stated if item[0].memory_id == hit.memory_id]
            topical = [item for item in own if inquiry.touches(item[0])]
            self._stated[hit.memory_id] = [
                period for _, period, _ in topical if period and inquiry.wants(period)
            ]
            if any(ended for _, _, ended in own):
                self.superseded.add(hit.memory_id)
                deciding = [item for item in topical if inquiry.asks_for(item[0])] or topical or own
                if all(ended and not (period and inquiry.wants(period)) for _, period, ended in deciding):
                    fell |= self._demote(hit, deciding[0][0])
        return fell

    def _demote(self, hit: Hit, claim: Claim) -> bool:
        """What replaced it joins the facts, and goes before it if that too has a word of the query."""
        if self._inquiry.question.listing:
            return False
        hit.score *= SUPERSEDED
        last = self._knowledge.last_word(claim)
        if last is None or last.memory_id == hit.memory_id:
            return True
        if not self._scoped and self._inquiry.touches(claim):
            period = self._knowledge.period_of(last)
            self._stated[hit.memory_id] += [period] if period and self._inquiry.wants(period) else []
        for other in self.hits:
            if other.memory_id == last.memory_id and other.matches:
                other.score, other.weak = max(other.score, hit.score + 0.01), other.weak and hit.weak
        return True
