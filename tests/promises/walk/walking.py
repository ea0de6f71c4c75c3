"""An account gets random operations. Each call dies after some commit, and is then repeated.

The promises must hold throughout. A twin account that gets each call once, undisturbed, must end alike.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from corememory import CoreMemory, CoreMemoryError
from corememory.api.table import table
from corememory.base.errors import Forbidden
from corememory.ports.store import delete
from corememory.transfer.erase import read_tombstone
from corememory.upkeep.sweep import sweep
from tests.promises.walk import checks
from tests.promises.walk.moves import EVERY_SCOPE, OPERATIONS, WEIGHTS, Moves

_REPLACING = ("update_memory", "memory_write", "import_upload")
_most_commits = Counter()


class Killed(BaseException):
    pass


class Dying:
    """A store whose process dies just after so many commits, and does nothing more."""

    def __init__(self, store, after=None):
        self._store, self._after, self.commits = store, after, 0

    def __getattr__(self, name):
        if self.commits == self._after:
            raise Killed
        return self._commit if name == "commit" else getattr(self._store, name)

    def _commit(self, writes):
        version = self._store.commit(writes)
        self.commits += 1
        if self.commits == self._after:
            raise Killed
        return version


def attempt(world, caller, operation, arguments, dies_after=None):
    """The outcome, and the number of commits."""
    store = Dying(world.store, dies_after)
    try:
        user = CoreMemory(replace(world.services, store=store), background=False).user("ada", *caller)
        user.call(operation, arguments)
    except Killed:
        return "killed", store.commits
    except CoreMemoryError as error:
        assert error.code != "internal", f"{operation} failed"
        return error.code, store.commits
    return "ok", store.commits


class Walk:
    def __init__(self, world, seed, twin=None):
        self.world, self.twin, self.seed = world, twin, seed
        self.chance, self.step, self.done, self.kills = random.Random(seed), 0, Counter(), 0
        self._worlds = [world, twin] if twin else [world]
        self._owners_name, self._before = None, {}

    def continued_in(self, world, twin):
        """The same walk, from where it stands, in two copies of its world."""
        walk = Walk(world, self.seed, twin)
        walk.step, walk._owners_name, walk._before = self.step, self._owners_name, self._before
        return walk

    def run(self, operations):
        """An operation counts once, however often it is called."""
        while self.done.total() < operations:
            (drawn,) = self.chance.choices(OPERATIONS, [WEIGHTS[name] for name in OPERATIONS])
            played = self.play("reopen_account" if read_tombstone(self.world.space()) else drawn)
            if played and (operations - self.done.total()) % 25 == 0:
                self.check_at_rest()

    def play(self, operation, dies_after=None, caller=None):
        """The number of commits that the operation takes, or None if it has nothing to act on."""
        self.step += 1
        arguments, *twins = (
            getattr(Moves(world, random.Random(f"{self.seed} {self.step}"), self.step), operation)()
            for world in self._worlds
        )
        if arguments is None:
            return None
        callers = [(), (), ("Quill",), ("Quill", EVERY_SCOPE)]
        if caller is None:
            caller = self.chance.choice(callers if table()[operation].audience == "anyone" else [()])
        previewed = None if caller else self._previewed(operation, arguments)
        # With no twin to count them, it goes by the most that this operation has taken so far.
        commits = attempt(self.twin, caller, operation, twins[0])[1] if twins else _most_commits[operation]
        dies_after = dies_after or self.chance.randint(1, commits + (not twins) or 1)
        outcome, made = attempt(self.world, caller, operation, arguments, dies_after)
        _most_commits[operation] = max(_most_commits[operation], made)
        self.kills += outcome == "killed"
        outcome = attempt(self.world, caller, operation, arguments)[0]
        self.done[operation] += 1
        try:
            self._check(operation, arguments, caller, outcome, previewed)
        except AssertionError as error:
            where = f"{operation} as {caller[:1] or 'owner'}, killed after commit {dies_after}"
            raise AssertionError(f"{error} (seed {self.seed}, step {self.step}: {where})") from error
        return max(commits, 1)

    def _previewed(self, operation, arguments):
        if operation == "forget_entity":
            return set(self.world.user().forget_entity(**arguments, dry_run=True).memory_ids)
        if operation == "delete_memory":
            return {
                arguments["id"],
                *self.world.user().delete_memory(**arguments, dry_run=True).also_deleted,
            }
        return None

    def _check(self, operation, arguments, caller, outcome, previewed):
        for world in self._worlds:
            with suppress(Forbidden):
                world.user().list_links(limit=1)
        documents = self.world.documents()
        if self.twin:
            checks.check_alike(documents, self.twin.documents(only=checks.STATE))
        checks.check_forgotten(self.world, documents)

        gone = {
            path.partition("/")[2]
            for path in self._before.keys() - documents.keys()
            if path.startswith("memories/")
        }
        self._before = documents
        if previewed is not None:
            assert gone == previewed, "loss: what went is not what was previewed"
        elif caller == ("Quill",) or (table()[operation].effect == "write" and operation not in _REPLACING):
            assert not gone or operation == "reopen_account", "loss: a memory went"
        self._check_owner_wins(operation, arguments, caller, outcome)

    def _check_owner_wins(self, operation, arguments, caller, outcome):
        if operation in ("clear_profile", "erase_account") or arguments == {"path": "/preferred_name"}:
            self._owners_name = None
        elif operation == "profile_update" and not caller and outcome == "ok":
            self._owners_name = arguments["patch"].get("preferred_name", self._owners_name)
        if self._owners_name:
            found = self.world.user().profile_get().wire()["profile"].get("preferred_name")
            assert found == self._owners_name, "owner: a value was overruled"

    def check_at_rest(self):
        """Hours pass, and the background work is done."""
        for world in self._worlds:
            world.clock.advance(5.5 * 3600)
            sweep(world.services)
            world.deliver()
        self._before = documents = self.world.documents()
        try:
            checks.check_forgotten(self.world, documents)
            checks.check_hidden(self.world, documents)
            checks.check_grounded(self.world, documents)
            if "system/fold" in documents:
                checks.check_exact(self.world)
        except Forbidden:
            assert list(documents) == ["system/erased"], "forgetting: an erased account has documents"
        except AssertionError as error:
            raise AssertionError(f"{error} (seed {self.seed}, at rest after step {self.step})") from error
        finally:
            _drop(self.world, "ada-again")


def _drop(world, uid):
    space = world.space(uid)
    paths = [space.path(path) for path in world.documents(uid)]
    for start in range(0, len(paths), 400):
        space.commit(*map(delete, paths[start : start + 400]))
    world.store.scrub(thorough=True)
