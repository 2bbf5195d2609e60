# Does breeding earn its keep? This sweep sets it against random search and
# against no selection. Each scores the same number of genomes, for as many lives.
#
#   genie run examples/search-baselines.yaml --set arena=rpg
#
# docs/evidence/evolution.md gives the outcome in all four arenas.
arena: fps
replicates: 20
population: 30
generations: 15
episodes: 6
evaluate: {episodes: 200}
sweep:
  evolution: [{search: genetic}, {search: random}, {selection: random}]
