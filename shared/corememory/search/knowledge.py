"""What the fact graph adds to a search: the facts asked for, and which statements no longer hold."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from corememory.access.caller import Call
from corememory.extraction.claim import USER, Claim
from corememory.facts.chains import Chains
from corememory.facts.entities.directory import Directory, Entity
from corememory.facts.indexes import NEWEST
from corememory.facts.predicates import displaces, has_one_value, rival_predicates
from corememory.facts.timeline import FactPeriod
from corememory.language.names import name_key, name_words, short_forms
from corememory.ports.store import MAX_ALTERNATIVES, Filter, Query
from corememory.search.inquiry import DATED_ASPECTS, Inquiry

DEPTH = 6
"""The claims read of one chain."""
ASKED = 8
"""The claims read for one part of a question."""
OWNER_CLAIMS = 25
MAX_SPELLINGS = 8
MAX_ENTITIES = 2
MAX_KEYS = MAX_ALTERNATIVES // 2


class Knowledge:
    """For one caller and one search."""

    def __init__(self, call: Call, as_of: datetime | None) -> None:
        self._space = call.space
        self._tiers = call.caller.tiers
        self.directory = Directory(call)
        self._chains = Chains(self.directory, as_of, DEPTH)
        self._read: dict[str, Claim | None] = {}

    def entities(self, names: Sequence[str]) -> list[Entity]:
        """The known entities among a question's names. A longer name is tried before its parts."""
        spellings = [form for name in names for form in (name, *reversed(short_forms(name_words(name))))]
        known = self.directory.named(name_key(name) for name in spellings[:MAX_SPELLINGS])
        found = [self.directory.entity(named.key) for named in known]
        covered = {word for named in known for word in named.words}
        found += [self.directory.find(name) for name in names if covered.isdisjoint(name_words(name))]
        return list({entity.id: entity for entity in found if entity}.values())[:MAX_ENTITIES]

    def answers(self, inquiry: Inquiry) -> list[FactPeriod]:
        """The facts of the kind that a question asks for, past ones too, the most fitting first."""
        question, entities = inquiry.question, inquiry.entities
        claims: list[Claim] = []
        if question.predicate and inquiry.subjects:
            claims += self._claims(*_saying(inquiry.subjects, question.predicate))
        if entities:
            rarest = min(entities, key=lambda entity: sum(named.count for named in entity.names))
            for key in rarest.keys[:3]:
                claims += self._claims(("entities", "contains", key))
        elif (question.aspect or question.window) and not claims:
            aspects: Filter = ("aspect", "in", [question.aspect] if question.aspect else DATED_ASPECTS)
            # Tasks are looked for by the day that they are due, which no index has.
            window = question.window if question.aspect != "Task" else None
            during: list[Filter] = (
                [("valid_from", ">=", window.start), ("valid_from", "<", window.end)] if window else []
            )
            claims += self._claims(aspects, *during)
        return _distinct(self._chains.periods([claim for claim in claims if inquiry.touches(claim)][:ASKED]))

    def about_owner(self) -> list[FactPeriod]:
        """The newest facts that hold of the owner and that a profile may show, those of identity first."""
        claims = self._claims(("aspect", "==", "Identity"), limit=OWNER_CLAIMS)
        claims += self._claims(("subject_key", "==", USER), limit=OWNER_CLAIMS)
        periods = _distinct(
            self._chains.periods([claim for claim in claims if claim.showable and claim.subject_key == USER])
        )
        return [period for period in periods if period.status != "past" and period.best.showable]

    def holding(self, predicates: Sequence[str], limit: int) -> list[FactPeriod]:
        """The owner's facts of these predicates that hold, delicate ones too, from their newest claims."""
        claims = self._claims(("subject_key", "==", USER), ("predicate", "in", list(predicates)), limit=limit)
        return [period for period in _distinct(self._chains.periods(claims)) if period.status == "current"]

    def claims(self, ids: Sequence[str]) -> list[Claim]:
        """Those that the caller may see. Each is read once."""
        if new := [id for id in ids if id not in self._read]:
            docs = self._space.store.get_many(self._space.paths("claims", new))
            self._read |= dict.fromkeys(new) | {doc.id: Claim.model_validate(doc.data) for doc in docs if doc}
        return [claim for id in ids if (claim := self._read[id]) and claim.sensitive in self._tiers]

    def stated_in(
        self, claim_ids: Sequence[str], inquiry: Inquiry | None = None
    ) -> list[tuple[Claim, FactPeriod | None, bool]]:
        """Each claim, its fact, and whether something said later has ended it.

        What cannot be superseded is left out, unless it bears on the inquiry.
        """
        claims = [claim for claim in self.claims(claim_ids) if not claim.rejected and not claim.ends]
        claims = [c for c in claims if _open_ended(c) or (inquiry and inquiry.touches(c))]
        periods = self._chains.periods(claims)
        return [
            (claim, period, self._ended(claim, period)) for claim, period in zip(claims, periods, strict=True)
        ]

    def period_of(self, claim: Claim) -> FactPeriod | None:
        return self._chains.periods([claim])[0]

    def last_word(self, claim: Claim) -> Claim | None:
        """The newest claim that bears on this one."""
        if has_one_value(claim):
            where = _saying(self._chains.names(claim)[0], claim.predicate)
        else:
            keys = [
                key for rival in rival_predicates(claim.predicate) for key in self._chains.forms(claim, rival)
            ]
            where = [("fact", "in", keys[:MAX_KEYS])]
        return next(iter(self._claims(*where, limit=1)), None)

    def _ended(self, claim: Claim, period: FactPeriod | None) -> bool:
        if not _open_ended(claim):
            return False
        if period or not has_one_value(claim):
            return period is not None and period.status == "past" and not period.lapsed
        # It lies deeper in its chain than a search reads, so the chain's newest claim decides.
        last = self.last_word(claim)
        return last is not None and last.valid_from > claim.valid_from and displaces(last, claim)

    def _claims(self, *where: Filter, limit: int = ASKED) -> list[Claim]:
        as_of = self._chains.as_of
        begun: list[Filter] = [("valid_from", "<=", as_of)] if as_of else []
        query = Query(self._space.path("claims"), [*self._chains.shown, *where, *begun], NEWEST, limit)
        return [Claim.model_validate(doc.data) for doc in self._space.store.query(query)]


def _open_ended(claim: Claim) -> bool:
    """What happened, or was said with its own end, stays as true as it was."""
    return claim.valid_until is None and claim.predicate != "did"


def _saying(subjects: list[str], predicate: str) -> list[Filter]:
    return [("subject_key", "in", subjects[:MAX_KEYS]), ("predicate", "==", predicate)]


def _distinct(periods: Iterable[FactPeriod | None]) -> list[FactPeriod]:
    return list({period.id: period for period in periods if period}.values())
