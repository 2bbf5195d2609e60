# The archer: shoots until its quiver or its temper gives out.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 7 - 1 and not targeted
    then: loot
  - if: not alert
    then: wander
  - if: not ammo and coward > 0.4
    then: retreat
  - if: sees_player and distance < coward * 5
    then: back_off
  - if: not has_called and coward > 0.85
    then: call_allies
  - if: not sees_player and lost_time > 1 + angry * 8
    then: wander
  - if: not sees_player
    then: chase
  - if: special_in_range and distance < 2 + angry * 7
    then: special
  - if: ammo and angry < 0.6 + health * 0.3
    then: shoot
  - else: strike
