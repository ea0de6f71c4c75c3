import math
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from corememory.adapters import local_embedder, local_reranker
from corememory.adapters.local_embedder import LocalEmbedder
from corememory.adapters.local_files import ModelFiles
from corememory.adapters.local_reranker import LocalReranker
from corememory.base.errors import Unavailable

TEXTS = ["I adopted a puppy last week.", "The invoice is due on Friday.", "We hiked up the glacier. " * 400]


def download(module, *names):
    """Only a failed download skips a test. A model that is there must load."""
    try:
        for name in ("tokenizer.json", *names):
            ModelFiles(module.REPOSITORY, module.REVISION, None).find(name)
    except OSError as error:
        pytest.skip(f"NOT TESTED. {module.REPOSITORY} could not be downloaded ({type(error).__name__})")


@pytest.fixture(scope="module")
def embedder():
    download(local_embedder, "onnx/model_quantized.onnx")
    return LocalEmbedder()


def test_a_question_lies_nearest_to_its_answer(embedder):
    (question,) = embedder.embed(["Do I have a dog?"], "query")
    scores = [sum(a * b for a, b in zip(question, v, strict=True)) for v in embedder.embed(TEXTS, "document")]
    assert scores[0] > 0.3 > max(scores[1:])


def test_a_vector_depends_on_neither_its_batch_nor_its_thread(embedder):
    with ThreadPoolExecutor(3) as pool:
        alone = list(pool.map(lambda text: embedder.embed([text], "document")[0], TEXTS))
    assert embedder.embed(TEXTS + TEXTS[:1], "document") == alone + alone[:1]


def test_any_text_gets_a_vector_of_length_one(embedder):
    vectors = embedder.embed(["", "\x00", "half \ud83d", "東京", "x" * 50_000], "document")
    assert [math.hypot(*vector) for vector in vectors] == pytest.approx([1] * 5)


def test_once_downloaded_the_model_needs_no_network(embedder, monkeypatch):
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address) or [])
    assert LocalEmbedder().embed(TEXTS[:1], "document") == embedder.embed(TEXTS[:1], "document")
    assert not attempts


def test_a_missing_or_broken_model_is_unavailable_with_advice(tmp_path):
    with pytest.raises(Unavailable, match="holds no tokenizer.json.*COREMEMORY_EMBEDDER=none"):
        LocalEmbedder(str(tmp_path)).embed(["a"], "query")
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(Unavailable, match="COREMEMORY_RERANKER=none"):
        LocalReranker(str(tmp_path)).score("a", ["b"])


def test_each_folder_is_its_own_vector_space(tmp_path):
    folders = [None, str(tmp_path / "a/model"), str(tmp_path / "b/model")]
    assert len({LocalEmbedder(folder).name for folder in folders}) == 3


def test_the_reranker_gives_the_scores_that_its_authors_publish():
    """The example and its scores are from the model card of cross-encoder/ms-marco-MiniLM-L6-v2."""
    download(local_reranker, "config.json", "model.safetensors")
    reranker = LocalReranker()
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert reranker.score("How many people live in Berlin?", passages) == pytest.approx(
        [8.607, -4.320], abs=0.02
    )


def test_numpy_is_imported_before_onnxruntime_can_race_another_thread_for_it(tmp_path):
    program = """
import contextlib, sys
from corememory.adapters.local_embedder import LocalEmbedder
from corememory.base.errors import Unavailable

sys.addaudithook(lambda event, args: event == "import" and print(args[0]))
with contextlib.suppress(Unavailable):
    LocalEmbedder(sys.argv[1]).embed(["Hello"], "query")
"""
    run = subprocess.run(
        [sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True
    )
    imported = run.stdout.split()
    assert imported.index("numpy") < imported.index("onnxruntime")
