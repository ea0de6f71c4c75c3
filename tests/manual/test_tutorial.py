"""The tutorial is followed from top to bottom. Its last step gets a local server with a scripted model."""

import sysconfig

from tests.support import manual
from tests.support.phrase_model import PhraseModel
from tests.support.reader import reader_in
from tests.support.stand_ins import chat_completions, stand_in

# The new environment borrows the packages of this one. tests/firebase/test_installs.py installs for real.
BORROW = (
    f"""echo "import site; site.addsitedir('{sysconfig.get_path("purelib")}')" """
    """> "$(echo "$VIRTUAL_ENV"/lib/python*/site-packages)/borrowed.pth" """
)


def repeats_its_prompt(reading):
    """Core Memory's own calls go to `reading`. The chat's reply is the system prompt that it sent."""

    def answer(request):
        if (request.path, request.body["model"]) != ("/v1/chat/completions", "YOUR-MODEL"):
            return 404, {}
        if "response_format" in request.body:
            return reading(request)
        return 200, {"choices": [{"message": {"content": request.body["messages"][0]["content"]}}]}

    return answer


def test_the_chat_remembers_across_runs_without_a_model_and_with_one(tmp_path):
    model = PhraseModel({"we're in tulsa now": [{"predicate": "lives_in", "object": "tulsa"}]})
    with stand_in(repeats_its_prompt(chat_completions(model))) as server, reader_in(tmp_path) as reader:
        reader.replacements |= {"pip install .": BORROW, "http://localhost:11434": server.url}
        reader.follow(manual.examples("tutorial.md"))

    _, before, after = reader.printed.split("Assistant:")
    assert '"city":"leeds"' in before
    assert '"city":"tulsa"' in after and '"name":"Sam"' in after
