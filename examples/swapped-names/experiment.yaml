# A control for the GENIE paper's first prediction: skilled-player.yaml, with the names
# afraid and bold exchanged in the tree. Now bold is the gene that takes cover, and bold rises.
#
#   genie run examples/swapped-names
#   genie run examples/swapped-names --set evolution.selection=random
#
# docs/evidence/evolution.md compares this with skilled-player.yaml.
arena: fps
replicates: 20
population: 40
generations: 15
episodes: 6
evaluate: {episodes: 200}
player: {skill: 0.9}
classes:
  soldier: {tree: soldier.yaml}
scoring:
  per_second: 1
