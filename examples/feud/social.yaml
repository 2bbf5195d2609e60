mind: social
format: 1

personality:
  honour: {about: Reiss, of: {agreeableness: -0.6, conscientiousness: 0.4}}
  independence: {about: Reiss, of: {openness: 0.6, conscientiousness: -0.4}}
  violent: {of: {agreeableness: -0.7, neuroticism: 0.3}}

emotions:
  joy: {}
  acceptance: {rest: 0.2 * agreeableness, gain: 1 + 0.8 * agreeableness}
  anger: {gain: 1 + 0.8 * honour, fade: 0.015}
  guilt: {about: Parrott, gain: 1 - 0.9 * independence, fade: 0.01}
  love: {about: Plutchik, of: {joy: 0.6, acceptance: 0.4}}

needs:
  food: {keeps: {hunger: [0, 0.35]}, weight: 8}
  water: {keeps: {thirst: [0, 0.35]}, weight: 8}
  sleep: {keeps: {energy: [0.55, 1]}, weight: 8}
  temper_kept: {keeps: {anger: [-1, 0.05]}, weight: 3}
  clear_conscience: {keeps: {guilt: [-1, 0.25]}, weight: 3}

actions:
  eat: {does: eat_at_home, hours: 0.7, expects: {hunger: -0.55}}
  draw_water: {does: drink_water, expects: {thirst: -0.7}}
  sleep: {does: sleep_at_home, hours: 2, expects: {energy: 0.22, night: -1}}   # it gets the night over with
  work: {does: work_diligently, hours: 2, expects: {resources: 0.12}}
  pray: {does: pray_at_church, hours: 1, rest: 10, sender: {anger: -0.1, guilt: -0.05}, appeal: 1 + agreeableness}
  kiss:
    does: confide
    rest: 8
    when: {other.is.lover: true}
    sender: {joy: 0.15, tie: 0.025}
    receiver: {joy: 0.15, acceptance: 0.1, tie: 0.025}
  elope:
    does: confide
    when: {tie: [0.95, 1], other.tie: [0.95, 1], guilt: [-1, 0.3], other.guilt: [-1, 0.3], other.is.lover: true}
    sender: {joy: 0.5}
    receiver: {joy: 0.5}
  break_it_off:
    does: confide
    when: {guilt: [0.55, 1]}
    sender: {guilt: -0.7, joy: -0.5}
    receiver: {joy: -0.7, tie: -0.4}
  forbid:
    does: socialise_mean
    rest: 10
    when: {saw.tryst: true, anger: [0.15, 1]}
    sender: {anger: -0.2}
    receiver: {guilt: 0.3, joy: -0.2, tie: -0.05}
    values: {family_name: 1}
  plead:
    does: confide
    rest: 12
    when: {has.lover: true, other.anger: [-1, 0.3]}
    sender: {guilt: -0.05}
    receiver: {acceptance: 0.2, anger: -0.1}
    appeal: 1 + extraversion
  attack:
    does: fight
    rest: 16
    when: {anger: [0.2, 1], violent: [0.1, 1]}
    sender: {anger: -0.3}
    receiver: {joy: -0.3, anger: 0.3, tie: -0.2}
    values: {family_name: 1}
  make_peace:
    does: socialise_nice
    rest: 12
    when: {acceptance: [0.1, 1], anger: [-1, 0.2]}
    sender: {tie: 0.15}
    receiver: {anger: -0.1, tie: 0.15}
    values: {family_name: -1}

goals:
  sleep_till_dawn: {wants: {night: false}, priority: 2}
  make_a_living: {wants: {resources: [0.9, 1]}, priority: 0.6 + 0.3 * conscientiousness}
  be_loved: {wants: {other.love: [0.8, 1], other.tie: [1, 1]}, priority: 1 - guilt}
  wed: {wants: {is.spouse: true}}
  their_blessing: {wants: {other.acceptance: [0.6, 1]}, priority: 0.4 + guilt}
  an_end_to_it: {wants: {other.tie: [0.2, 1]}, priority: 6 * acceptance}

own_role: villager
tie_role: neighbour
roles:
  villager: {actions: [eat, draw_water, sleep, work, pray], goals: [sleep_till_dawn, make_a_living], hears: [bloodshed]}
  head_of_house: {values: {family_name: 0.5}}
  neighbour: {importance: 0.4}
  kinsman: {importance: 0.8, actions: [forbid], hears: [tryst]}
  child: {like: kinsman, importance: 1}
  parent: {actions: [plead], goals: [their_blessing]}
  father: {like: parent}
  mother: {like: parent}
  foe:
    importance: 0.8
    actions: [attack, make_peace]
    goals: [an_end_to_it]
    becomes: {neighbour: {when: {tie: [0, 1]}}}
  lover:
    actions: [kiss, elope, break_it_off]
    goals: [be_loved, wed]
    becomes:
      spouse: {after: elope}
      neighbour: {after: break_it_off}
  spouse: {}

messages:
  tryst: {after: kiss, sense: sight, radius: 25, falloff: 0.4, groups: [ashby, crane], effects: {anger: 0.45}}
  bloodshed: {after: attack, sense: hearsay, groups: [of_receiver], effects: {anger: 0.3, tie.sender: -0.2}}

slips: 0.05 + 0.1 * stress
