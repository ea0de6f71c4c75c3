import pytest

from corememory.transfer.formats.quoting import split_body
from tests.support.import_files import SAMPLES, read, said


def test_only_the_owners_mail_less_its_quotes_is_their_words():
    memories, _ = read(SAMPLES / "inbox.mbox")
    assert said(memories) == [
        ("other", "I work at Initech now, next to the café.\nFrom Monday I commute."),
        ("user", "Congratulations! I live in Porto."),
    ]
    assert memories[0]["context"]["speaker"] == "Zoë Marsh"
    assert len({memory["context"]["conversation_id"] for memory in memories}) == 1
    unknown, report = read(SAMPLES / "reply.eml")
    assert said(unknown) == [("other", "I like crêpes & cider.")] and "--me" in report.notices[0]
    assert said(read(SAMPLES / "reply.eml", me=["ADA@example.org"])[0])[0][0] == "user"


@pytest.mark.parametrize(
    "quoted",
    [
        "On Mon, 4 Mar 2024 at 09:00, Bo <bo@example.org> wrote:\nI live in Oslo.",
        "Am 04.03.2024 um 09:00 schrieb Bo:\n\n> I live in Oslo.",
        "-----Original Message-----\nI live in Oslo.",
        "________________\nFrom: Bo\nSent: Monday\nTo: Ada\n\nI live in Oslo.",
        "---------- Forwarded message ---------\nI live in Oslo.",
    ],
)
def test_an_earlier_message_is_never_the_senders_own(quoted):
    assert split_body(f"On Monday I row.\n{quoted}")[0] == "On Monday I row."


def test_answers_between_quoted_lines_are_kept():
    assert split_body("On 4 May 2024, Bo wrote:\n> Where?\nIn Porto.\n> When?\nNow.")[0] == "In Porto.\nNow."
