format: 1
arena: fps
population: 6
generations: 2
episodes: 1
evaluate: {episodes: 20}
map: {file: yard.level}
rules: {wave_size: 2, time_limit: 30}
emotions: [afraid, angry, bold]
classes: {soldier: {tree: soldier.yaml}}
evolution: {ranking: pooled}
