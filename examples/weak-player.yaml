# The GENIE paper's second prediction: when the game is too hard, barring the
# NPCs that kill the player from breeding makes it easier.
#
#   genie run examples/weak-player.yaml
#   genie run examples/weak-player.yaml --set evolution.selection=random
#
# The second run is the control. docs/evidence/evolution.md compares the two.
arena: fps
replicates: 20
population: 60
generations: 20
episodes: 10
evaluate: {episodes: 200}
player: {skill: 0.2}
scoring:
  bar: [kill_player]   # or penalise them instead: events: {kill_player: -1}
