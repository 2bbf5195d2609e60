# The shaman: wards its allies, and calls for more.
# `genie describe roguelike` lists the senses and actions.
format: 1
first:
  - if: loot_distance < greedy * 7 - 1 and not targeted
    then: loot
  - if: not alert
    then: wander
  - if: not has_called and coward > 0.7 - losses * 0.4
    then: call_allies
  - if: health < coward * 0.7 and not special_ready
    then: retreat
  - if: not sees_player and lost_time > 1 + angry * 8
    then: wander
  - if: not sees_player
    then: chase
  - if: special_ready and (targeted or angry > 0.4)
    then: special
  - if: distance < coward * 4
    then: back_off
  - if: ammo and angry < 0.8
    then: shoot
  - else: strike
