format: 1
arena: fps
seed: 1
replicates: 1
population: 80
generations: 40
episodes: 12
player: {skill: 0.5, style: balanced}
evaluate: {episodes: 500}
map: {file: harbour.level}
emotions: [afraid, angry, bold, tactical, yielding]
classes:
  soldier: {tree: soldier.yaml}
# As the paper suggests: live long and fight well, but do not deal the last blow.
scoring:
  events: {damage: 0.1, flank_hit: 0.2, kill_player: -8}
  per_second: 0.1
evolution:
  selection: truncation
  parent_share: 0.5
  tournament_size: 2
  crossover: single-point
  crossover_rate: 0.7
  mutation: reset
  mutation_rate: 0.3
  elites: 0
