"""Which names on a top list are one entity, as far as that top list and the owner's merges can tell."""

from collections.abc import Mapping, Set

from corememory.edits.owner_edits import OwnerEdits
from corememory.language.kinds import may_be_one
from corememory.language.names import name_key, name_words, short_forms


def full_names(names: Mapping[str, Set[str]], owner_edits: OwnerEdits) -> dict[str, str]:
    """For each name, the one that stands for it: the first of its merge, or the only longer one.

    `names` has what each is said to be to the owner: a sister Sarah is not a colleague Sarah Chen.
    """
    spelled = {name: name_key(name) for name in sorted(names)}
    by_key = {key: name for name, key in spelled.items()}
    heads = {
        key: next(by_key[each] for each in group if each in by_key)
        for group in owner_edits.merges
        for key in by_key.keys() & group
    }
    shorts = {key: short_forms(name_words(name)) for key, name in by_key.items()}
    for key in sorted(by_key.keys() - heads.keys(), key=lambda key: -len(name_words(by_key[key]))):
        said = " ".join(name_words(by_key[key]))
        longer = {
            heads[other]
            for other in by_key
            if said in shorts[other] and may_be_one(names[by_key[key]], names[by_key[other]])
        }
        heads[key] = longer.pop() if len(longer) == 1 else by_key[key]
    return {name: heads[key] for name, key in spelled.items()}
