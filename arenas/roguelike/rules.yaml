# The balance numbers of the roguelike. rules.go says what each means.
time_limit: 600
pool: {size: 24, seed: 0}
dungeon: {radius: 7, wake: 10, spacing: 20}
movement: {solid_bodies: 0, turn_back_wait: 0}

rat:
  count: 3
  health: 24
  speed: 3.4
  melee: {damage: 3, interval: 0.6}
  ranged: {damage: 2, interval: 1.2, range: 4, ammo: 3}
  special: {power: 1.7, range: 7, time: 3, cooldown: 8}
goblin:
  count: 3
  health: 34
  speed: 3.1
  melee: {damage: 5, interval: 0.8}
  ranged: {damage: 4, interval: 1.2, range: 6, ammo: 4}
  special: {power: 1, range: 1.5, time: 0, cooldown: 8}
archer:
  count: 3
  health: 30
  speed: 2.6
  melee: {damage: 3, interval: 1}
  ranged: {damage: 6, interval: 1.3, range: 8, ammo: 8}
  special: {power: 5, range: 8, time: 0, cooldown: 8}
ogre:
  count: 3
  health: 80
  speed: 2.3
  melee: {damage: 12, interval: 1.4}
  ranged: {damage: 9, interval: 2.2, range: 5, ammo: 2}
  special: {power: 5, range: 3, time: 1, cooldown: 7}
shaman:
  count: 3
  health: 32
  speed: 2.6
  melee: {damage: 3, interval: 1}
  ranged: {damage: 4, interval: 1.3, range: 7, ammo: 8}
  special: {power: 0.5, range: 6, time: 3, cooldown: 8}
ghost:
  count: 3
  health: 32
  speed: 2.4
  melee: {damage: 7, interval: 1}
  ranged: {damage: 3, interval: 1.3, range: 5, ammo: 5}
  special: {power: 0, range: 8, time: 0, cooldown: 6}
bomber:
  count: 3
  health: 30
  speed: 2.7
  melee: {damage: 4, interval: 1}
  ranged: {damage: 4, interval: 1.3, range: 6, ammo: 5}
  special: {power: 14, range: 7, time: 0.9, cooldown: 6}

tactics:
  sight: 9
  reaction: 0.4
  stroll: 0.4
  flight: 1.2
  pause: 2
  hide_time: 0
  swap: 0.5
  accuracy: 0.85
  missile_speed: 14
  volley: 3
  blast: 1.5
  call_time: 1
  call_reach: 16
  shout: 8
  muffled: 0.7
  loot_reach: 9

loot: {drop: 0.55, heart: 30, power: 0.06, haste: 0.06, meal: 0.5, might: 0.3}

player:
  health: 320
  speed: 3.2
  backpedal: 0.7
  sight: 10
  memory: 1
  loyalty: 3
  patience: 4
  wand: {damage: 14, interval: 0.5, range: 7, noise: 9, moving_target: 0.85}
  aim: {novice: 0.62, expert: 0.96}
  dodge: {novice: 0, expert: 0.6}
  reaction: {novice: 0.6, expert: 0.15}

styles:
  skirmisher: {near: 3, far: 6, greed: 2}
  brawler:    {near: 0, far: 3, greed: 0}
  scavenger:  {near: 4, far: 7, greed: 8}
