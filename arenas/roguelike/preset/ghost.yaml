# The ghost: blinks to the player's side if it dares.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 7 - 1 and distance > 1.5
    then: loot
  - if: not alert
    then: wander
  - if: health < coward * 0.9 - angry * 0.2
    then: retreat
  - if: not sees_player and lost_time > 1 + angry * 10
    then: wander
  - if: not sees_player
    then: chase
  - if: special_in_range and distance > 2 and angry > 0.1 + coward * 0.5
    then: special
  - if: ammo and distance > 2 + angry * 4
    then: shoot
  - else: strike
