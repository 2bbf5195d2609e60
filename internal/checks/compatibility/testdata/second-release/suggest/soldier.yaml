format: 1
first:
  - if: not sees_player
    then: patrol
  - if: health < afraid * 0.8 and chance(0.9)
    then: take_cover
  - else: fight
subtrees:
  fight:
    if: angry + bold > 0.9 or distance < 2
    then: charge
    else: attack
