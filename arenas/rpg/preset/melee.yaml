# The melee fighter. A cautious one watches its own health: it blocks when
# wounded, and rests when the player turns to another.
# `genie describe rpg` lists the senses and actions.
format: 1
first:
  - if: peaceful
    then: meeting
  - if: not alert
    then: patrol
  - if: panicked > 1.4 - losses * 0.5 - (1 - health) * 0.6
    then: flee
  - if: health < cautious * 0.8
    then: wounded
  - if: combat_time < shy * 3 and not hurt
    then: keep_distance
  - else: fight

subtrees:
  meeting:
    - if: shy > 0.5 + self_assured * 0.4
      then: avoid
    - if: considerate > 0.8
      then: help
    - if: self_assured > 0.5
      then: talk
    - else: idle

  wounded:
    - if: targeted and allies
      then: guard
    - if: mana and not targeted
      then: recover
    - else: fight

  fight:
    - if: ability_ready and distance < 2 and (not targeted or self_assured > 0.5)
      then: ability
    - if: ally_health < considerate and not targeted
      then: protect
    - if: ally_distance > 8 - anxious * 6 and ally_distance < 99 and distance > 3
      then: regroup
    - else: attack
