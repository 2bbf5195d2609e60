# The mage. A cautious one keeps its distance; a self-assured one risks the
# fireball with the player close.
# `genie describe rpg` lists the senses and actions.
format: 1
first:
  - if: peaceful
    then: meeting
  - if: not alert
    then: patrol
  - if: panicked > 1.2 - targeted * 0.4 - (1 - health) * 0.5 - losses * 0.2
    then: flee
  # Before caution, or it would rush in and back away by turns.
  - if: ally_health < considerate * 0.5 and health > 0.9
    then: protect
  - if: distance < cautious * 3 + targeted * cautious * 2
    then: keep_distance
  - if: health < anxious and mana and not targeted
    then: recover
  - if: combat_time < shy * 4 and not hurt
    then: regroup
  - if: ability_ready and sees_player and distance > 9 - self_assured * 9
    then: ability
  - else: attack

subtrees:
  meeting:
    - if: shy > 0.4 + self_assured * 0.4
      then: avoid
    - if: considerate > 0.7
      then: help
    - if: self_assured > 0.3
      then: talk
    - else: idle
