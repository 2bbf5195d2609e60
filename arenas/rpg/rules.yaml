# The balance numbers of the RPG. rules.go says what each means.
time_limit: 600
dungeon: {radius: 8, wake: 13, spacing: 24}
harder: {health: 1.3, damage: 1.3}
movement: {solid_bodies: 0, turn_back_wait: 0}

minion:
  early: 2
  late: 2
  health: 30
  speed: 3
  mana: 3
  attack: {damage: 4, interval: 0.8, range: 1.5}
  ability: {damage: 3, range: 6, cast: 0.4, cooldown: 3, stun: 0, slow: 0}
  heal: 0
melee:
  early: 1
  late: 2
  health: 70
  speed: 2.5
  mana: 3
  attack: {damage: 9, interval: 1.3, range: 1.5}
  ability: {damage: 8, range: 1.5, cast: 0.5, cooldown: 5, stun: 0.8, slow: 0}
  heal: 0
mage:
  early: 1
  late: 1
  health: 35
  speed: 2.5
  mana: 4
  attack: {damage: 4, interval: 1.4, range: 7}
  ability: {damage: 15, range: 8, cast: 1.2, cooldown: 4, stun: 0, slow: 0}
  heal: 0
healer:
  early: 1
  late: 1
  health: 40
  speed: 2.6
  mana: 6
  attack: {damage: 3, interval: 1.2, range: 1.5}
  ability: {damage: 2, range: 6, cast: 0.6, cooldown: 6, stun: 0, slow: 2}
  heal: 18

tactics:
  sight: 10
  accuracy: 0.8
  reaction: 0.4
  stroll: 0.4
  sprint: 1.25
  pause: 2
  hide_time: 0
  shout: 10
  muffled: 0.6
  mana_time: 8
  heal_range: 6
  heal_time: 1
  recover_time: 1
  recovery: 0.15
  safe_distance: 5
  guard: 0.4
  protect_rate: 1
  smarting: 2

meeting: {guests: 5, time: 6, chat: 2, distance: 2, gift: 6, forewarned: 1, spared: 3}

player:
  health: 450
  speed: 3.6
  slowed: 0.6
  sight: 11
  memory: 1
  loyalty: 2
  taunt: 2.5
  taunt_time: 0
  reach: 1.5
  sidestep_time: 0
  damage: 16
  interval: 0.6
  cleave: 5
  level_up: 0.08
  rest: 0.2
  potions: 2
  potion: 0.35
  accuracy: {novice: 0.71, expert: 0.89}
  dodge: {novice: 0.08, expert: 0.22}
  reaction: {novice: 0.5, expert: 0.2}
  wits: {novice: 0.3, expert: 2}

styles:
  knight:    {casters: 2, damage: 1, dodge: 1, drink_at: 0.35}
  tactician: {casters: 7, damage: 1, dodge: 1, drink_at: 0.5}
  berserker: {casters: 0, damage: 1.2, dodge: 0, drink_at: 0.2}
