# yaml-language-server: $schema=experiment.schema.json
# A genie experiment. Try it with `genie check`, `genie play` and `genie run`.
# Only arena is required: a key that you delete takes the preset's value.
# `genie describe stealth` lists the senses, actions, events and rules.
format: 1
arena: stealth
seed: 1                        # the same seed gives the same results
replicates: 1                  # independent repeats
population: 60                 # genomes in each class
generations: 40                # after the first, which is generation 0
episodes: 16                   # lives for each genome in a generation, at least
evaluate:
  episodes: 500                # fresh episodes for the final figures
record:
  lives: false                 # write lives.csv, with a row for each life
player:
  skill: 0.5                   # from 0 to 1
  style: prowler               # prowler, ghost, bruiser
map:                           # or a list of these
  file: museum.level           # our level format, or a map from Tiled or Moving AI
  seed: 0                      # places any markers that the level lacks

# To add an emotion, list it here and use it in a tree.
emotions: [bold, forgetful, paranoid, strategic]
pin: {}                        # held fixed, as in {bold: 0}
bounds: {}                     # kept in a range, as in {bold: [0, 0.2]}; a class may have its own
moods:                         # a gene is a resting level, and what happens pushes the emotion
  enabled: false
  fade: 15                     # seconds in which an emotion comes halfway back
  reactivity: 1                # multiplies every push; evolve makes it a gene
  pushes:                      # for each unit of an event, of SENSE_rises or of SENSE_falls
    bold: {allies_near_rises: 0.1, stunned: -0.4}
    forgetful: {false_alarm: 0.15, spot_player: -0.3}
    paranoid: {ally_down_rises: 0.3, false_alarm: -0.15, spot_player: 0.3, stunned: 0.5}

# Each class has its own tree and its own population. To add one:
#   veteran: {like: guard, count: 1, tree: veteran.yaml, rules: {}}
classes:
  guard:
    tree: guard.yaml

scoring:                       # points for a life; higher is better
  events:                      # points for each unit of an event
    catch: 3
    assist: 3
    spot_player: 0.5
    alarm: 0.5
    false_alarm: -0.5
    stunned: -2
    wake_ally: 1
    theft: -1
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
  guards: 6                    # guards on duty (NPCs)
  time_limit: 400              # when an episode times out (s)
  site_spacing: 40             # the walk between keys, treasure and exit that a level leaves unmarked (cells)
  speed: 2                     # a guard's walking speed (cells/s)
  sight: 9                     # how far a guard sees someone in full light (cells)
  view: 0.5                    # the edge of a guard's view cone: 0 is a quarter turn each way, -1 all round (cosine)
  hearing: 1                   # multiplies how far a guard hears (factor)
  grip: 1                      # how readily a guard beside the player makes the catch; each ally there adds as much again (1/s)
  tactics:
    run: 2                     # speed when chasing, converging or hurrying to an ambush (factor)
    turn: 0.4                  # the time for an eighth of a turn when looking around (s)
    watch: 4                   # how long a guard at a post faces front between stops (s)
    call: 1.5                  # the time to raise the alarm (s)
    wake: 2                    # the time to wake a stunned ally (s)
    search_radius: 5           # how far from a clue a guard searches (cells)
    near: 8                    # how near an ally in sight must be to count in allies_near (cells)
    help: 3                    # how near the player an ally must be to help with a catch (cells)
    linger: 1.6                # the look around at each place of a search (s)
    daydream: 0.4              # sight and hearing while daydreaming (factor)
    fresh: 3                   # how long a clue outweighs a weaker one, and an alarm needs no repeating (s)
  light:
    lamp: 6                    # how far a lamp shines (cells)
    torch: 13                  # how far guards notice the torch's glow, which spills round corners as sound does (cells)
    dark: 0.35                 # a guard's sight of someone in darkness (factor)
  detection:
    high: 0.45                 # detection is high within this share of a guard's sight (share)
    medium: 0.75               # detection is medium within this share, and low beyond (share)
    contact: 1.5               # arm's length, for a catch or the crowbar (cells)
  noise:
    footsteps: 5               # how far the player hears a guard's step (cells)
    running: 6                 # how far the player's running is heard; walking is silent (cells)
    bump: 11                   # how far a bump into an exhibit is heard (cells)
    crowbar: 9                 # how far a swing of the crowbar is heard (cells)
    lock: 5                    # how far the taking of a key or the treasure is heard (cells)
    creak: 10                  # how far the building's own noises are heard (cells)
    creaks: 0.12               # how often the building makes one (1/s)
    alarm: 40                  # how far an alarm reaches, through any wall (cells)
    muffled: 0.7               # how far sound carries without a line of sight (factor)
  player:
    speed: 2.8                 # the player's walking speed (cells/s)
    run:
      novice: 3.7              # the player's speed when hunted, at skill 0 (cells/s)
      expert: 4.8              # the player's speed when hunted, at skill 1 (cells/s)
    groping: 0.8               # walking speed in darkness, without the torch (factor)
    sight: 14                  # how far the player sees a guard in full light, or by the torch (cells)
    dark: 0.85                 # the player's sight of a guard in darkness (factor)
    take:
      novice: 2.2              # the time to take a key or the treasure, or to open the exit, at skill 0 (s)
      expert: 0.6              # the time to take a key or the treasure, or to open the exit, at skill 1 (s)
    stun: 20                   # how long the crowbar stuns a guard (s)
    swing: 1                   # time between swings of the crowbar (s)
    stalk: 4                   # how far the player will creep up on a guard (cells)
    margin: 2                  # the room that the player leaves round a guard and its cone (cells)
    fear: 50                   # how much a hunted player prefers getting away to getting on (weight)
    care:
      novice: 0.55             # chance to heed the known guards before a move, at skill 0 (chance)
      expert: 1                # chance to heed the known guards before a move, at skill 1 (chance)
    memory:
      novice: 1                # how long an unseen guard is kept in mind, at skill 0 (s)
      expert: 4                # how long an unseen guard is kept in mind, at skill 1 (s)
    clumsiness:
      novice: 0.3              # chance to bump an exhibit when passing it in darkness, at skill 0 (chance)
      expert: 0.02             # chance to bump an exhibit when passing it in darkness, at skill 1 (chance)
    crowbar:
      novice: 0.5              # chance that a swing from behind stuns, at skill 0 (chance)
      expert: 0.95             # chance that a swing from behind stuns, at skill 1 (chance)
    wriggle:
      novice: 0                # chance to slip out of a catch, at skill 0 (chance)
      expert: 0.7              # chance to slip out of a catch, at skill 1 (chance)
  styles:
    prowler:
      torch: 0.15              # chance to light the torch on entering darkness with no guard in mind (chance)
      crowbar: 0.3             # chance to mean to stun a newly noticed guard (chance)
      patience: 8              # time without progress before making a dash (s)
    ghost:
      torch: 0                 # chance to light the torch on entering darkness with no guard in mind (chance)
      crowbar: 0               # chance to mean to stun a newly noticed guard (chance)
      patience: 16             # time without progress before making a dash (s)
    bruiser:
      torch: 0.9               # chance to light the torch on entering darkness with no guard in mind (chance)
      crowbar: 1               # chance to mean to stun a newly noticed guard (chance)
      patience: 4              # time without progress before making a dash (s)
