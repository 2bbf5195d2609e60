# Quick hits are all that counts, so soldiers evolve to rush the player. Compare with the
# preset, which also rewards a long life. docs/evidence/evolution.md gives both results.
arena: fps
scoring:
  events: {hit: 1, kill_player: 5}
  per_second: -0.2
