# What has changed since the release. An experiment file without these rules plays as released.
rules:
  movement: {solid_bodies: 1, turn_back_wait: 3}
  tactics: {hide_time: 4}
  player:
    taunt_time: 4
    sidestep_time: 3
    # The rules above favour the player. These keep its win rate at each skill about where it was.
    health: 362
    accuracy: {novice: 0.73, expert: 0.86}
# The released trees flip between closing in and backing away.
classes:
  mage: {tree: latest/mage.yaml}
  healer: {tree: latest/healer.yaml}
