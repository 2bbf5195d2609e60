# The ogre: slow to flee, and a match for the player up close.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 7 - 1 and distance > 3
    then: loot
  - if: not alert
    then: wander
  - if: health < coward * 0.6 - angry * 0.1
    then: retreat
  - if: not sees_player and lost_time > 1 + angry * 10
    then: wander
  - if: not sees_player
    then: chase
  - if: special_in_range and distance < 1 + angry * 3
    then: special
  - if: ammo and distance > 2 and coward > angry - 0.1
    then: shoot
  - else: strike
