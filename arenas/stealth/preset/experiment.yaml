format: 1
arena: stealth
seed: 1
replicates: 1
population: 60
generations: 40
episodes: 16
player: {skill: 0.5, style: prowler}
evaluate: {episodes: 500}
map: {file: museum.level}
emotions: [bold, forgetful, paranoid, strategic]
classes:
  guard: {tree: guard.yaml}
# A good guard stops the thief without crying wolf. Rounds earn nothing: a catch
# ends the episode, so paying for them would pay guards to look away.
scoring:
  events: {catch: 3, assist: 3, spot_player: 0.5, alarm: 0.5, false_alarm: -0.5, stunned: -2, wake_ally: 1, theft: -1}
