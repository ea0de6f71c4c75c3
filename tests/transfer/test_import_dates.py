from datetime import UTC, datetime

import pytest

from corememory.base.errors import InvalidInput
from corememory.transfer.formats.dates import read_time
from corememory.transfer.formats.items import Unreadable
from corememory.transfer.importing.options import ImportOptions
from tests.support.import_files import only_refusal, read, saved


def test_a_date_that_could_be_either_way_round_is_never_guessed(tmp_path):
    path = saved(tmp_path, "n.csv", "text,date\nOne,05/05/2024\nTwo,01/02/2024\n")
    assert "line 3: The date 01/02/2024 could be day-first or month-first" in only_refusal(read(path))
    assert read(path, dates="day-first")[0][1]["created_at"][:10] == "2024-02-01"
    assert read(path, dates="month-first")[0][1]["created_at"][:10] == "2024-01-02"
    both = saved(tmp_path, "n.csv", "text,date\nOne,13/05/2024\nTwo,05/13/2024\nThree,01/02/2024\n")
    assert "day-first or month-first" in only_refusal(read(both))


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-19T14:30:00Z", "2024/03/19 14:30", "19.03.2024 14:30", "3/19/24 2:30 PM",
        "19-Mar-2024 14:30",
        "March 19th, 2024 at 2:30pm", "Tue, 19 Mar 2024 15:30:00 +0100", "2024-03-19 16:30 GMT+2",
        "2024年3月19日 14:30", 1710858600, "1710858600000", "20240319143000", "45370.6041666667",
    ],
)  # fmt: skip
def test_other_spellings_of_a_time_agree(written):
    assert read_time(written, ImportOptions()) == datetime(2024, 3, 19, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    ["March 19", "Tuesday", "2024", "31/31/2024", "2024-03-19 14:30 IST", "2024-03-19 14:" + "9" * 40],
)
def test_a_time_that_is_not_whole_or_clear_is_refused(written):
    with pytest.raises(InvalidInput, match="is not a date"):
        read_time(written, ImportOptions())


def test_short_dates_in_either_order_are_ambiguous_too():
    for written in ("1.2.24", "01-02-2024 10:00", "Thu 1/2/2024"):
        with pytest.raises(Unreadable):
            read_time(written, ImportOptions())
