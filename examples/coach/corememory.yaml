# yaml-language-server: $schema=../../docs/corememory.schema.json
fields:
  target_race:
    description: The race that they are training for
  race_date:
    type: date
    description: The day of that race
  runs_per_week:
    type: number
    description: How many times a week they run now
  diet:
    description: What they eat
    choices: [omnivore, vegetarian, vegan]
  has_gym:
    type: boolean
    description: Whether they can use a gym
  injuries:
    type: list
    description: Injuries that limit their training
    sensitive: true

remember: [training goals, race results]
ignore: [politics]

templates:
  - id: race_result
    template_name: Race result
    trigger_keywords: [finish time, chip time, personal best]
    fields:
      - { name: race, required: true, fill: event_name }
      - { name: time, fill: duration }
