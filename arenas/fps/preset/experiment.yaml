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
# Wounds frighten, a fallen comrade angers and disheartens, and a hit emboldens.
moods:
  enabled: false
  fade: 4
  reactivity: 1
  pushes:
    afraid: {health_falls: 0.6, under_fire_rises: 0.1}
    angry: {losses_rises: 0.8}
    bold: {hit: 0.05, health_falls: -0.4}
    yielding: {losses_rises: 0.4}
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
