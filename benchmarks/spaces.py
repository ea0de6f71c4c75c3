"""What an app's 30 fields and a user's 10 spaces add to the Firestore reads and writes of everyday work."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import harness
from benchmarks.operation_counts import LONE, Platform
from corememory.access.caller import DEFAULT_GRANT, DEFAULT_PROFILE_READ, caller_for
from corememory.access.tokens import issue_token
from corememory.app.definition import NO_APP, AppDefinition
from corememory.base.slices import slices
from corememory.storage.user_store import DEFAULT_SPACE

FIELDS = AppDefinition.parse(
    {
        "fields": {
            f"field_{n}": {"type": "list" if n % 3 else "number", "sensitive": n > 24} for n in range(30)
        }
    }
)
SPACES = [DEFAULT_SPACE, *(f"agent{number}" for number in range(1, 10))]


def filling() -> list[dict[str, Any]]:
    """A memory for each field, with a value of it."""
    return [
        {"content": f"It is {n}.", "facts": [{"predicate": name, "object": str(n), "quote": f"It is {n}"}]}
        for n, name in enumerate(FIELDS.fields)
    ]


def measure(data: Path, size: int, app: AppDefinition, spaces: list[str], used: str) -> dict[str, str]:
    """Every space has the same memories. The work is done in the one that is `used`."""
    costs = {}
    with harness.deployment("firestore", embedder="none") as memory:
        memory.services.app = app
        platform = Platform(memory)
        memory.services.embedder = platform.services.embedder
        for name in spaces:
            notes = [*harness.notes(data, size if name in (DEFAULT_SPACE, used) else 10), *filling()]
            for some in slices(notes, 500):
                memory.user("ada", space=name).create_memories(memories=some)
        memory.settle("ada")
        assert len(memory.user("ada", space=used).get_profile().app or {}) == len(app.fields)
        platform.now = memory.services.clock()
        account, platform.space = platform.space, platform.services.space("ada", used)
        own, sharing = (
            issue_token(account, caller_for("Coach", scopes, used))
            for scopes in (DEFAULT_GRANT, [*DEFAULT_GRANT, DEFAULT_PROFILE_READ])
        )

        filled = {"facts": [{"predicate": "field_0", "object": "7", "quote": "had lunch"}]}
        work: dict[str, Callable[[], None]] = {
            "get_profile": lambda: platform.get_profile(own),
            "get_profile, with the default space's": lambda: platform.get_profile(sharing),
            "A lone write by an app": lambda: platform.app_writes("lone", LONE),
            "A lone write over HTTP": lambda: platform.api_writes(own),
            "A lone write by an app, with a field's value": lambda: platform.app_writes(
                "more", LONE | filled
            ),
        }
        for name, run in work.items():
            platform.pass_time(60)
            with harness.billed(memory) as cost:
                run()
                platform.pass_time(30, steps=30)
            costs[name] = f"{cost.reads}, {cost.writes}"
    return costs


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--size", type=int, default=1000)
    arguments = parser.parse_args()
    setups = {
        "No fields or spaces": (NO_APP, SPACES[:1], DEFAULT_SPACE),
        "Both, in the default space": (FIELDS, SPACES, DEFAULT_SPACE),
        "Both, in another space": (FIELDS, SPACES, SPACES[-1]),
    }
    for title, setup in setups.items():
        print(f"{title}: reads, writes")
        for name, cost in measure(arguments.data, arguments.size, *setup).items():
            print(f"  {name:<48}{cost}", flush=True)


if __name__ == "__main__":
    main()
