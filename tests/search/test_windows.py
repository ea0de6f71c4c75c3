from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from corememory.search.windows import EARLIEST, LATEST, window_in

ZONE = ZoneInfo("America/Los_Angeles")
THURSDAY = datetime(2025, 3, 13, 18, 30, tzinfo=ZONE)


def local(moment):
    return None if moment in (EARLIEST, LATEST) else moment.astimezone(ZONE).strftime("%Y-%m-%d")


@pytest.mark.parametrize(
    ("query", "start", "end"),
    [
        ("what did I do yesterday", "2025-03-12", "2025-03-13"),
        ("the day before yesterday", "2025-03-11", "2025-03-12"),
        ("meetings last week", "2025-03-03", "2025-03-13"),
        ("last weekend", "2025-03-08", "2025-03-10"),
        ("this month", "2025-03-01", "2025-04-01"),
        ("Last month's bills", "2025-02-01", "2025-03-01"),
        ("next week", "2025-03-17", "2025-03-24"),
        ("in the past 3 days", "2025-03-10", "2025-03-14"),
        ("over the last year", "2024-03-13", "2025-03-14"),
        ("a couple of weeks ago", "2025-02-24", "2025-03-03"),
        ("last Thursday", "2025-03-06", "2025-03-07"),
        ("on Monday", "2025-03-10", "2025-03-11"),
        ("since Monday", "2025-03-10", None),
        ("in June", "2024-06-01", "2024-07-01"),
        ("on 3rd of May, 2022", "2022-05-03", "2022-05-04"),
        ("Sept 4, 2021", "2021-09-04", "2021-09-05"),
        ("2024-02-29", "2024-02-29", "2024-03-01"),
        ("before 2020", None, "2020-01-01"),
        ("after March 2024", "2024-04-01", None),
        ("from March to May 2023", "2023-03-01", "2023-06-01"),
        ("between August 11 and August 15 2023", "2023-08-11", "2023-08-16"),
        ("in March last year", "2024-03-01", "2024-04-01"),
        ("trips in March of last year", "2024-03-01", "2024-04-01"),
        ("last summer", "2024-06-01", "2024-09-01"),
        ("summer 2022", "2022-06-01", "2022-09-01"),
        ("March", "2025-03-01", "2025-04-01"),
        ("2024", "2024-01-01", "2025-01-01"),
        ("the day after tomorrow", "2025-03-15", "2025-03-16"),
        ("昨日の会議", "2025-03-12", "2025-03-13"),
        ("2024年5月の旅行", "2024-05-01", "2024-06-01"),
    ],
)
def test_a_window_is_counted_in_the_users_zone(query, start, end):
    window = window_in(query, THURSDAY)
    assert (local(window.start), local(window.end)) == (start, end)


@pytest.mark.parametrize(
    "query",
    ["May I ask", "room 2024", "a letter from April's mother", "2025-13-45", "my last job"],
)
def test_what_only_looks_like_a_time_is_no_window(query):
    assert window_in(query, THURSDAY) is None
