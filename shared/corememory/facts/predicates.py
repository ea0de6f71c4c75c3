"""Which claims bear on each other, and which displace which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from corememory.base.times import parse_time
from corememory.extraction.claim import Claim
from corememory.extraction.predicates import PREDICATES, is_single
from corememory.language.codes import country_code
from corememory.language.kinds import pet_kind

_PASSING_DAYS = 14
_DAY_OR_MONTH = re.compile(r"\d{4}-\d\d(?:-\d\d)?")


def displaces(new: Claim, old: Claim) -> bool:
    """Whether a later claim ends an earlier one about the same subject, without being an ending itself."""
    row = PREDICATES.get(new.predicate)
    if new.ends or new.fact == old.fact:
        return False
    if row and old.predicate == row.opposite:
        return new.object_key == old.object_key
    if old.predicate != new.predicate or new.change == "also":
        return False
    if not has_one_value(new):
        return is_favorite(new) and new.detail == old.detail and new.said_at != old.said_at
    if new.predicate == "lives_in" and bool(country_code(new.object)) != bool(country_code(old.object)):
        # A city and a country are both true, unless they are known to differ or there was a move.
        return new.detail != old.detail if new.detail and old.detail else new.change == "instead"
    return True


def ended_by(ending: Claim, holding: Sequence[Claim]) -> list[bool]:
    """Which of the facts that hold it ends. One with no object, such as "I quit my job", ends any value."""
    ended = [claim.fact == ending.fact or not ending.object_key for claim in holding]
    if ending.predicate != "has_pet":
        return ended
    # "My dog died" tells of Rex if he is the only one, and "my dog Rex died" also ends a plain "my dog".
    of_kind = [claim for claim in holding if pet_kind(claim.object) == pet_kind(ending.object)]
    is_only = not ending.detail and sum(bool(claim.detail) for claim in of_kind) == 1
    return [
        is_own or (claim in of_kind and (is_only or not claim.detail))
        for is_own, claim in zip(ended, holding, strict=True)
    ]


def lapses_at(claim: Claim) -> datetime | None:
    """When a plan, a task or an aim stops holding, if nothing more is said of it."""
    row = PREDICATES.get(claim.predicate)
    if row is None or not row.lapses:
        return None
    due = [parse_time(f"{claim.detail}-01"[:10])] if _DAY_OR_MONTH.fullmatch(claim.detail) else []
    days = row.lapses if claim.lasting else min(row.lapses, _PASSING_DAYS)
    return max(claim.said_at, claim.valid_from, *due) + timedelta(days=days)


def is_favorite(claim: Claim) -> bool:
    return claim.predicate == "likes" and bool(claim.detail)


def has_one_value(claim: Claim) -> bool:
    """Whether its subject has one value of its predicate at a time."""
    return is_single(claim.predicate) if claim.single is None else claim.single


def is_read_whole(claim: Claim) -> bool:
    """Whether any of a subject's claims of its predicate may bear on any other."""
    return has_one_value(claim) or claim.predicate == "has_pet"


def chain_of(claim: Claim) -> tuple[str, ...]:
    """Claims can bear on each other only if this is the same for them, or both are favourites of one kind."""
    if is_read_whole(claim):
        return claim.subject_key, claim.predicate
    return claim.subject_key, min(rival_predicates(claim.predicate)), claim.object_key


def chains_of(claims: Iterable[Claim]) -> list[list[Claim]]:
    """The claims in groups that bear on no other group."""
    chains: dict[tuple[str, ...], list[Claim]] = defaultdict(list)
    for claim in claims:
        chains[chain_of(claim)].append(claim)
    joined: dict[tuple[str, ...], list[Claim]] = defaultdict(list)
    for key, chain in chains.items():
        kinds = sorted(claim.detail for claim in chain if is_favorite(claim))
        joined[(key[0], kinds[0]) if kinds else key] += chain
    return list(joined.values())


def rival_predicates(predicate: str) -> list[str]:
    """The predicate, and its opposite if it has one."""
    row = PREDICATES.get(predicate)
    return [predicate, row.opposite] if row and row.opposite else [predicate]
