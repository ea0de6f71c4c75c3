"""Templates, and suggestions of them."""

from corememory.access.caller import READ, WRITE, Call
from corememory.api.table import operation
from corememory.edits.owner_edits import read_owner_edits
from corememory.templates import editing
from corememory.templates.history import Choice, ChoiceRecorded, record_choice
from corememory.templates.suggesting import Manner, suggest
from corememory.templates.suggestion import SuggestionRequest, Suggestions


@operation("Suggest templates", "read", READ, tool="plain")
def suggest_templates(call: Call, args: SuggestionRequest) -> Suggestions:
    """Find the templates that suit a note, each filled in from its text. Call it before saving a note about a
    person, meeting, task, meal, book and the like. Most notes get none. To use one, pass its `template_id` to
    create_memory, with its `prefill` and any `missing_fields` as `content`."""
    return suggest(call, read_owner_edits(call.space), args, Manner())


@operation("Record a template choice", "write", WRITE, tool="repeatable")
def record_template_choice(call: Call, args: Choice) -> ChoiceRecorded:
    """Say which suggested template the user took, or that they declined, so that later suggestions improve.
    Call it once for each template taken."""
    return record_choice(call, args)


@operation("List templates", "read", READ)
def list_templates(call: Call, args: editing.TemplateListing) -> editing.TemplateList:
    """List the built-in templates and the user's own, in brief. Call it when the user wants to pick one."""
    return editing.list_all(call, args)


@operation("Get a template", "read", READ)
def get_template(call: Call, args: editing.TemplateLookup) -> editing.TemplateResult:
    """Show a template's fields, triggers and example, and preview a memory made with it. With `content`,
    check and preview those values without saving them."""
    return editing.show(call, args)


@operation("Save a template", "write", WRITE)
def save_template(call: Call, args: editing.TemplateEdit) -> editing.TemplateResult:
    """Create a template of the user's own, copy one with `copy_from`, or change one by its `id`. A change
    keeps what it leaves out, makes a new version, and alters no memory."""
    return editing.save(call, args)


@operation("Delete a template", "delete", WRITE)
def delete_template(call: Call, args: editing.TemplateRef) -> editing.TemplateDeleted:
    """Delete one of the user's own templates. The memories made with it stay as they are."""
    return editing.remove(call.space, args.id)
