first:
  - if: 1 > 2 or bold > 0
    then: surrender
  - if: chance(afraid * 0.3) or chance(0.05) and not chance(health)
    then: shared
  - if: health == new or ammo != größe and ammo >= 0.9
    then: flee
  - if: (health <= 1 / 4 or melee) and not (distance - (allies - losses) < 10 * 勇気)
    then: search
  - if: -health * -(a_b + a__b) / 3 - -0.1 >= 1 - (under_fire + value__) / 1e0
    then: press
  - if: alert
    then:
      if: health * (ammo * angry) > 0.1
      then:
        if: distance < 50
        then:
          if: allies < 50
          then:
            if: losses <= yielding
            then: {if: chance(0.5), then: shared, else: flank}
            else: resupply
          else: pick_up
        else: patrol
      else: shared
  - if: 2 > 1
    then: attack
  - else: idle
subtrees:
  shared:
    if: combat_time / 7 + lost_time * 0.1 > tactical * 9 - 1e-3
    then: charge
    else: take_cover
