# An easy mode: monsters score for lasting and lose for harm, so they keep away from
# the player. docs/evidence/evolution.md compares this with the preset.
arena: roguelike
scoring:
  events: {damage: -0.5}
  per_second: 1
