# The bomber: best at a distance, from a player who stands still.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 8 - 1 and not targeted
    then: loot
  - if: not alert
    then: wander
  - if: health < coward * 0.7 and not special_ready
    then: retreat
  - if: not has_called and coward > 0.85
    then: call_allies
  - if: not sees_player and lost_time > 1 + angry * 8
    then: wander
  - if: not sees_player
    then: chase
  - if: special_in_range and distance < 2 + angry * 6
    then: special
  - if: distance < coward * 4
    then: back_off
  - if: ammo and angry < 0.75
    then: shoot
  - else: strike
