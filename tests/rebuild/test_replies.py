import json

import pytest

from corememory.extraction.model.proposing import Proposed, claims_prompt
from corememory.extraction.model.replies import invents, items_in
from corememory.ports.model import ModelError
from corememory.upkeep.rebuild.asking import PROBE

ITEM = {"ref": 1, "quote": "I teach {Latin}.", "subject": "user", "predicate": "teaches", "object": "Latin"}
WHOLE = json.dumps({"claims": [ITEM]})


@pytest.mark.parametrize(
    "reply",
    [
        WHOLE,
        f"```json\n{WHOLE}\n```",
        f"Here is {{what}} I found:\n{WHOLE}\nAnything else? {{}}",
        f'<think>The form is {{"claims": []}}</think>{WHOLE}',
        json.dumps({"reasoning": "Plain.", "claims": [7, {"ref": "one"}, ITEM | {"since": None}]}),
    ],
)
def test_json_is_found_however_it_is_wrapped(reply):
    assert items_in(reply, "claims", Proposed) == [Proposed(**ITEM)]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (" \n", "empty"),
        (WHOLE[:-2], "cut_off"),
        ('The form is {"claims": []}, so: ' + WHOLE[:30], "cut_off"),
        ("I cannot help with that.", "malformed"),
        ("{}", "malformed"),
        ('{"claims": null}', "malformed"),
        ('{"claims": ["teaches Latin"]}', "malformed"),
        (WHOLE.replace("user", "\\ud800"), "malformed"),
        ('{"a":' * 5000, "malformed"),
    ],
    ids=range(9),
)
def test_a_broken_reply_is_never_taken_for_no_facts(reply, cause):
    with pytest.raises(ModelError) as failure:
        items_in(reply, "claims", Proposed)
    assert failure.value.cause == cause
    assert "Latin" not in str(failure.value)


def test_the_schema_uses_only_what_every_server_accepts():
    item = claims_prompt([PROBE]).schema["properties"]["claims"]["items"]
    assert item["required"] == list(Proposed.model_fields)
    assert {word for field in item["properties"].values() for word in field} == {"type", "enum"}


def test_a_name_or_number_from_nowhere_is_an_invention():
    source = "We swam off porto at 7."
    assert not invents("They swim near Porto. Usually at 7.", source)
    assert invents("They swim near Lisbon.", source)
    assert invents("They swim at 9.", source)
