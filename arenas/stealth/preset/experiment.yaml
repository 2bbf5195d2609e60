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
# A sighting or a blow puts a guard on edge, and a false alarm makes it careless.
moods:
  enabled: false
  fade: 15
  reactivity: 1
  pushes:
    bold: {allies_near_rises: 0.1, stunned: -0.4}
    forgetful: {false_alarm: 0.15, spot_player: -0.3}
    paranoid: {spot_player: 0.3, stunned: 0.5, ally_down_rises: 0.3, false_alarm: -0.15}
classes:
  guard: {tree: guard.yaml}
# A good guard stops the thief without crying wolf. Rounds earn nothing: a catch
# ends the episode, so paying for them would pay guards to look away.
scoring:
  events: {catch: 3, assist: 3, spot_player: 0.5, alarm: 0.5, false_alarm: -0.5, stunned: -2, wake_ally: 1, theft: -1}
