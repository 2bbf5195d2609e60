# A genie experiment. Try it with `genie check`, `genie play` and `genie run`.
# Only arena is required: a key that you delete takes the preset's value.
# `genie describe fps` lists the senses, actions, events and rules.
format: 1
arena: fps
seed: 1                        # the same seed gives the same results
replicates: 1                  # independent repeats
population: 6                  # genomes in each class
generations: 2                 # after the first, which is generation 0
episodes: 1                    # lives for each genome in a generation, at least
evaluate:
  episodes: 20                 # fresh episodes for the final figures
record:
  lives: false                 # write lives.csv, with a row for each life
player:
  skill: 0.5                   # from 0 to 1
  style: balanced              # balanced, rusher, sniper
  tree: player.yaml            # chooses in place of the style's script
map:                           # or a list of these
  file: yard.level             # our level format, or a map from Tiled or Moving AI
  seed: 0                      # places any markers that the level lacks

# To add an emotion, list it here and use it in a tree.
emotions: [afraid, angry, bold]
pin: {}                        # held fixed, as in {afraid: 0}
bounds: {}                     # kept in a range, as in {afraid: [0, 0.2]}; a class may have its own
moods:                         # a gene is a resting level, and what happens pushes the emotion
  enabled: false
  fade: 4                      # seconds in which an emotion comes halfway back
  reactivity: 1                # multiplies every push; evolve makes it a gene
  pushes:                      # for each unit of an event, of SENSE_rises or of SENSE_falls
    afraid: {health_falls: 0.6, under_fire_rises: 0.1}
    angry: {losses_rises: 0.8}
    bold: {health_falls: -0.4, hit: 0.05}
    yielding: {losses_rises: 0.4}

# Each class has its own tree and its own population. To add one:
#   veteran: {like: soldier, count: 1, tree: veteran.yaml, rules: {}}
classes:
  soldier:
    tree: soldier.yaml

scoring:                       # points for a life; higher is better
  events:                      # points for each unit of an event
    kill_player: -8
    damage: 0.1
    flank_hit: 0.2
  per_second: 0.1              # points for each second survived
  bands: []                    # by lifespan, as in [{under: 3, points: -2}, {points: 1}]
  bar: []                      # events that bar an NPC from breeding

