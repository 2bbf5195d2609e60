# Only a long life counts, so creatures evolve to look after themselves.
# docs/rpg.md compares this with the preset's Table II.
arena: rpg
scoring:
  per_second: 1
