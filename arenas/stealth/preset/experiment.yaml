format: 1
arena: stealth
seed: 1
replicates: 1
population: 60
generations: 40
episodes: 10
player: {skill: 0.5, style: prowler}
evaluate: {episodes: 500}
map: {file: museum.level}
emotions: [bold, forgetful, paranoid, strategic]
classes:
  guard: {tree: guard.yaml}
# A good guard stops the thief, and keeps to its round when there is none.
scoring:
  events: {catch: 3, assist: 3, spot_player: 0.5, alarm: 1, false_alarm: -1, checkpoint: 0.2, stunned: -2, wake_ally: 1}
