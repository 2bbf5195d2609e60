arena: {command: [dotnet, bin/Campfire.dll]}
population: 30
generations: 10
episodes: 4
evaluate: {episodes: 200}
player: {skill: 0.5}
classes:
  wolf: {tree: wolf.yaml}
scoring:
  events: {bite: 1, death: -5}
