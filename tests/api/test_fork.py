"""The embedded library in a forked worker. Each case runs in a process of its own, which may fork freely."""

import subprocess
import sys

import pytest

from corememory import CoreMemory
from tests.support.server import environment

OPENING = """
import multiprocessing, sys, threading
from corememory import CoreMemory
from corememory.base.locks import lock_for

memory, forking = CoreMemory.local(sys.argv[1]), multiprocessing.get_context("fork")
ada, go = memory.user("ada"), forking.Event()

def work():
    go.wait()
    for number in range(20):
        ada.create_memory(content=f"Note {number}", tags=["child"])
    assert ada.get_profile().statistics.total_memories >= 20

worker = forking.Process(target=work, daemon=True)
"""
CASES = {
    "the parent closes": """
ada.create_memory(content="First")
worker.start()
memory.close()
""",
    "a thread is folding": """
ada.create_memories(memories=[{"content": f"I met friend {n} in Porto."} for n in range(100)])
lock = lock_for("fold", memory.services.space("ada").path())
while lock.acquire(blocking=False):
    lock.release()
    go.wait(0.002)
worker.start()
""",
    "a thread is building a model": """
import pydantic
from corememory.base.shapes import Shape
building = threading.Event()

class Slow:
    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler):
        building.set()
        threading.Event().wait(0.5)
        return handler(int)

threading.Thread(target=pydantic.create_model("Built", __base__=Shape, n=(Slow, 0))).start()
building.wait()
worker.start()
""",
    "a thread is importing a module that builds a model": """
import pathlib
importing = threading.Event()
pathlib.Path(sys.argv[1], "late.py").write_text('''
import __main__, time
from corememory.base.shapes import Shape
__main__.importing.set()
time.sleep(0.3)
class Built(Shape):
    n: int
done = Built(n=1)
''')
sys.path.append(sys.argv[1])
threading.Thread(target=__import__, args=["late"]).start()
importing.wait()

def import_and_work():
    assert sys.modules["late"].done
    work()

worker = forking.Process(target=import_and_work, daemon=True)
worker.start()
""",
}


@pytest.mark.parametrize("case", CASES)
def test_a_forked_worker_answers_and_its_writes_are_kept(tmp_path, case):
    script = f"{OPENING}{CASES[case]}go.set()\nworker.join(120)\nsys.exit(worker.exitcode != 0)"
    ran = subprocess.run(
        [sys.executable, "-c", script, tmp_path], env=environment(), capture_output=True, timeout=240
    )
    assert ran.returncode == 0, ran.stderr
    with CoreMemory.local(tmp_path, background=False, embedder="none") as memory:
        assert len(memory.user("ada").list_memories(tags=["child"]).memories) == 20
