mind: social
format: 1

personality:
  bold: {of: {extraversion: 0.7, neuroticism: -0.3}}
  romance: {about: Reiss, of: {openness: 0.6, extraversion: 0.4}}
  violent: {of: {agreeableness: -0.7, conscientiousness: -0.3}}

emotions:
  joy: {}
  acceptance: {rest: 0.2 * agreeableness}
  anger: {gain: 1 + 0.6 * violent}
  fear: {fade: 0.05}
  jealousy: {gain: 1 + 0.6 * neuroticism, fade: 0.01}
  love: {about: Plutchik, of: {joy: 0.6, acceptance: 0.4}}

needs:
  food: {keeps: {hunger: [0, 0.35]}, weight: 8}
  water: {keeps: {thirst: [0, 0.35]}, weight: 8}
  sleep: {keeps: {energy: [0.55, 1]}, weight: 8}
  peace_of_mind: {keeps: {jealousy: [-1, 0.05], anger: [-1, 0.1]}, weight: 3}

actions:
  eat: {does: eat_at_home, hours: 0.7, expects: {hunger: -0.55}}
  draw_water: {does: drink_water, expects: {thirst: -0.7}}
  sleep: {does: sleep_at_home, hours: 2, expects: {energy: 0.22, night: -1}}   # it gets the night over with
  work: {does: work_diligently, hours: 2, expects: {resources: 0.12}}
  brood: {does: mope, hours: 1.5, sender: {jealousy: -0.05, anger: -0.05}, appeal: 1 - violent}
  chat: {does: socialise_nice, rest: 8, sender: {tie: 0.01}, receiver: {joy: 0.03, tie: 0.02}}
  woo:
    does: joke
    rest: 3
    when: {other.has.spouse: false, jealousy: [-1, 0.4]}
    sender: {joy: 0.03}
    receiver: {joy: 0.08, acceptance: 0.05, tie: 0.06}
    appeal: 1 + bold
  kiss:
    does: confide
    rest: 5
    when: {tie: [0.5, 1], other.tie: [0.5, 1], other.has.spouse: false}
    sender: {joy: 0.1, jealousy: -0.2}
    receiver: {joy: 0.1, acceptance: 0.1, tie: 0.07}
    appeal: 1 + romance
  marry:
    does: confide
    when: {other.is.sweetheart: true, other.tie: [0.9, 1], other.love: [0.2, 1], other.has.spouse: false, has.spouse: false}
    sender: {joy: 0.6}
    receiver: {joy: 0.6}
  make_a_scene:
    does: socialise_mean
    rest: 6
    when: {jealousy: [0.2, 1]}
    sender: {jealousy: -0.2}
    receiver: {joy: -0.2, acceptance: -0.2, tie: -0.2}
    appeal: 1 - agreeableness
  attack:
    does: fight
    rest: 10
    when: {jealousy: [0.1, 1], violent: [0, 1]}
    sender: {joy: 0.1, anger: -0.2, jealousy: -0.2}
    receiver: {joy: -0.2, fear: 0.3, anger: 0.3, tie: -0.25}
    values: {kindness: -1}
  retaliate:
    does: fight
    rest: 10
    when: {was.attack: true, tie: [-1, 0], joy: [-1, 0], anger: [0, 1], violent: [0, 1]}
    sender: {anger: -0.3}
    receiver: {joy: -0.2, fear: 0.3, tie: -0.25}

goals:
  sleep_till_dawn: {wants: {night: false}, priority: 2}
  make_a_living: {wants: {resources: [0.9, 1]}, priority: 0.6 + 0.3 * conscientiousness}
  get_on: {wants: {other.tie: [0.4, 1]}}
  be_loved: {wants: {other.tie: [1, 1], other.love: [0.6, 1]}, priority: 1 + 0.8 * bold + jealousy}
  wed: {wants: {is.spouse: true}}
  beat_them: {wants: {other.joy: [-1, -0.2]}, priority: 2 * jealousy + anger + violent}

own_role: villager
tie_role: neighbour
roles:
  villager: {actions: [eat, draw_water, sleep, work, brood], goals: [sleep_till_dawn, make_a_living]}
  neighbour: {importance: 0.5, actions: [chat, retaliate], goals: [get_on]}
  boss: {like: neighbour, during: {time_of_day: [8, 18], at_work: true}}
  brother:
    like: neighbour
    importance: 0.8
    values: {kindness: 0.4}
    becomes: {rival: {when: {saw.courting: true}, keeps: true}}
  rival: {actions: [attack, retaliate], goals: [beat_them]}
  friend:
    like: neighbour
    importance: 0.9
    hears: [fight]
    becomes: {sweetheart: {after: kiss}}
  sweetheart:
    like: friend
    importance: 1
    actions: [kiss]
    goals: [be_loved]
    becomes:
      spouse: {after: marry}
      friend: {when: {tie: [-1, 0.4]}}
  beloved:
    actions: [woo, kiss, marry, make_a_scene]
    goals: [be_loved, wed]
    hears: [courting, kiss]
    becomes: {spouse: {after: marry}}
  spouse: {like: friend, importance: 1}

messages:
  courting: {after: woo, sense: sight, radius: 15, falloff: 0.5, effects: {jealousy: 0.2, tie.sender: -0.05}}
  kiss: {after: kiss, sense: sight, radius: 50, effects: {joy: -0.2, jealousy: 0.3, tie.sender: -0.2, tie.receiver: -0.05}}
  fight: {after: [attack, retaliate], sense: hearsay, effects: {fear: 0.1, tie.sender: -0.25}}

slips: 0.05 + 0.1 * stress
