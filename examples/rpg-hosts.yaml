# Helping and staying alive count, and harm counts against, so creatures
# evolve to be good company. docs/evidence/evolution.md compares this with the preset's Table II.
arena: rpg
scoring:
  events: {help: 10, damage: -0.1}
  per_second: 0.1
