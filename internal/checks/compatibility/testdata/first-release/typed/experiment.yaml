format: 1
arena: fps
seed: 7
replicates: 2
population: 6
generations: 2
episodes: 1
player: {skill: 0.6, style: rusher}
evaluate: {episodes: 20, players: [{skill: 0.2}]}
map: {file: yard.level}
rules: balance.csv
emotions: [afraid, angry, bold]
pin: {bold: 0.25}
moods:
  enabled: true
  fade: 4
  pushes: {afraid: {health_falls: 0.6}}
classes:
  soldier: {tree: soldier.yaml}
scoring: points.csv
evolution: {selection: tournament, tournament_size: 2, crossover: uniform, crossover_rate: 0.7, mutation: reset, mutation_rate: 0.3, elites: 1}
record: {lives: true}
