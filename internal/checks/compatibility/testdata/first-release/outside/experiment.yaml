# A genie experiment. Try it with `genie check`, `genie play` and `genie run`.
# Only arena and scoring are required: a key that you delete takes its default.
# `genie describe experiment.yaml` lists the senses, actions, events and rules.
format: 1
arena:                         # an outside game
  command: [python3, duel.py]
  dir: "../duel"               # where it starts
  timeout: 30s                 # for each answer
  retries: 2                   # after a crash or a hang, for each episode
  deterministic: true          # false if one seed can play out differently
  spec: game.json              # what it said of itself; delete this line to ask it again
seed: 1                        # the same seed gives the same results
replicates: 1                  # independent repeats
population: 4                  # genomes in each class
generations: 1                 # after the first, which is generation 0
episodes: 1                    # lives for each genome in a generation, at least
evaluate:
  episodes: 4                  # fresh episodes for the final figures
record:
  lives: false                 # write lives.csv, with a row for each life
player:
  skill: 0.5                   # from 0 to 1
  style: default               # default

# To add an emotion, list it here and use it in a tree.
emotions: [afraid]
pin: {}                        # held fixed, as in {afraid: 0}
bounds: {}                     # kept in a range, as in {afraid: [0, 0.2]}; a class may have its own

# Each class has its own tree and its own population. To add one:
#   veteran: {like: orc, count: 1, tree: veteran.yaml, rules: {}}
classes:
  orc:
    tree: orc.yaml

scoring:                       # points for a life; higher is better
  events:                      # points for each unit of an event
    hit: 1
    death: -1
  per_second: 0                # points for each second survived
  bands: []                    # by lifespan, as in [{under: 3, points: -2}, {points: 1}]
  bar: []                      # events that bar an NPC from breeding

evolution:
  search: genetic              # or random, a baseline that keeps the best of as many random genomes
  selection: truncation        # truncation, tournament, rank, roulette, or random for no selection
  parent_share: 0.5            # the share that breeds under truncation
  tournament_size: 2           # the contestants in a tournament
  crossover: single-point      # single-point, two-point, uniform or blend
  crossover_rate: 0.7          # for each pair of parents
  mutation: reset              # of one random gene: reset or gaussian
  mutation_rate: 0.3           # for each child, not each gene
  mutation_sd: 0.1             # the size of a gaussian mutation
  elites: 0                    # the best that pass on unchanged
  replacement: generational    # or steady-state
  survivor_share: 0.8          # the share that lives on under steady-state
  sharing: 0                   # above 0, genomes this near share their fitness, which keeps variety
  islands: 1                   # parts of the population that breed apart
  migration_interval: 5        # generations between migrations
  migrants: 1                  # genomes that neighbouring islands swap

