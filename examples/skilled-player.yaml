# The GENIE paper's first prediction: against a skilled player, scoring only
# time survived breeds fearful NPCs that take more cover and live longer.
#
#   genie run examples/skilled-player.yaml
#   genie run examples/skilled-player.yaml --set evolution.selection=random
#
# The second run is the control. docs/evidence/evolution.md compares the two,
# and swapped-names shows that the result is about cover, not about fear.
arena: fps
replicates: 20
population: 40
generations: 15
episodes: 6
evaluate: {episodes: 200}
player: {skill: 0.9}
scoring:
  per_second: 1
