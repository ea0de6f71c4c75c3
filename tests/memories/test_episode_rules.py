import random

import pytest

from corememory.memories.episodes.appending import BATCH
from corememory.memories.episodes.chunks import MAX_CHUNK, MIN_CHUNK, split_text
from corememory.memories.episodes.ledger import mark_of, unseen
from corememory.memories.episodes.message import MAX_BYTES


@pytest.mark.parametrize("seed", range(20))
def test_chunks_join_to_the_text_and_none_is_blank(seed):
    rng = random.Random(seed)
    pieces = ["word ", "End. ", "\n\n", "陶芸。", "x" * 900, " " * 3000, "\r\n", "\u200b" * 2000]
    text = "".join(rng.choices(pieces, [50, 9, 2, 5, 1, 0.5, 2, 0.2], k=1500))
    chunks = split_text(text)
    assert "".join(chunks) == text
    assert all(chunk.replace("\u200b", "").strip() for chunk in chunks)


def test_a_chunk_ends_at_a_paragraph_rather_than_a_sentence():
    first = "A sentence. " * 400 + "\n\n"
    assert split_text(first + "Another one. " * 400)[0] == first
    assert max(map(len, split_text("x" * 20_000))) == MAX_CHUNK


def test_the_longest_message_fits_one_batch():
    assert len(split_text(("x" * MIN_CHUNK + " " + "y" * 2) * (MAX_BYTES // (MIN_CHUNK + 3)))) <= BATCH


@pytest.mark.parametrize(
    ("stored", "sent", "added"),
    [
        ("", "aba", "aba"),
        ("ab", "abab", "ab"),
        ("abcd", "ab", ""),
        ("abcd", "bc", ""),
        ("abcd", "cdef", "ef"),
        ("abcd", "def", "ef"),
        ("abcd", "b", "b"),
        ("abcd", "xd", "xd"),
        ("abcd", "acde", "e"),
        ("abcd", "abxy", "xy"),
        ("Sabc", "Sbcd", "d"),
        ("ABC", "CAD", "D"),
        ("", "AA", "A"),
    ],
)
def test_only_messages_that_do_not_retrace_the_conversation_are_new(stored, sent, added):
    def marks(letters):
        return [mark_of(letter, named=letter.isupper()) for letter in letters]

    assert "".join(sent[position] for position in unseen(marks(stored), marks(sent))) == added
    assert unseen(marks(stored + added), marks(sent)) == []
