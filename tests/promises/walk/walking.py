"""An account gets random operations, in two spaces and with an app's own fields.

Each call dies after some commit, and is then repeated. The promises must hold throughout. A twin account
that gets each call once, undisturbed, must end alike.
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
from tests.promises.walk.moves import EVERY_SCOPE, OPERATIONS, OWNED, WEIGHTS, Moves
from tests.support.coaching import coaching

SPACES = ("default", "work")
_WIPING = ("erase_account", "reopen_account", "delete_space")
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
        memory = CoreMemory(replace(world.services, store=store), background=False)
        user = memory.user("ada", *caller, space=world.space_name)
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
        for each in self._worlds:
            each.services.app = coaching()
        self._owners_values, self._before = {}, {name: {} for name in SPACES}

    def continued_in(self, world, twin):
        """The same walk, from where it stands, in two copies of its world."""
        walk = Walk(world, self.seed, twin)
        walk.step, walk._owners_values, walk._before = self.step, dict(self._owners_values), self._before
        return walk

    def run(self, operations):
        """An operation counts once, however often it is called."""
        while self.done.total() < operations:
            (drawn,) = self.chance.choices(OPERATIONS, [WEIGHTS[name] for name in OPERATIONS])
            operation = "reopen_account" if read_tombstone(self.world.space()) else drawn
            played = self.play(operation, space=self.chance.choice(SPACES))
            if played and (operations - self.done.total()) % 25 == 0:
                self.check_at_rest()

    def play(self, operation, dies_after=None, caller=None, space=SPACES[0]):
        """The number of commits that the operation takes, or None if it has nothing to act on."""
        self.step += 1
        world, *twin = (each.inside(space) for each in self._worlds)
        arguments, *twins = (
            getattr(Moves(each, random.Random(f"{self.seed} {self.step}"), self.step), operation)()
            for each in (world, *twin)
        )
        if arguments is None:
            self._before = self._documents()
            return None
        callers = [(), (), ("Quill",), ("Quill", EVERY_SCOPE)]
        if caller is None:
            caller = self.chance.choice(callers if table()[operation].audience == "anyone" else [()])
        previewed = None if caller else _previewed(world, operation, arguments)
        # With no twin to count them, it goes by the most that this operation has taken so far.
        commits = attempt(twin[0], caller, operation, twins[0])[1] if twin else _most_commits[operation]
        dies_after = dies_after or self.chance.randint(1, commits + (not twins) or 1)
        outcome, made = attempt(world, caller, operation, arguments, dies_after)
        _most_commits[operation] = max(_most_commits[operation], made)
        self.kills += outcome == "killed"
        outcome = attempt(world, caller, operation, arguments)[0]
        self.done[operation] += 1
        try:
            self._check(space, operation, caller, previewed)
            self._check_owner_wins(space, operation, arguments, not caller and outcome == "ok")
        except AssertionError as error:
            where = f"{operation} as {caller[:1] or 'owner'} in {space}, killed after commit {dies_after}"
            raise AssertionError(f"{error} (seed {self.seed}, step {self.step}: {where})") from error
        return max(commits, 1)

    def _documents(self):
        return {name: self.world.inside(name).documents() for name in SPACES}

    def _check(self, space, operation, caller, previewed):
        for world in self._worlds:
            for name in SPACES if operation == "set_preferences" else [space]:
                with suppress(Forbidden):
                    world.inside(name).user().list_links(limit=1)
        before, self._before = self._before, self._documents()
        after = self._before
        for name in SPACES if self.twin else ():
            checks.check_alike(after[name], self.twin.inside(name).documents(only=checks.STATE))
        checks.check_forgotten(self.world, after)
        if operation == "delete_space":
            assert not after["work"], "forgetting: a deleted space has documents"
            checks.check_untouched(before["default"], after["default"])
        if operation in _WIPING:
            return
        for name in set(SPACES) - {space} if operation != "set_preferences" else ():
            checks.check_untouched(before[name], after[name])

        gone = {
            path.partition("/")[2]
            for path in before[space].keys() - after[space].keys()
            if path.startswith("memories/")
        }
        if previewed is not None:
            assert gone == previewed, "loss: what went is not what was previewed"
        elif caller == ("Quill",) or (table()[operation].effect == "write" and operation not in _REPLACING):
            assert not gone, "loss: a memory went"

    def _check_owner_wins(self, space, operation, arguments, by_owner):
        """`_owners_values` holds what the owner set, by space and field."""
        wiped = {"erase_account": SPACES, "delete_space": ["work"], "clear_profile": [space]}
        released = (space, arguments["path"][1:]) if operation == "release_field" else None
        values = self._owners_values
        for key in [key for key in values if key[0] in wiped.get(operation, ()) or key == released]:
            del values[key]
        if operation == "profile_update" and by_owner:
            values |= {(space, name): value for name, value in arguments["patch"].items() if name in OWNED}
        for (name, field), value in values.items():
            found = self.world.inside(name).user().profile_get().wire()
            held = found["profile"] | found["extensions"].get("app", {})
            assert held.get(field) == value, "owner: a value was overruled"

    def check_at_rest(self):
        """Hours pass, and the background work is done."""
        for world in self._worlds:
            world.clock.advance(5.5 * 3600)
            sweep(world.services)
            world.deliver()
        self._before = spaces = self._documents()
        try:
            checks.check_forgotten(self.world, spaces)
            for name, documents in spaces.items():
                self._check_space_at_rest(self.world.inside(name), documents)
        except Forbidden:
            left = [path for documents in spaces.values() for path in documents]
            assert left == ["system/erased"], "forgetting: an erased account has documents"
        except AssertionError as error:
            raise AssertionError(f"{error} (seed {self.seed}, at rest after step {self.step})") from error

    def _check_space_at_rest(self, world, documents):
        checks.check_hidden(world, documents)
        checks.check_grounded(world, documents)
        try:
            if "system/fold" in documents:
                checks.check_exact(world)
        finally:
            _drop(world, "ada-again")


def _previewed(world, operation, arguments):
    if operation == "forget_entity":
        return set(world.user().forget_entity(**arguments, dry_run=True).memory_ids)
    if operation == "delete_memory":
        return {arguments["id"], *world.user().delete_memory(**arguments, dry_run=True).also_deleted}
    return None


def _drop(world, uid):
    space = world.space(uid)
    paths = [space.path(path) for path in world.documents(uid)]
    for start in range(0, len(paths), 400):
        space.commit(*map(delete, paths[start : start + 400]))
    world.store.scrub(thorough=True)
