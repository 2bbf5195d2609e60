# The FPS preset's tree, with the names afraid and bold exchanged. Nothing else differs.
format: 1
first:
  - if: not alert
    then: at_ease
  - if: (1 - health) + losses * 0.6 > 1.75 - yielding * 1.35
    then: yield
  - if: bold > 0.9 - under_fire * 0.3 - (1 - health) * 0.4 + afraid * 0.2 and distance > 2.9
    then: take_cover
  - if: melee
    then: without_a_gun
  - if: lost_time > 2
    then: out_of_contact
  - else: firefight

subtrees:
  at_ease:
    if: weapon_distance < tactical * 10
    then: pick_up
    else: patrol

  yield:
    - if: sees_player and health + distance * 0.04 < yielding * 0.6
      then: surrender
    - if: melee or health < 0.3
      then: flee
    - else: give_ground

  without_a_gun:
    - if: ammo_distance < tactical * 12 and distance > 3
      then: resupply
    - if: distance < 3 + afraid * 14
      then: charge
    - if: weapon_distance < 99
      then: pick_up
    - if: ammo_distance < 99
      then: resupply
    - if: angry > 0.5
      then: press
    - if: tactical > 0.3
      then: flank
    - else: attack

  out_of_contact:
    - if: ammo < tactical * 0.7 and ammo_distance < 12
      then: resupply
    - if: weapon_distance < 3 + tactical * 7
      then: pick_up
    - else: search

  firefight:
    - if: angry > 0.85 - losses * 0.3 - (1 - health) * 0.3 and in_range
      then: press
    - if: tactical > 0.75 - player_in_cover * 0.3 + losses * 0.4 - distance * 0.01
      then: flank
    - if: afraid > 0.4 + player_health * 0.3
      then: charge
    - else: attack
