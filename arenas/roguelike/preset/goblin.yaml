# The goblin: a thief, who would rather steal than fight.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 10
    then: loot
  - if: not alert
    then: wander
  - if: health < coward * 0.8 and not special_in_range
    then: retreat
  - if: special_ready and sees_player and distance < greedy * 7
    then: special
  - if: not has_called and coward > 0.8
    then: call_allies
  - if: not sees_player and lost_time > 1 + angry * 8
    then: wander
  - if: not sees_player
    then: chase
  - if: ammo and distance > 1.5 + angry * 5
    then: shoot
  - else: strike
