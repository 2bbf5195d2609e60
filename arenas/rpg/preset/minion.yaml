# The minion: brave only in numbers.
# `genie describe rpg` lists the senses and actions.
format: 1
first:
  - if: peaceful
    then: meeting
  - if: not alert
    then: patrol
  - if: panicked > 1.15 - losses * 0.6 - (1 - health) * 0.6
    then: flee
  - if: health < cautious * 0.8 and mana and not targeted
    then: recover
  - if: combat_time < shy * 4 and not hurt
    then: keep_distance
  - if: ally_distance > 7 - anxious * 6 and ally_distance < 99 and distance > 3
    then: regroup
  - if: ally_health < considerate * 0.7 and distance < 5
    then: protect
  - if: ability_ready and sees_player and distance > 6 - self_assured * 6
    then: ability
  - else: attack

subtrees:
  meeting:
    - if: shy > 0.35 + self_assured * 0.4
      then: avoid
    - if: considerate > 0.7
      then: help
    - if: self_assured > 0.4
      then: talk
    - else: patrol