evolution:
  search: genetic              # or random, a baseline that keeps the best of as many random genomes
  ranking: pooled              # by a genome's own lives, or pooled with those of similar ones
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
  missions: 3                  # missions in a row, each with one wave
  wave_size: 2                 # NPCs in a wave (NPCs)
  time_limit: 30               # when an episode times out (s)
  zone_radius: 14              # how far from its goal a wave patrols and retreats (cells)
  mission_spacing: 34          # the walk between goals that a level leaves unmarked (cells)
  health: 100                  # an NPC's health (points)
  speed: 2.8                   # an NPC's speed (cells/s)
  aim: 1                       # multiplies the accuracy of an NPC's weapon (factor)
  reaction: 0.6                # an NPC's wait between sighting the player and attacking (s)
  sight: 18                    # how far an NPC sees, all round (cells)
  recovery: 3                  # health regained while hiding or in cover, and not under fire (points/s)
  weapons:
    knife:
      odds: 2                  # how often an NPC starts with it (weight)
      rank: 0                  # NPCs take a higher rank for the better weapon
      damage: 8                # damage of a hit (points)
      interval: 0.7            # time between attacks (s)
      accuracy: 0.85           # chance to hit at point-blank range (chance)
      range: 1.5               # how far it reaches (cells)
      rounds: 0                # ammunition carried; 0 makes it a melee weapon
    pistol:
      odds: 3                  # how often an NPC starts with it (weight)
      rank: 1                  # NPCs take a higher rank for the better weapon
      damage: 6                # damage of a hit (points)
      interval: 0.7            # time between attacks (s)
      accuracy: 0.55           # chance to hit at point-blank range (chance)
      range: 11                # how far it reaches (cells)
      rounds: 8                # ammunition carried; 0 makes it a melee weapon
    shotgun:
      odds: 2                  # how often an NPC starts with it (weight)
      rank: 2                  # NPCs take a higher rank for the better weapon
      damage: 14               # damage of a hit (points)
      interval: 1.2            # time between attacks (s)
      accuracy: 0.7            # chance to hit at point-blank range (chance)
      range: 7                 # how far it reaches (cells)
      rounds: 4                # ammunition carried; 0 makes it a melee weapon
    smg:
      odds: 2                  # how often an NPC starts with it (weight)
      rank: 3                  # NPCs take a higher rank for the better weapon
      damage: 3                # damage of a hit (points)
      interval: 0.2            # time between attacks (s)
      accuracy: 0.42           # chance to hit at point-blank range (chance)
      range: 10                # how far it reaches (cells)
      rounds: 24               # ammunition carried; 0 makes it a melee weapon
    rifle:
      odds: 1                  # how often an NPC starts with it (weight)
      rank: 4                  # NPCs take a higher rank for the better weapon
      damage: 10               # damage of a hit (points)
      interval: 0.8            # time between attacks (s)
      accuracy: 0.6            # chance to hit at point-blank range (chance)
      range: 16                # how far it reaches (cells)
      rounds: 7                # ammunition carried; 0 makes it a melee weapon
  tactics:
    sprint: 1.5                # speed when charging, flanking, fleeing or running for cover (factor)
    stroll: 0.4                # speed on patrol (factor)
    backpedal: 0.75            # speed when giving ground (factor)
    pause: 2                   # the stop at each end of a patrol (s)
    close: 2                   # how near a charge or a pressed attack goes (cells)
    press_rate: 1.8            # rate of fire when pressing the attack (factor)
    press_aim: 0.75            # accuracy when pressing the attack (factor)
    cover_rate: 0.5            # rate of fire when crouched in cover (factor)
    cover_reach: 8             # the longest run to cover (cells)
    flank_distance: 5          # how far to the player's side a flanker goes, if its weapon reaches (cells)
    flank_hold: 3              # how long a flanker stays in one place once the player turns to it (s)
    loot_reach: 10             # how far off an NPC notices a weapon (cells)
    resupply: 0.5              # the time to refill at a container (s)
    pressure: 0.3              # what each shot at an NPC adds to under_fire (share)
    calm: 0.25                 # how fast under_fire fades (share/s)
  combat:
    far_aim: 0.5               # a gun's accuracy at its full range (factor)
    cover: 0.55                # chance to hit someone who stands behind cover (factor)
    crouch: 0.5                # applies as well as cover to an NPC who has taken cover (factor)
    moving_target: 0.85        # chance to hit someone who is moving (factor)
    moving_shooter: 0.75       # a gun's accuracy on the move (factor)
    surprise: 1.8              # chance to hit the player from outside the player's view (factor)
  noise:
    gunfire: 26                # how far a shot is heard (cells)
    shout: 16                  # how far an NPC's warning to its wave is heard (cells)
    footsteps: 7               # how far a step is heard; flankers are silent (cells)
    muffled: 0.6               # how far sound carries without a line of sight (factor)
  player:
    health: 200                # the player's health (points)
    heal: 0.85                 # full health regained after each mission (share)
    speed: 3.4                 # the player's speed (cells/s)
    sight: 20                  # how far the player sees (cells)
    view: 0.3                  # the edge of the player's view: 0 is a quarter turn each way, -1 all round (cosine)
    memory: 0.8                # how long the player keeps to a target that is out of sight (s)
    cover_reach: 4             # the player's longest run to cover (cells)
    threat: 4                  # how much nearer an NPC must be to draw fire from the target; crouching counts as that much further (cells)
    aim:
      novice: 0.52             # chance to hit at point-blank range, at skill 0 (chance)
      expert: 0.9              # chance to hit at point-blank range, at skill 1 (chance)
    reaction:
      novice: 0.8              # wait before firing at a new target, or swinging round again, at skill 0 (s)
      expert: 0.3              # wait before firing at a new target, or swinging round again, at skill 1 (s)
    cover:
      novice: 0.1              # chance to seek cover from a new target, at skill 0 (chance)
      expert: 0.9              # chance to seek cover from a new target, at skill 1 (chance)
    rifle:
      damage: 25               # damage of a hit (points)
      interval: 0.3            # time between shots (s)
      range: 18                # how far it reaches (cells)
      magazine: 15             # shots between reloads; ammunition is unlimited
      reload: 1.5              # time to reload (s)
  styles:
    balanced:
      near: 3                  # backs away from a target nearer than this (cells)
      far: 11                  # closes on a target further than this (cells)
      cover: 1                 # multiplies the chance to seek cover (factor)
      patience: 3              # time without a hit before advancing on the target (s)
    rusher:
      near: 0                  # backs away from a target nearer than this (cells)
      far: 4                   # closes on a target further than this (cells)
      cover: 0.3               # multiplies the chance to seek cover (factor)
      patience: 1              # time without a hit before advancing on the target (s)
    sniper:
      near: 6                  # backs away from a target nearer than this (cells)
      far: 16                  # closes on a target further than this (cells)
      cover: 1.3               # multiplies the chance to seek cover (factor)
      patience: 6              # time without a hit before advancing on the target (s)
