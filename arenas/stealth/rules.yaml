# The balance numbers of the stealth game. rules.go says what each means.
guards: 6
time_limit: 400
site_spacing: 40
movement: {solid_bodies: 0, turn_back_wait: 0}

speed: 2
sight: 9
view: 0.5
hearing: 1
grip: 1

tactics:
  run: 2
  reaction: 0
  turn: 0.4
  watch: 4
  call: 1.5
  wake: 2
  search_radius: 5
  near: 8
  help: 3
  linger: 1.6
  daydream: 0.4
  fresh: 3

light: {lamp: 6, torch: 13, dark: 0.35}
detection: {high: 0.45, medium: 0.75, contact: 1.5}
noise: {footsteps: 5, running: 6, bump: 11, crowbar: 9, lock: 5, creak: 10, creaks: 0.12, alarm: 40, muffled: 0.7}

player:
  speed: 2.8
  groping: 0.8
  sight: 14
  dark: 0.85
  stun: 20
  swing: 1
  stalk: 4
  margin: 2
  fear: 50
  run: {novice: 3.7, expert: 4.8}
  take: {novice: 2.2, expert: 0.6}
  care: {novice: 0.55, expert: 1}
  memory: {novice: 1, expert: 4}
  clumsiness: {novice: 0.3, expert: 0.02}
  crowbar: {novice: 0.5, expert: 0.95}
  wriggle: {novice: 0, expert: 0.7}

styles:
  prowler: {torch: 0.15, crowbar: 0.3, patience: 8}
  ghost:   {torch: 0, crowbar: 0, patience: 16}
  bruiser: {torch: 0.9, crowbar: 1, patience: 4}
