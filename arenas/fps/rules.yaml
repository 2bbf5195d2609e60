# The balance numbers of the FPS. rules.go says what each means.
missions: 3
wave_size: 5
time_limit: 400
zone_radius: 14
mission_spacing: 34
movement: {solid_bodies: 0, turn_back_wait: 0}

health: 100
speed: 2.8
aim: 1
reaction: 0.6
sight: 18
recovery: 3

weapons:
  knife:   {odds: 2, rank: 0, damage: 8, interval: 0.7, accuracy: 0.85, range: 1.5, rounds: 0}
  pistol:  {odds: 3, rank: 1, damage: 6, interval: 0.7, accuracy: 0.55, range: 11, rounds: 8}
  shotgun: {odds: 2, rank: 2, damage: 14, interval: 1.2, accuracy: 0.7, range: 7, rounds: 4}
  smg:     {odds: 2, rank: 3, damage: 3, interval: 0.2, accuracy: 0.42, range: 10, rounds: 24}
  rifle:   {odds: 1, rank: 4, damage: 10, interval: 0.8, accuracy: 0.6, range: 16, rounds: 7}

tactics:
  sprint: 1.5
  stroll: 0.4
  backpedal: 0.75
  pause: 2
  hide_time: 0
  close: 2
  press_rate: 1.8
  press_aim: 0.75
  cover_rate: 0.5
  cover_reach: 8
  flank_distance: 5
  flank_hold: 3
  loot_reach: 10
  resupply: 0.5
  pressure: 0.3
  calm: 0.25

combat:
  far_aim: 0.5
  cover: 0.55
  crouch: 0.5
  moving_target: 0.85
  moving_shooter: 0.75
  surprise: 1.8

noise: {gunfire: 26, shout: 16, footsteps: 7, muffled: 0.6}

player:
  health: 200
  heal: 0.85
  speed: 3.4
  sight: 20
  view: 0.3
  memory: 0.8
  cover_reach: 4
  threat: 4
  aim: {novice: 0.52, expert: 0.9}
  reaction: {novice: 0.8, expert: 0.3}
  cover: {novice: 0.1, expert: 0.9}
  rifle: {damage: 25, interval: 0.3, range: 18, magazine: 15, reload: 1.5}

styles:
  balanced: {near: 3, far: 11, cover: 1, patience: 3}
  rusher:   {near: 0, far: 4, cover: 0.3, patience: 1}
  sniper:   {near: 6, far: 16, cover: 1.3, patience: 6}
