"""The bounds on `created_at` that lists, searches and briefs take."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from corememory.base.shapes import Input, fault
from corememory.base.times import Time
from corememory.ports.store import Filter


def _within_the_calendar(moment: Time) -> Time:
    if not 1000 <= moment.year <= 9998:
        raise ValueError("must lie between the years 1000 and 9998")
    return moment


Bound = Annotated[Time, AfterValidator(_within_the_calendar)]


def created_within(start: Time | str | None, end: Time | str | None) -> list[Filter]:
    """The filters for the bounds that are given. `end` itself is outside."""
    bounds: list[Filter] = [("created_at", ">=", start), ("created_at", "<", end)]
    return [bound for bound in bounds if bound[2]]


class Bounded(Input):
    since: Bound | None = Field(None, description="Only memories from this time on.")
    until: Bound | None = Field(None, description="Only memories from before this time.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.since >= self.until:
            raise fault("until", "must be later than `since`")
        return self

    @property
    def dates(self) -> list[Filter]:
        return created_within(self.since, self.until)
