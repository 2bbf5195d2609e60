# Only a long life counts, so monsters evolve to keep away from the player.
# docs/roguelike.md compares this with the preset.
arena: roguelike
scoring:
  per_second: 1
