# A genie experiment. Try it with `genie check`, `genie play` and `genie run`.
# Only arena is required: a key that you delete takes the preset's value.
# `genie describe town` lists the senses, actions, events and rules.
format: 1
arena: town
seed: 1                        # the same seed gives the same results
replicates: 1                  # independent repeats
population: 4                  # genomes in each class
generations: 15                # after the first, which is generation 0
episodes: 1                    # lives for each genome in a generation, at least
evaluate:
  episodes: 2                  # fresh episodes for the final figures
record:
  lives: false                 # write lives.csv, with a row for each life
map:                           # or a list of these
  file: village.level          # our level format, or a map from Tiled or Moving AI
  seed: 0                      # places any markers that the level lacks

# To add an emotion, list it here and use it in a tree.
# Here a trait runs from 0 to 1, and 0.5 is neutral. Reports show it from -1 to 1.
emotions: [openness, conscientiousness, extraversion, agreeableness, neuroticism]
pin: {}                        # held fixed, as in {openness: 0}
bounds: {}                     # kept in a range, as in {openness: [0, 0.2]}; a class may have its own
feelings: feelings.yaml        # emotions that move during a life, or none
draw: uniform                  # of random genomes: uniform, or traits

# Each class has its own tree and its own population. To add one:
#   veteran: {like: villager, count: 1, tree: veteran.yaml, rules: {}}
classes:
  villager:
    mind: utility.yaml

scoring:                       # points for a life; higher is better
  events:                      # points for each unit of an event
    needs_met: 10
    wealth: 5
    friendship: 1
  per_second: 0                # points for each second survived
  bands: []                    # by lifespan, as in [{under: 3, points: -2}, {points: 1}]
  bar: []                      # events that bar an NPC from breeding

evolution:
  search: genetic              # or random, a baseline that keeps the best of as many random genomes
  selection: truncation        # truncation, tournament, rank, roulette, or random for no selection
  parent_share: 0.5            # the share that breeds under truncation
  tournament_size: 2           # the contestants in a tournament
  crossover: single-point      # single-point, two-point, uniform or blend
  crossover_rate: 0.7          # for each pair of parents
  mutation: reset              # of one random gene: reset or gaussian
  mutation_rate: 0.3           # for each child, not each gene
  mutation_sd: 0.1             # the size of a gaussian mutation
  elites: 0                    # the best that pass on unchanged
  replacement: generational    # or steady-state
  survivor_share: 0.8          # the share that lives on under steady-state
  sharing: 0                   # above 0, genomes this near share their fitness, which keeps variety
  islands: 1                   # parts of the population that breed apart
  migration_interval: 5        # generations between migrations
  migrants: 1                  # genomes that neighbouring islands swap

