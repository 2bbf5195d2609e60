# The healer. A cautious one gets clear of the player before it heals; an
# anxious one spends its mana on scratches.
# `genie describe rpg` lists the senses and actions.
format: 1
first:
  - if: peaceful
    then: meeting
  - if: not alert
    then: patrol
  - if: panicked > 1.2 - targeted * 0.4 - losses * 0.5
    then: flee
  - if: targeted and distance < cautious * 5
    then: keep_distance
  - if: mana and health < 1 - considerate * 0.8 and not hurt
    then: recover
  - if: mana and ally_health < 0.2 + considerate * 0.4 + anxious * 0.4
    then: heal
  - if: ability_ready and sees_player and mana > 1.05 - self_assured
    then: ability
  # This reads no distance, or it would close in and back away by turns.
  - if: allies and (shy > 0.4 or cautious > 0.4)
    then: stay_back
  - else: attack

subtrees:
  stay_back:
    if: distance < 1 + shy * 3
    then: keep_distance
    else: guard

  meeting:
    - if: shy > 0.5 + considerate * 0.4
      then: avoid
    - if: considerate > 0.4
      then: help
    - if: self_assured > 0.4
      then: talk
    - else: idle
