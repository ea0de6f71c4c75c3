"""The tests of the manual do fail on an example that is wrong."""

import socket

import pytest

from corememory.base.errors import CoreMemoryError
from tests.support.emulators import eventually
from tests.support.manual import Block
from tests.support.reader import reader_in

PRINTS = ("sh", """echo '{"city": "Porto", "tags": ["a", "b"]}'""")
WRONG = {
    "a broken promise": [("python", "print(1 + 1)  # 3")],
    "a failing command": [("sh", "false | cat\ntrue")],
    "other text": [PRINTS, ("text", '{"city": "Lisbon"...')],
    "a part of the text": [PRINTS, ("text", '{"city": "Porto"')],
    "another value": [PRINTS, ("json", '{"tags": ["b"]}')],
    "another key": [PRINTS, ("json", '{"town": "..."}')],
    "output of nothing": [("text", "Done.")],
    "an unknown key of corememory.yaml": [("yaml", "feilds: {}")],
    "a language that nothing runs": [("swift", "print(1)")],
    "no language": [("", "corememory users")],
    "an unlisted target": [("sh", "make clean")],
}


def follow(folder, blocks, lead=""):
    with reader_in(folder) as reader:
        reader.follow([Block("page.md", 1, language, code, lead) for language, code in blocks])
    return reader


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_example_fails(tmp_path, name):
    with pytest.raises((AssertionError, CoreMemoryError)):
        follow(tmp_path, WRONG[name])


def test_a_saved_file_must_be_used(tmp_path):
    with pytest.raises(AssertionError, match="No later block"):
        follow(tmp_path, [("python", "print(")], "Save this as `chat.py`:")


def test_variables_carry_over_and_output_may_be_shortened(tmp_path):
    blocks = [("sh", "CITY=Porto"), ("sh", """echo "{\\"city\\": \\"$CITY\\", \\"n\\": 1}" """)]
    reader = follow(tmp_path, [*blocks, ("json", '{"city": "P..."}'), ("text", '{"city": ... 1}')])
    assert "Porto" in reader.printed


def test_an_error_from_the_server_fails_and_the_server_is_stopped(tmp_path):
    with pytest.raises(AssertionError, match="unauthenticated"), reader_in(tmp_path) as reader:
        reader.sh("corememory serve\ncurl -X POST http://127.0.0.1:8765/v1/get_profile")
    eventually(lambda: not is_listening(int(reader.port)))


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
