"""The checks of `corememory doctor`. Each returns what it found, or raises an error that says what to do."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from corememory.app.naming import APP_FILE
from corememory.base.emulation import firestore_emulator
from corememory.base.errors import Unavailable
from corememory.base.text import new_id, stable_hash
from corememory.extraction.model.judging import MOST_CHARACTERS
from corememory.extraction.model.traps import try_traps
from corememory.extraction.model.window import Window
from corememory.ports.model import DUE_TO_INPUT, ModelError, Prompt
from corememory.ports.queue import Task, TaskKind
from corememory.ports.store import Filter, Index, Query, delete, put
from corememory.storage.app_copy import app_of
from corememory.storage.markers import mark
from corememory.storage.user_store import Services, UserStore
from corememory.upkeep.probe import OK, SAY_OK, read_probe, try_embedder, try_model
from corememory.wiring import all_indexes

PROBE_USER = "~doctor"
NEEDS = {
    "indexes": "store",
    "queue": "store",
    "triggers": "store",
    "functions": "queue",
    "context": "model",
    "judge": "model",
}
"""The check that must have passed for another to be tried."""
_USE_RULES = "Set COREMEMORY_JUDGE=rules, or use a larger model."
_SET_CONTEXT = (
    "Give the server a larger window (for Ollama, OLLAMA_CONTEXT_LENGTH=32768), or set "
    "COREMEMORY_MODEL_CONTEXT to the one that it has."
)
_AROUND_FILLER = 128
"""The tokens left for the instructions and the server's template."""
_INVOKER = "Its account needs roles/run.invoker on it: apply the Terraform with functions_deployed = true."


class Skipped(Exception):
    """There is nothing to check, for the reason given."""


class Advice(Exception):
    """It works, and a setting would make it better. This does not fail the command."""


def checks(patience: float) -> dict[str, Callable[[Services], str]]:
    """In order. `patience` is the seconds for which a deployed function is awaited."""
    return {
        "store": check_store,
        "indexes": check_indexes,
        "queue": partial(check_queue, patience=patience),
        "triggers": partial(check_triggers, patience=patience),
        "functions": partial(check_functions, patience=patience),
        "app": check_app,  # The functions store their definition when they first run.
        "embedder": check_embedder,
        "reranker": check_reranker,
        "model": check_model,
        "context": check_context,
        "judge": check_judge,
    }


def check_store(services: Services) -> str:
    path = services.shared().path("system", f"doctor-{new_id()}")
    started = time.perf_counter()
    services.store.commit([put(path, {})])
    found = services.store.get(path)
    services.store.commit([delete(path)])
    if found is None:
        raise Unavailable("A document that was just written could not be read.")
    where = f"Firestore, database {services.settings.database}" if services.project else "SQLite"
    return f"{where}: wrote, read and deleted a document in {_since(started)}."


def check_app(services: Services) -> str:
    app = app_of(services)
    if services.app is None and Path(APP_FILE).exists():
        from corememory.app_file import read_app_file

        if read_app_file(Path(APP_FILE)).model_dump_json() != app.model_dump_json():
            raise Advice(f"{APP_FILE} is valid, and not in use yet. Start the server here, or deploy.")
    if app.is_empty:
        raise Skipped("No corememory.yaml defines fields, topics, templates or mirrors.")
    counts = (
        f"Fields: {len(app.fields)}, topics: {len(app.remember) + len(app.ignore)}, "
        f"templates: {len(app.templates)}, mirrors: {len(app.mirror)}."
    )
    if app.fields and services.model is None:
        raise Advice(
            f"{counts} With no model, little but a writer's `facts` and profile_update fills a field."
        )
    return counts


def check_indexes(services: Services) -> str:
    if services.project and firestore_emulator():
        raise Skipped("The emulator runs any query, with an index or without.")
    space, vector = services.space(PROBE_USER), None
    if services.embedder:
        with suppress(Unavailable):  # The embedder's own check reports it.
            (vector,) = services.embedder.embed(["index"], "query")
    shapes = [index for index in all_indexes() if vector or not index.vector]
    missing = []
    for index in shapes:
        try:
            if vector and index.vector:
                space.store.nearest(_query(space, index), vector)
            else:
                space.store.query(_query(space, index))
        except Unavailable:
            fields = [*index.equal, index.contains, *index.order, index.vector and "vector"]
            missing.append(f"{index.collection} ({', '.join(name for name in fields if name)})")
    if missing:
        raise Unavailable(
            f"{len(missing)} of {len(shapes)} kinds of query fail, such as {'; '.join(missing[:3])}. Run "
            "`corememory init` or `make firebase-files`, deploy the indexes, and wait for them to build."
        )
    return f"All {len(shapes)} kinds of query run."


def check_queue(services: Services, patience: float) -> str:
    if not services.project:
        services.queue.enqueue(Task(kind="fold", uid=PROBE_USER, name=stable_hash(PROBE_USER)))
        return "The data folder's queue took a task. `corememory serve` runs them."
    _need_functions(services)
    space, started = services.space(PROBE_USER), time.perf_counter()
    (marker,) = mark(space, "host")
    space.commit(marker)
    services.queue.enqueue(Task(kind="fold", uid=space.uid, name=new_id()))
    if not _comes_true(lambda: space.store.get(marker.path) is None, patience):
        raise Unavailable(
            f"A task was queued, but `corememoryfold` did not finish it. See its log. {_INVOKER}"
        )
    took = _since(started)
    others: tuple[TaskKind, ...] = ("job", "sweep")
    for kind in others:
        services.queue.enqueue(Task(kind=kind, uid=space.uid, name=new_id()))
    return f"Each queue took a task, and the fold's ran in {took}."


