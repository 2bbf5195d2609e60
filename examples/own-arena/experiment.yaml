# The arena's preset. It has no scoring, since the program's delegate scores.
arena: bazaar
population: 60
generations: 20
episodes: 20
evaluate: {episodes: 2000}
classes:
  merchant: {tree: merchant.yaml}
