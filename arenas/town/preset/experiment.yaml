format: 1
arena: town
seed: 1
replicates: 1
population: 60
generations: 30
episodes: 6
evaluate: {episodes: 100}
map: {file: village.level}
emotions: [openness, conscientiousness, extraversion, agreeableness, neuroticism]
feelings: feelings.yaml
draw: uniform
classes:
  villager: {mind: utility}
scoring:
  events: {needs_met: 10, wealth: 5, friendship: 1}
evolution:
  selection: truncation
  parent_share: 0.5
  tournament_size: 2
  crossover: single-point
  crossover_rate: 0.7
  mutation: reset
  mutation_rate: 0.3
  elites: 0
