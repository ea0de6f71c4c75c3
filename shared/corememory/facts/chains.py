"""Reading the claims that bear on a claim, under every name of its subject and object."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import product

from corememory.base.slices import slices
from corememory.extraction.claim import USER, Claim
from corememory.extraction.keys import fact_key
from corememory.facts.entities.directory import Directory, Entity
from corememory.facts.indexes import NEWEST
from corememory.facts.predicates import chain_of, is_favorite, is_read_whole, rival_predicates
from corememory.facts.timeline import FactPeriod, periods_from
from corememory.ports.store import MAX_ALTERNATIVES, Filter, Query

DEPTH = 500
_KEYS_PER_QUERY = MAX_ALTERNATIVES // 2
_CLOCK_SKEW = timedelta(seconds=5)
"""A memory stamped by a clock that is just ahead of ours is not a plan."""


class Chains:
    """The facts behind claims, for one caller and one request.

    Each chain is read once, to its newest `depth` claims, and as many again from before `as_of`.
    With `rejected`, it reads what the owner rejected instead. `added` are claims to try out, as if stored.
    """

    def __init__(
        self,
        directory: Directory,
        as_of: datetime | None = None,
        depth: int = DEPTH,
        rejected: bool = False,
        added: Sequence[Claim] = (),
    ) -> None:
        self.directory = directory
        self.call = directory.call
        self.as_of = as_of
        self.shown: list[Filter] = [self.call.caller.visible, ("rejected", "==", rejected)]
        self._depth = depth
        self._added = list(added)
        self.rejected = rejected
        self._rejections = frozenset(directory.owner_edits.rejections)
        self._read: set[tuple[str, ...]] = set()
        self._periods: dict[str, FactPeriod] = {}

    def periods(self, claims: Sequence[Claim]) -> list[FactPeriod | None]:
        """The period that each claim supports. An ending, or a claim that was rejected, supports none."""
        self.directory.named(key for claim in claims for key in claim.entities)
        chains = {chain_of(self._resolved(claim)): claim for claim in claims if not claim.ends}
        new = [claim for chain, claim in chains.items() if chain not in self._read]
        self._read |= chains.keys()
        found = self._added.copy() if new else []
        keys: list[str] = []
        for claim in new:
            if is_read_whole(claim):
                subjects, _ = self.names(claim)
                found += self._newest("subject_key", subjects, ("predicate", "==", claim.predicate))
            else:
                keys += self._chain_keys(claim)
        found += self._newest("fact", keys)
        others = {key for claim in self._other_favorites(found) for key in self._chain_keys(claim)}
        self._settle([*found, *self._newest("fact", sorted(others - set(keys)))])
        return [self._periods.get(claim.id) for claim in claims]

    def settled(self) -> list[FactPeriod]:
        """Every period of the chains that have been read."""
        return list({period.id: period for period in self._periods.values()}.values())

    def _chain_keys(self, claim: Claim) -> list[str]:
        return [key for rival in rival_predicates(claim.predicate) for key in self.forms(claim, rival)]

    def _other_favorites(self, claims: Sequence[Claim]) -> list[Claim]:
        kinds = {(claim.subject_key, claim.detail) for claim in claims if is_favorite(claim)}
        liked = self._newest("subject_key", sorted({key for key, _ in kinds}), ("predicate", "==", "likes"))
        return [claim for claim in liked if (claim.subject_key, claim.detail) in kinds]

    def names(self, claim: Claim) -> tuple[list[str], list[str]]:
        """The keys of every name of the claim's subject, and of its object."""
        subject, object = self.entities(claim)
        return subject.keys if subject else [claim.subject_key], object.keys if object else [claim.object_key]

    def forms(self, claim: Claim, predicate: str | None = None) -> list[str]:
        """The fact keys of the claim under each of those names."""
        keys = [fact_key(s, predicate or claim.predicate, o) for s, o in product(*self.names(claim))]
        return keys if predicate not in (None, claim.predicate) else list(dict.fromkeys([claim.fact, *keys]))

    def entities(self, claim: Claim) -> tuple[Entity | None, Entity | None]:
        """The claim's subject and object, where they are entities."""
        return (
            self.directory.entity(claim.subject_key) if claim.subject_key != USER else None,
            self.directory.entity(claim.object_key) if claim.object_key in claim.entities else None,
        )

    def _resolved(self, claim: Claim) -> Claim:
        subject, object = self.entities(claim)
        update: dict[str, str | bool] = {"rejected": False}
        if subject and subject.id != claim.subject_key:
            update |= {"subject": subject.name, "subject_key": subject.id}
        if object and object.id != claim.object_key:
            update |= {"object": object.name, "object_key": object.id}
        return claim.model_copy(update=update)

    def _settle(self, claims: Iterable[Claim]) -> None:
        equal: dict[tuple[str, str, str], list[Claim]] = defaultdict(list)
        for claim in {claim.id: claim for claim in claims}.values():
            if self.rejected or not self._rejections or self._rejections.isdisjoint(self.forms(claim)):
                resolved = self._resolved(claim)
                equal[resolved.subject_key, resolved.predicate, resolved.object_key].append(resolved)
        for group in equal.values():
            key = min(group, key=lambda claim: (claim.said_at, claim.id)).fact
            for claim in group:
                claim.fact = key
        moment = self.as_of or self.call.space.now() + _CLOCK_SKEW
        for period in periods_from((claim for group in equal.values() for claim in group), moment):
            period.status = "rejected" if self.rejected else period.status
            self._periods |= {claim.id: period for claim in period.claims}

    def _newest(self, field: str, keys: Sequence[str], *where: Filter) -> list[Claim]:
        """The newest claims of each key. Keys share a query unless one may be crowding out the rest."""
        found = []
        for batch in slices(list(keys), _KEYS_PER_QUERY):
            claims = self._query((field, "in", batch), *where)
            if len(claims) == self._depth and len(batch) > 1:
                claims = [claim for key in batch for claim in self._newest(field, [key], *where)]
            elif len(claims) == self._depth and self.as_of:
                claims += self._query((field, "in", batch), *where, ("valid_from", "<=", self.as_of))
            found += claims
        return found

    def _query(self, *where: Filter) -> list[Claim]:
        space = self.call.space
        docs = space.store.query(Query(space.path("claims"), [*self.shown, *where], NEWEST, self._depth))
        return [Claim.model_validate(doc.data) for doc in docs]
