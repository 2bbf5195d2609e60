# The balance numbers of the town. rules.go says what each means.
villagers: 12
days: 2
dawn: 6
dusk: 21
speed: 30
need: 0.7
make_way: 0

food: {meal: 0.5, price: 0.04, errand: 0.3, berries: 0.5, regrowth: 0.03}
theft: {risk: 0.4, guarded: 2, fine: 0.08, disgrace: 0.25}
company: {meetings: 3, rest: 0.7, friend: 0.62, brawl: 0.5}
detail: {radius: 0, interval: 1}

night_work: 0.4
jobs:
  blacksmith: {output: 0.06, wage: 0.012, toil: 1.2}
  farmer: {output: 0.08, wage: 0.002, toil: 1}
  woodcutter: {output: 0.075, wage: 0.006, toil: 1.3}
  guard: {output: 0.02, wage: 0.028, toil: 0.6}
  hunter: {output: 0.07, wage: 0.005, toil: 0.9}

# The change in an hour. An action's adds to that of being awake or asleep.
effects:
  awake: {hunger: 0.055, thirst: 0.05, energy: -0.035, sociability: 0.06, soberness: 0.06, mood: -0.008, temper: -0.022, wealth: -0.002}
  asleep: {hunger: 0.02, thirst: 0.015, soberness: 0.1, temper: 0.06, wealth: -0.002}
  in_want: {mood: -0.04, temper: -0.04}

  eat_at_home: {hunger: -0.8, thirst: -0.2, resources: -0.14, mood: 0.03, temper: 0.1}
  eat_at_market: {hunger: -0.9, thirst: -0.2, wealth: -0.08, mood: 0.08, temper: 0.1}
  steal_food: {hunger: -0.7, mood: -0.05}
  drink_water: {thirst: -2.5}
  sleep_at_home: {energy: 0.11, mood: 0.015}
  sleep_on_the_spot: {energy: 0.06, mood: -0.02, temper: -0.03}
  sleep_on_the_job: {energy: 0.05, mood: 0.02}
  work_diligently: {energy: -0.025, mood: -0.015, temper: -0.04}
  sell_wares: {resources: -0.16, wealth: 0.1, sociability: -0.03, temper: -0.05}
  drink_amicably: {thirst: -0.4, soberness: -0.25, wealth: -0.02, mood: 0.12, sociability: -0.12, temper: 0.03}
  drink_belligerently: {thirst: -0.4, soberness: -0.45, wealth: -0.035, mood: 0.08, temper: -0.06}
  sing: {mood: 0.2, sociability: -0.1, thirst: 0.05}
  pray_at_church: {mood: 0.06, temper: 0.25}
  go_fishing: {resources: 0.03, mood: 0.06, temper: 0.05}
  wander: {mood: 0.02}
  run_about: {energy: -0.04, mood: 0.05, temper: 0.06}
  mope: {energy: 0.015}
  flee: {energy: -0.1}

  socialise_nice: {sociability: -0.7, mood: 0.08, temper: 0.12, opinion: 0.25}
  socialise_mean: {sociability: -0.5, mood: 0.12, temper: 0.1, opinion: -0.4}
  joke: {sociability: -0.6, mood: 0.15, opinion: 0.2}
  confide: {sociability: -0.8, mood: 0.12, opinion: 0.1}
  fight: {energy: -0.2, temper: 0.5, mood: -0.1, opinion: -0.8}
