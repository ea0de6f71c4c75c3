"""The guides that need a model are followed against a local server with a scripted one.

That shows that their steps and settings work, and says nothing of what a real model would find.
"""

import pytest

from tests.support import manual
from tests.support.phrase_model import PhraseModel
from tests.support.reader import reader_in
from tests.support.stand_ins import chat_completions, stand_in

CLAIMS = {
    "Moro em Braga": [{"predicate": "lives_in", "object": "Braga"}],
    "twice a week": [{"predicate": "runs_per_week", "object": "2"}],
}


@pytest.fixture
def reader(tmp_path):
    with stand_in(chat_completions(PhraseModel(CLAIMS))) as server:
        settings = {"COREMEMORY_MODEL": "openai:scripted", "COREMEMORY_MODEL_URL": f"{server.url}/v1"}
        with reader_in(tmp_path, **settings) as reader:
            yield reader


def test_a_field_of_the_apps_own_fills_without_a_model_and_with_one(reader):
    reader.follow(manual.examples("guides/app.md"))


def test_a_model_reads_what_the_rules_cannot(reader):
    reader.follow(manual.examples("guides/model.md"))