def check_triggers(services: Services, patience: float) -> str:
    if not services.project:
        raise Skipped("Only Firestore has them.")
    _need_functions(services)
    space, id, started = services.space(PROBE_USER), new_id(), time.perf_counter()
    space.commit(put(space.path("memories", id), {"content": "A check of the triggers."}))
    try:
        noticed = _comes_true(lambda: space.store.get(space.path("index", id), ()) is not None, patience)
    finally:
        space.commit(delete(space.path("memories", id)))
    if not noticed:
        raise Unavailable(
            "A memory was written, but not folded. Check that `corememory_memory_written` is deployed with "
            f"this COREMEMORY_ROOT and COREMEMORY_DATABASE, and see its log. {_INVOKER}"
        )
    return f"A memory written straight to Firestore was folded in {_since(started)}."


def check_functions(services: Services, patience: float) -> str:
    """The other checks use the credentials of whoever runs them."""
    if not services.project:
        raise Skipped("Only Firebase has them.")
    _need_functions(services)
    space, id = services.space(PROBE_USER), new_id()
    services.queue.enqueue(Task(kind="probe", uid=space.uid, name=id, ref=id))
    _comes_true(lambda: read_probe(space, id) is not None, patience)
    if (probe := read_probe(space, id)) is None:
        raise Unavailable(f"`corememoryjob` did not answer. Deploy this release, and see its log. {_INVOKER}")
    if probe.fault:
        raise Unavailable(f"With the functions' own account and settings: {probe.fault}")
    if not probe.reached:
        raise Skipped("The functions have neither a model nor an embedder.")
    return f"As their own account, they reach {' and '.join(probe.reached)}."


def check_embedder(services: Services) -> str:
    if services.embedder is None:
        raise Skipped("None is set, so search is by keyword. See COREMEMORY_EMBEDDER.")
    return f"{services.embedder.name} gives {try_embedder(services.embedder)} dimensions."


def check_reranker(services: Services) -> str:
    if services.reranker is None:
        raise Skipped("None is set. See COREMEMORY_RERANKER.")
    services.reranker.score("check", ["A check of the reranker."])
    return "It scores a text."


def check_model(services: Services) -> str:
    if services.model is None:
        raise Skipped("None is set, so the profile comes from rules alone. See COREMEMORY_MODEL.")
    started = time.perf_counter()
    try_model(services.model)
    return f"{services.model.name} answered in {_since(started)}."


def check_context(services: Services) -> str:
    """A word is at least one token, so a server that counts fewer has dropped some."""
    if (model := services.model) is None:
        raise Skipped("It needs a model.")
    window = Window(services.settings.model_context)
    words, started = min(window.for_prompt, MOST_CHARACTERS // 3), time.perf_counter()
    filler = " ".join(["one", "two", "red", "sea"] * ((words - _AROUND_FILLER) // 4))
    # The id keeps a server from leaving a cached prompt out of its count.
    data = json.dumps({"id": new_id(), "filler": filler})
    try:
        counted = model.generate(Prompt(SAY_OK, data, OK, min(window.for_reply, 8192))).input_tokens
    except ModelError as error:
        if error.cause == "too_long":
            raise Advice(
                f"A prompt of {words:,} tokens was refused, as large batches will be. {_SET_CONTEXT}"
            ) from None
        if error.cause == "timeout":
            raise Advice(
                f"A prompt of {words:,} tokens timed out. Raise COREMEMORY_MODEL_TIMEOUT, or lower "
                "COREMEMORY_MODEL_CONTEXT for smaller batches."
            ) from None
        if not error.input_tokens:
            raise
        counted = error.input_tokens
    if 0 < counted < 0.9 * words:
        raise Unavailable(f"The server read only {counted:,} of a prompt's {words:,} tokens. {_SET_CONTEXT}")
    return f"A full-size prompt of {words:,} tokens was answered in {_since(started)}."


def check_judge(services: Services) -> str:
    if (model := services.model) is None:
        raise Skipped("It needs a model.")
    if services.settings.judge == "rules":
        raise Skipped("COREMEMORY_JUDGE is `rules`, so the rules check the model's claims.")
    window = Window(services.settings.model_context)
    try:
        results = try_traps(lambda prompt: model.generate(window.fitted(prompt)).text)
    except ModelError as error:
        if error.cause not in DUE_TO_INPUT:
            raise
        raise Advice(f"{model.name} gave no usable verdicts ({error}) {_USE_RULES}") from None
    right = results.tried - results.believed - results.doubted
    score = f"{model.name} judged {right} of {results.tried} test claims rightly"
    if not results.passed:
        raise Advice(
            f"{score}: it believed {results.believed} false ones and doubted {results.doubted} true ones. "
            f"{_USE_RULES}"
        )
    return f"{score}."


def _need_functions(services: Services) -> None:
    if not services.triggers:
        setting = "CLOUD_TASKS_EMULATOR_HOST" if firestore_emulator() else "COREMEMORY_SERVICE_ACCOUNT"
        raise Skipped(f"Tasks run in this process. To check the functions, set {setting}.")


def _query(space: UserStore, index: Index) -> Query:
    where: list[Filter] = [(name, "==", "") for name in index.equal]
    if index.contains:
        where.append((index.contains, "contains", ""))
    collection = index.collection if index.group else space.path(index.collection)
    return Query(collection, where, index.order, limit=1, fields=(), group=index.group)


def _comes_true(test: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (passed := test()) and time.monotonic() < deadline:
        time.sleep(0.25)
    return passed


def _since(started: float) -> str:
    return f"{time.perf_counter() - started:.2f} s"
