# A villager after Eccles. Each level of the hierarchy picks the action whose
# considerations score best. Times are in hours, and states run from 0 to 1.
mind: utility
format: 1
choice: best      # or weighted, for a draw in proportion to the scores
arrived: arrived  # an action's time runs while this sense is set
blocked: blocked  # this one ends it,
patience: 2       # and it is not tried again for so long

personality:
  weights: {quirk: 0.3, sway: 0.12}
  modifiers: {quirk: 0.5, sway: 0.1, fade: 12}
  influences:
    time_of_day: {weight: {openness: 3}}
    relationship: {weight: {openness: 3}, modifier: {openness: 3}}
    wealth: {weight: {conscientiousness: 3}, modifier: {conscientiousness: 3}}
    resources: {weight: {conscientiousness: 3}, modifier: {conscientiousness: 3}}
    energy: {weight: {extraversion: 3}, modifier: {extraversion: 3}}
    sociability: {weight: {extraversion: 3}, modifier: {extraversion: 3}}
    temper: {weight: {agreeableness: 3}, modifier: {agreeableness: 3}}
    soberness: {weight: {agreeableness: 3}, modifier: {agreeableness: 3}}
    hunger: {weight: {neuroticism: 3}, modifier: {neuroticism: 3}}
    mood: {weight: {neuroticism: 3}, modifier: {neuroticism: -3}}

root: exist
interruptions: [defend, socialise]

actions:
  exist:
    choose: [eat, quench, sleep, work, recreate]

  eat:
    consider: {hunger: {0.25: 0, 0.65: 0.6, 1: 1.4}}
    choose: [eat_at_home, eat_at_market, steal_food, eat_food]
  eat_at_home: {consider: {wealth: {0: 0.5, 1: 0.4}}, place: home, duration: 0.7}
  eat_at_market: {consider: {wealth: {0.1: 0, 0.45: 0.5, 1: 1}}, place: market, duration: 0.6, granted_by: not night}
  steal_food: {consider: {wealth: {0: 0.6, 0.15: 0.1, 1: 0}}, place: market, duration: 0.7}
  eat_food: {consider: {hunger: {0: 1}}, duration: 1, granted_by: has_food}

  quench: {consider: {thirst: {0.35: 0, 0.7: 0.7, 1: 1.4}}, do: drink_water, place: well, duration: 0.3}

  sleep:
    consider:
      energy: {0: 1.4, 0.3: 0.7, 0.9: 0}
      time_of_day: {3.5: 2.2, 6: 0, 19: 0, 22: 1, 24: 2.2} # in the dead of night even the rested stay in bed
    choose: [sleep_at_home, sleep_on_the_spot]
  sleep_at_home: {consider: {energy: {0: 0.1, 0.25: 0.6}}, place: home, duration: [2, 3]}
  sleep_on_the_spot: {consider: {energy: {0: 0.8, 0.3: 0}, soberness: {0.2: 1.4, 0.8: 0}}, duration: [1, 2]}

  work:
    consider:
      wealth: {0: 0.9, 1: 0.75}
      energy: {0.2: 0, 0.6: 0.2}
    choose: [work_diligently, sell_wares, sleep_on_the_job]
    duration: [2, 3]
  work_diligently: {consider: {energy: {0.1: 0.1, 0.6: 0.5}}, place: work, duration: [1, 2]}
  sell_wares:
    consider: {sociability: {0: 0.2, 1: 0.5}, resources: {0.25: 0, 0.6: 0.8, 1: 1}}
    place: market
    duration: [1, 1.5]
    granted_by: not night
  sleep_on_the_job: {consider: {energy: {0.1: 0.6, 0.5: 0}, mood: {0: 0.6, 0.6: 0}}, place: work, duration: 1}

  recreate:
    consider:
      energy: {0.1: 0, 0.5: 0.4}
      wealth: {0: 0.2, 1: 0.5}
      time_of_day: {3: 0, 6: 0.3, 14: 0.4, 17: 0.9, 21: 0.9, 23: 0.1}
    choose: [drink_at_tavern, pray_at_church, go_fishing, pick_berries, sing]
    duration: [1.5, 2.5]
  drink_at_tavern:
    consider: {sociability: {0: 0.25, 0.6: 0.7}}
    choose: [drink_amicably, drink_belligerently]
  drink_amicably: {consider: {temper: rising}, place: tavern, duration: [0.5, 1]}
  drink_belligerently: {consider: {temper: falling}, place: tavern, duration: [0.5, 1]}
  pray_at_church: {consider: {sociability: {0: 0.5, 0.6: 0.2}}, place: church, duration: 1}
  go_fishing: {consider: {resources: {0: 0.55, 0.5: 0.2}}, place: pond, duration: [1, 2]}
  pick_berries: {consider: {hunger: {0.2: 0, 0.7: 0.6}}, do: forage, place: bushes, duration: 1, granted_by: [berries, not has_food]}
  sing: {consider: {soberness: {0.5: 0.8, 1: 0.2}}, duration: 0.4, granted_by: at_tavern}

  # Each of the two weighs this against what it is doing, and they talk only if both agree.
  socialise:
    granted_by: [meeting, not attacked]
    consider:
      relationship: {0.2: 0, 0.5: 0.55, 1: 0.9}
      sociability: {0: 0.2, 0.6: 0.9, 1: 1.4}
    choose: [socialise_nice, socialise_mean, quarrel, start_brawl]
    duration: [0.4, 0.8]
  socialise_nice: {consider: {mood: {0: 0.25, 1: 1}}, duration: 1}
  socialise_mean: {consider: {mood: {0: 1, 0.7: 0.1}}, duration: 1}
  quarrel: {consider: {temper: {0: 1.8, 0.4: 0}}, do: socialise_mean, duration: 1}
  start_brawl: {consider: {temper: {0.1: 1.6, 0.5: 0}, soberness: {0.5: 1.2, 1: 0.2}}, do: fight, duration: 1, granted_by: at_tavern}

  defend: {granted_by: attacked, urgent: true, choose: [flee, fight]}
  fight: {consider: {anger: rising}, duration: 1}
  flee: {consider: {fear: rising}, place: home, duration: 1}
