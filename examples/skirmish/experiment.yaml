arena:
  command: [go, run, .]
  timeout: 2m          # the first answer waits for the compiler
population: 60
generations: 20
episodes: 4
evaluate: {episodes: 400}
player: {skill: 0.5}
map: {file: meadow.txt}
rules: {capture_time: 8}
classes:
  spearman: {tree: spearman.yaml}
  archer: {tree: archer.yaml}
scoring:
  events: {damage: 0.05, death: -2, victory: 4}
