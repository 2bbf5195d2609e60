# What has changed since the release. An experiment file without these rules plays as released.
rules:
  movement: {solid_bodies: 1, turn_back_wait: 3}
  tactics: {hide_time: 4}
  # The rules above favour the player. These keep its win rate at each skill about where it was.
  player: {health: 255, aim: {expert: 0.92}}
