"""An app's definition with a field of each kind."""

import yaml

from corememory.app.definition import AppDefinition

YAML = """\
fields:
  diet: {description: What they eat, choices: [omnivore, vegetarian, vegan]}
  weight_kg: {type: number, description: Body weight in kilograms}
  race_date: {type: date}
  has_gym: {type: boolean}
  coach: {type: string}
  goal: {type: list}
  injuries: {type: list, description: Injuries that limit training, sensitive: true}
remember: [race results]
ignore: [politics]
"""


def coaching(**fields):
    """A keyword replaces or adds a field, and None removes one."""
    data = yaml.safe_load(YAML)
    data["fields"] = {name: field for name, field in (data["fields"] | fields).items() if field is not None}
    return AppDefinition.parse(data)


def tell(user, text, predicate, value, *, ends=False, **fields):
    """Write a memory with one fact that quotes all of it."""
    fact = {"predicate": predicate, "object": value, "quote": text, "ends": ends}
    return user.create_memory(content=text, facts=[fact], **fields)
