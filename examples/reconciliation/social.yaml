mind: social
format: 1

personality:
  vengeance: {about: Reiss, of: {agreeableness: -0.7, neuroticism: 0.3}}
  violent: {of: {vengeance: 0.7, conscientiousness: -0.3}}
  proud: {of: {agreeableness: -0.5, extraversion: 0.5}}

emotions:
  joy: {fade: 0.01}
  anger: {rest: 0.2 * vengeance, gain: 1 + 0.6 * vengeance, fade: 0.01}
  fear: {fade: 0.05}
  guilt: {about: Parrott, gain: 1 + 0.6 * agreeableness, fade: 0.002}
  remorse: {about: Plutchik, of: {guilt: 0.7, joy: -0.3}}

# Drink eases the mind and strains the health, until health is the worse of the two.
needs:
  food: {keeps: {hunger: [0, 0.35]}, weight: 8}
  water: {keeps: {thirst: [0, 0.35]}, weight: 8}
  sleep: {keeps: {energy: [0.55, 1]}, weight: 8}
  health: {weight: 5, fade: 0.01}
  temper_kept: {keeps: {anger: [-1, 0.1]}, weight: 2}
  clear_conscience: {keeps: {remorse: [-1, 0.05]}, weight: 3}

actions:
  eat: {does: eat_at_home, hours: 0.7, expects: {hunger: -0.55}}
  draw_water: {does: drink_water, expects: {thirst: -0.7}}
  sleep: {does: sleep_at_home, hours: 2, expects: {energy: 0.22, night: -1}}   # it gets the night over with
  work: {does: work_diligently, hours: 2, expects: {resources: 0.12}}
  drink: {does: drink_amicably, hours: 1.5, rest: 4, sender: {joy: 0.1, anger: -0.08, health: 0.15}}
  listen:
    does: confide
    rest: 14
    when: {other.anger: [0.1, 1]}
    sender: {}
    receiver: {anger: -0.12, joy: 0.03}
    appeal: 1 + agreeableness
  insult:
    does: socialise_mean
    rest: 12
    when: {anger: [0.3, 1], vengeance: [-0.1, 1]}
    sender: {anger: -0.12}
    receiver: {anger: 0.25, guilt: -0.1, tie: -0.15}
  attack:
    does: fight
    rest: 20
    when: {anger: [0.5, 1], tie: [-1, -0.4], violent: [0.1, 1]}
    sender: {joy: 0.1, anger: -0.2, guilt: 0.15}
    receiver: {joy: -0.2, fear: 0.3, anger: 0.3, tie: -0.25}
  retaliate:
    does: fight
    rest: 20
    when: {was.attack: true, tie: [-1, 0], joy: [-1, 0], anger: [0, 1], violent: [0, 1]}
    sender: {anger: -0.25, guilt: 0.15}
    receiver: {joy: -0.2, anger: 0.35, guilt: -0.2, tie: -0.25}
  apologise:
    does: confide
    rest: 14
    when: {remorse: [0.02, 1], anger: [-1, 0.3]}
    sender: {guilt: -0.05, tie: 0.1}
    receiver: {anger: -0.1, tie: 0.15}
    appeal: 1 - proud
  forgive:
    does: socialise_nice
    when: {was.apologise: true, tie: [-0.1, 1], anger: [-1, 0.1]}
    sender: {joy: 0.3, tie: 0.3}
    receiver: {joy: 0.3, guilt: -0.5, tie: 0.3}
    appeal: 1 + 0.5 * openness

goals:
  sleep_till_dawn: {wants: {night: false}, priority: 2}
  make_a_living: {wants: {resources: [0.9, 1]}, priority: 0.6 + 0.3 * conscientiousness}
  friends_again: {wants: {is.friend: true, other.tie: [0.2, 1]}, priority: 1.5 + agreeableness - 2 * anger}
  get_even: {wants: {other.joy: [-1, -0.3]}, priority: 2 * anger + vengeance}
  tempers_cooled: {wants: {other.anger: [-1, 0]}, priority: 2}

own_role: villager
tie_role: neighbour
roles:
  villager: {actions: [eat, draw_water, sleep, work, drink], goals: [sleep_till_dawn, make_a_living]}
  peacemaker: {actions: [listen], goals: [tempers_cooled], during: {time_of_day: [12, 22]}}
  neighbour: {importance: 0.5}
  friend: {importance: 0.9, hears: [brawl]}
  estranged:
    actions: [insult, attack, retaliate, apologise, forgive]
    goals: [friends_again, get_even]
    becomes:
      friend: {after: forgive}
      enemy: {when: {tie: [-1, -0.7]}}
  enemy: {actions: [insult, attack, retaliate], goals: [get_even]}

messages:
  brawl: {after: [attack, retaliate], sense: sound, radius: 20, falloff: 0.5, effects: {fear: 0.2, tie.sender: -0.15}}

slips: 0.05 + 0.1 * stress