rules:                         # the arena's balance numbers
  villagers: 12                # how many live in the town (NPCs)
  days: 1                      # the length of an episode, which starts at dawn (days)
  dawn: 6                      # when the night ends and the market opens (o'clock)
  dusk: 21                     # when the night begins and the market closes (o'clock)
  speed: 30                    # walking speed, which is halved with no energy left (cells/h)
  need: 0.7                    # the hunger, thirst, sociability or lack of energy at which a need is unmet (share)
  food:
    meal: 0.5                  # the hunger that carried food takes away (share)
    price: 0.04                # the wealth that it costs at the market (share)
    errand: 0.3                # the time to buy, pick or eat it (h)
    berries: 0.5               # the most on the bushes, for each villager (meals)
    regrowth: 0.03             # how fast the berries grow back (share/h)
  theft:
    risk: 0.4                  # how often a thief is caught (1/h)
    guarded: 2                 # multiplies that while a guard is at work (factor)
    fine: 0.08                 # the wealth that a caught thief pays (share)
    disgrace: 0.25             # how far a caught thief falls in the opinion of all whom it knows (share)
  company:
    meetings: 3                # how often a villager looks round for someone to meet (1/h)
    rest: 0.7                  # the least time between its meetings (h)
    friend: 0.62               # the opinion that both must have for a friendship (share)
    brawl: 0.5                 # how long a fight lasts before it is broken up (h)
  detail:
    radius: 0                  # beyond this from the focus a villager runs at low detail; 0 keeps all at full detail (cells)
    interval: 1                # how often one at low detail decides (h)
  night_work: 0.4              # what work yields at night (factor)
  jobs:
    blacksmith:
      output: 0.06             # a blacksmith, the resources from diligent work (share/h)
      wage: 0.012              # a blacksmith, the wealth from diligent work (share/h)
      toil: 1.2                # a blacksmith, multiplies the energy that diligent work takes (factor)
    farmer:
      output: 0.08             # a farmer, the resources from diligent work (share/h)
      wage: 0.002              # a farmer, the wealth from diligent work (share/h)
      toil: 1                  # a farmer, multiplies the energy that diligent work takes (factor)
    woodcutter:
      output: 0.075            # a woodcutter, the resources from diligent work (share/h)
      wage: 0.006              # a woodcutter, the wealth from diligent work (share/h)
      toil: 1.3                # a woodcutter, multiplies the energy that diligent work takes (factor)
    guard:
      output: 0.02             # a guard, the resources from diligent work (share/h)
      wage: 0.028              # a guard, the wealth from diligent work (share/h)
      toil: 0.6                # a guard, multiplies the energy that diligent work takes (factor)
    hunter:
      output: 0.07             # a hunter, the resources from diligent work (share/h)
      wage: 0.005              # a hunter, the wealth from diligent work (share/h)
      toil: 0.9                # a hunter, multiplies the energy that diligent work takes (factor)
  effects:
    awake:
      hunger: 0.055            # the change in hunger while awake (share/h)
      thirst: 0.05             # the change in thirst while awake (share/h)
      energy: -0.035           # the change in energy while awake (share/h)
      sociability: 0.06        # the change in sociability while awake (share/h)
      soberness: 0.06          # the change in soberness while awake (share/h)
      mood: -0.008             # the change in mood while awake (share/h)
      temper: -0.022           # the change in temper while awake (share/h)
      wealth: -0.002           # the change in wealth while awake (share/h)
    asleep:
      hunger: 0.02             # the change in hunger while asleep (share/h)
      thirst: 0.015            # the change in thirst while asleep (share/h)
      soberness: 0.1           # the change in soberness while asleep (share/h)
      temper: 0.06             # the change in temper while asleep (share/h)
      wealth: -0.002           # the change in wealth while asleep (share/h)
    in_want:
      mood: -0.04              # the change in mood while starving, parched or exhausted (share/h)
      temper: -0.04            # the change in temper while starving, parched or exhausted (share/h)
    eat_at_home:
      hunger: -0.8             # the change in hunger during eat_at_home (share/h)
      thirst: -0.2             # the change in thirst during eat_at_home (share/h)
      resources: -0.14         # the change in resources during eat_at_home (share/h)
      mood: 0.03               # the change in mood during eat_at_home (share/h)
      temper: 0.1              # the change in temper during eat_at_home (share/h)
    eat_at_market:
      hunger: -0.9             # the change in hunger during eat_at_market (share/h)
      thirst: -0.2             # the change in thirst during eat_at_market (share/h)
      wealth: -0.08            # the change in wealth during eat_at_market (share/h)
      mood: 0.08               # the change in mood during eat_at_market (share/h)
      temper: 0.1              # the change in temper during eat_at_market (share/h)
    steal_food:
      hunger: -0.7             # the change in hunger during steal_food (share/h)
      mood: -0.05              # the change in mood during steal_food (share/h)
    drink_water:
      thirst: -2.5             # the change in thirst during drink_water (share/h)
    sleep_at_home:
      energy: 0.11             # the change in energy during sleep_at_home (share/h)
      mood: 0.015              # the change in mood during sleep_at_home (share/h)
    sleep_on_the_spot:
      energy: 0.06             # the change in energy during sleep_on_the_spot (share/h)
      mood: -0.02              # the change in mood during sleep_on_the_spot (share/h)
      temper: -0.03            # the change in temper during sleep_on_the_spot (share/h)
    sleep_on_the_job:
      energy: 0.05             # the change in energy during sleep_on_the_job (share/h)
      mood: 0.02               # the change in mood during sleep_on_the_job (share/h)
    work_diligently:
      energy: -0.025           # the change in energy during work_diligently (share/h)
      mood: -0.015             # the change in mood during work_diligently (share/h)
      temper: -0.04            # the change in temper during work_diligently (share/h)
    sell_wares:
      resources: -0.16         # the change in resources during sell_wares (share/h)
      wealth: 0.1              # the change in wealth during sell_wares (share/h)
      sociability: -0.03       # the change in sociability during sell_wares (share/h)
      temper: -0.05            # the change in temper during sell_wares (share/h)
    drink_amicably:
      thirst: -0.4             # the change in thirst during drink_amicably (share/h)
      soberness: -0.25         # the change in soberness during drink_amicably (share/h)
      wealth: -0.02            # the change in wealth during drink_amicably (share/h)
      mood: 0.12               # the change in mood during drink_amicably (share/h)
      sociability: -0.12       # the change in sociability during drink_amicably (share/h)
      temper: 0.03             # the change in temper during drink_amicably (share/h)
    drink_belligerently:
      thirst: -0.4             # the change in thirst during drink_belligerently (share/h)
      soberness: -0.45         # the change in soberness during drink_belligerently (share/h)
      wealth: -0.035           # the change in wealth during drink_belligerently (share/h)
      mood: 0.08               # the change in mood during drink_belligerently (share/h)
      temper: -0.06            # the change in temper during drink_belligerently (share/h)
    sing:
      mood: 0.2                # the change in mood during sing (share/h)
      sociability: -0.1        # the change in sociability during sing (share/h)
      thirst: 0.05             # the change in thirst during sing (share/h)
    pray_at_church:
      mood: 0.06               # the change in mood during pray_at_church (share/h)
      temper: 0.25             # the change in temper during pray_at_church (share/h)
    go_fishing:
      resources: 0.03          # the change in resources during go_fishing (share/h)
      mood: 0.06               # the change in mood during go_fishing (share/h)
      temper: 0.05             # the change in temper during go_fishing (share/h)
    wander:
      mood: 0.02               # the change in mood during wander (share/h)
    run_about:
      energy: -0.04            # the change in energy during run_about (share/h)
      mood: 0.05               # the change in mood during run_about (share/h)
      temper: 0.06             # the change in temper during run_about (share/h)
    mope:
      energy: 0.015            # the change in energy during mope (share/h)
    flee:
      energy: -0.1             # the change in energy during flee (share/h)
    socialise_nice:
      sociability: -0.7        # the change in sociability during socialise_nice (share/h)
      mood: 0.08               # the change in mood during socialise_nice (share/h)
      temper: 0.12             # the change in temper during socialise_nice (share/h)
      opinion: 0.25            # the change in the other's opinion of it during socialise_nice (share/h)
    socialise_mean:
      sociability: -0.5        # the change in sociability during socialise_mean (share/h)
      mood: 0.12               # the change in mood during socialise_mean (share/h)
      temper: 0.1              # the change in temper during socialise_mean (share/h)
      opinion: -0.4            # the change in the other's opinion of it during socialise_mean (share/h)
    joke:
      sociability: -0.6        # the change in sociability during joke (share/h)
      mood: 0.15               # the change in mood during joke (share/h)
      opinion: 0.2             # the change in the other's opinion of it during joke (share/h)
    confide:
      sociability: -0.8        # the change in sociability during confide (share/h)
      mood: 0.12               # the change in mood during confide (share/h)
      opinion: 0.1             # the change in the other's opinion of it during confide (share/h)
    fight:
      energy: -0.2             # the change in energy during fight (share/h)
      temper: 0.5              # the change in temper during fight (share/h)
      mood: -0.1               # the change in mood during fight (share/h)
      opinion: -0.8            # the change in the other's opinion of it during fight (share/h)
