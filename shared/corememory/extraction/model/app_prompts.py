"""What the app's definition adds to the model's instructions. Its developer wrote it, so it may instruct."""

from collections.abc import Sequence

from corememory.app.definition import AppDefinition, AppField

_FIELDS = """\
The app keeps the fields below about the owner. Whenever an item gives, changes or ends the owner's own \
value of one, even in passing, list that as a fact with the subject "user" and the field's name as its \
predicate, beside any other fact. A list takes one fact for each of its entries. A field that is "a text" \
has its object copied from the quote. For any other, write the object in the form that is named, whatever \
the words or the language of the quote: a choice exactly as it is listed, a number in digits alone and in \
the field's unit, converted if need be, and a date counted from the item's own. Give no value that the item \
leaves open. If a new value fits none of the choices, end the known one."""
_FIELD_CHECKS = """\
An item with `field` gives a value of a profile field, which `field` describes. Its object may be the text's \
meaning in a fixed form: a choice, a number, a date counted from `date`, or true or false. It is supported \
only if the text gives that value, perhaps roughly or in another unit, and it is what the field describes."""


def described(field: AppField) -> str:
    form = f"a list, each entry {field.form}" if field.is_list else field.form
    return f"({form}) {' '.join(field.description.split())}".strip()


def for_proposing(app: AppDefinition) -> list[str]:
    fields = "".join(f"\n- {name}: {described(field)}" for name, field in app.fields.items())
    parts = {
        _FIELDS + fields: app.fields,
        f"Miss no fact on these topics, which the app needs: {_listed(app.remember)}.": app.remember,
        f"Leave out every fact on these topics, unless it fills a field: {_listed(app.ignore)}.": app.ignore,
    }
    return [text for text, applies in parts.items() if applies]


def for_judging(ignore: Sequence[str], *, any_field: bool) -> list[str]:
    ignored = (
        "There is one more `why`, which comes before the others. It is `ignored`: the item has no `field`, "
        f"and its claim is on one of these topics: {_listed(ignore)}."
    )
    return [ignored] * bool(ignore) + [_FIELD_CHECKS] * any_field


def _listed(topics: Sequence[str]) -> str:
    return "; ".join(" ".join(topic.split()) for topic in topics)
