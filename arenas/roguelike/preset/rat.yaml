# The rat: quick, and soon at your ankles or gone.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 8 - 1 and distance > 1.5
    then: loot
  - if: not alert
    then: wander
  - if: health + (1 - losses) * 0.4 < coward * 1.3 - angry * 0.2
    then: retreat
  - if: not sees_player and lost_time > 1 + angry * 8
    then: wander
  - if: not sees_player
    then: chase
  - if: special_in_range and angry > 0.3
    then: special
  - if: ammo and distance > 2 and coward > angry + 0.2
    then: shoot
  - else: strike
