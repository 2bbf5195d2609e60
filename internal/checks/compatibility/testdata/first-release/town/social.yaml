# A social mind, after You (2009). Traits, emotions and ties run from -1 to 1, and times are in hours.
mind: social
format: 1

# The five genes are the lowest layer. Each trait here is a weighted sum of others.
personality:
  ei: {about: Myers-Briggs; above 0 is E, of: {extraversion: 1}}
  sn: {about: Myers-Briggs; above 0 is N, of: {openness: 1}}
  tf: {about: Myers-Briggs; above 0 is F, of: {agreeableness: 1}}
  jp: {about: Myers-Briggs; above 0 is J, of: {conscientiousness: 1}}
  social_contact: {about: Reiss, of: {ei: 0.8, tf: 0.2}}
  saving: {about: Reiss, of: {jp: 0.8, sn: -0.2}}
  family: {about: Reiss, of: {tf: 0.6, jp: 0.4}}
  romance: {about: Reiss, of: {sn: 0.6, ei: 0.4}}
  vengeance: {about: Reiss, of: {tf: -0.7, neuroticism: 0.3}}
  violent: {of: {vengeance: 0.7, jp: -0.3}}

# Effects move the basic emotions, by their gain. Each fades back to its rest.
emotions:
  joy: {about: Plutchik and Ekman, rest: 0.15 * extraversion - 0.15 * neuroticism}
  acceptance: {about: Plutchik, rest: 0.2 * agreeableness}
  anger: {about: Plutchik and Ekman, rest: 0.2 * vengeance, gain: 1 + 0.6 * vengeance, fade: 0.03}
  fear: {about: Plutchik and Ekman, gain: 1 + 0.6 * neuroticism, fade: 0.05}
  jealousy: {about: Parrott, gain: 1 + 0.6 * neuroticism}
  love: {about: Plutchik, of: {joy: 0.6, acceptance: 0.4}}
  disgust: {about: Ekman, of: {acceptance: -1}}
  contempt: {about: Plutchik, of: {disgust: 0.5, anger: 0.5}}

# A need is under stress when what it keeps is out of range, or effects strain it. The weights follow Maslow.
needs:
  food: {keeps: {hunger: [0, 0.35]}, weight: 8}
  water: {keeps: {thirst: [0, 0.35]}, weight: 8}
  sleep: {keeps: {energy: [0.55, 1]}, weight: 8}
  safety: {keeps: {fear: [-1, 0.1]}, weight: 6}
  health: {about: only drink and blows strain it, weight: 4, fade: 0.01}
  company: {keeps: {sociability: [0, 0.25]}, weight: 2}
  calm: {keeps: {anger: [-1, 0.1], jealousy: [-1, 0.1], temper: [0.3, 1]}, weight: 2}
  cheer: {keeps: {joy: [0, 1], mood: [0.5, 1]}, weight: 1}

actions:
  # Done alone. The town decides what they do to its senses; "expects" is what the NPC counts on.
  eat_at_home: {does: eat_at_home, hours: 0.7, when: {resources: [0.1, 1]}, expects: {hunger: -0.55, resources: -0.1}}
  eat_out: {does: eat_at_market, hours: 0.6, when: {night: false, wealth: [0.06, 1]}, expects: {hunger: -0.55, wealth: -0.05}}
  steal: {does: steal_food, hours: 0.7, expects: {hunger: -0.5}, values: {honesty: -1}, appeal: 0.8 - 0.6 * conscientiousness}
  draw_water: {does: drink_water, expects: {thirst: -0.7}}
  sleep: {does: sleep_at_home, hours: 2, expects: {energy: 0.22, night: -1}}   # it gets the night over with
  work: {does: work_diligently, hours: 1.5, when: {energy: [0.1, 1]}, expects: {resources: 0.1, wealth: 0.02}}
  sell: {does: sell_wares, hours: 1, when: {night: false, resources: [0.3, 1]}, expects: {resources: -0.16, wealth: 0.1}}
  mingle: {does: seek_company, hours: 0.7, when: {meeting: false}, expects: {sociability: -0.08}, appeal: 1 + 0.8 * social_contact}
  drink: {does: drink_amicably, hours: 1, when: {wealth: [0.05, 1]}, sender: {joy: 0.2, anger: -0.1, health: 0.12}, expects: {mood: 0.12, wealth: -0.02}}
  pray: {does: pray_at_church, hours: 1, sender: {anger: -0.15, jealousy: -0.1}, expects: {temper: 0.25}, appeal: 1 - 0.9 * vengeance}
  flee: {does: flee, when: {attacked: true}, sender: {fear: -0.3}}

  # Done to someone, face to face. An NPC walks to whomever it has in mind.
  chat:
    does: socialise_nice
    hours: 0.5
    rest: 1
    when: {tie: [-0.3, 1]}
    sender: {joy: 0.05, tie: 0.05}
    receiver: {joy: 0.05, acceptance: 0.05, tie: 0.05}
    expects: {sociability: -0.3}
    appeal: 1 + 0.8 * social_contact
  joke:
    does: joke
    rest: 4
    when: {tie: [0.1, 1], joy: [0, 1]}
    sender: {joy: 0.08}
    receiver: {joy: 0.15, tie: 0.05}
    expects: {sociability: -0.2}
    appeal: 1 + sn
  comfort:
    does: confide
    rest: 6
    when: {other.joy: [-1, 0]}
    sender: {acceptance: 0.1}
    receiver: {joy: 0.25, fear: -0.1, tie: 0.1}
    values: {kindness: 1}
  insult:
    does: socialise_mean
    rest: 5
    when: {tie: [-1, 0.1], contempt: [0.1, 1]}
    sender: {anger: -0.15, jealousy: -0.1, tie: -0.05}
    receiver: {anger: 0.4, joy: -0.2, tie: -0.3}
    values: {kindness: -1}
    appeal: 1 + vengeance
  attack:
    does: fight
    rest: 8
    when: {tie: [-1, -0.2], anger: [0.25, 1], violent: [0.1, 1]}
    sender: {joy: 0.1, anger: -0.3}
    receiver: {joy: -0.3, fear: 0.4, anger: 0.3, health: 0.2, tie: -0.4}
    values: {kindness: -1}
  retaliate:
    does: fight
    rest: 8
    when: {was.attack: true, tie: [-1, 0], joy: [-1, 0], anger: [0, 1], violent: [0, 1]}
    sender: {anger: -0.3, fear: -0.3}
    receiver: {joy: -0.2, fear: 0.3, health: 0.2, tie: -0.2}
  apologise:
    does: confide
    rest: 12
    when: {other.tie: [-1, 0], anger: [-1, 0.15], tf: [-0.3, 1]}
    sender: {tie: 0.1}
    receiver: {anger: -0.3, acceptance: 0.1, tie: 0.25}
    values: {kindness: 1}
  kiss:
    does: confide
    rest: 6
    when: {other.is.spouse: true, tie: [0.3, 1], other.tie: [0.3, 1]}
    sender: {joy: 0.15, acceptance: 0.15, tie: 0.03}
    receiver: {joy: 0.15, acceptance: 0.15, tie: 0.03}
    expects: {sociability: -0.2}
    appeal: 1 + romance

goals:
  sleep_till_dawn: {wants: {night: false}, priority: 0.6 + 0.3 * jp}
  full_larder: {wants: {resources: [0.5, 1]}, priority: 0.7 + 0.5 * saving}
  full_purse: {wants: {wealth: [0.9, 1]}, priority: 2 + 1.5 * saving}
  be_liked: {wants: {other.tie: [0.4, 1]}, priority: 1 + tf}
  their_happiness: {wants: {other.joy: [0.1, 1]}, priority: 0.5 + 0.5 * family}
  their_love: {wants: {other.love: [0.3, 1]}, priority: 0.6 + 0.5 * romance}
  their_misery: {wants: {other.joy: [-1, -0.3]}, priority: vengeance + anger}

own_role: villager    # everyone has it
tie_role: neighbour   # what another is, when it is nothing else
roles:
  villager:
    actions: [eat_at_home, eat_out, steal, draw_water, sleep, work, sell, mingle, drink, pray, flee]
    goals: [sleep_till_dawn, full_larder, full_purse]
    values: {honesty: 0.3}

  # In a tie, a role says what the other is to this NPC.
  neighbour:
    importance: 0.6
    actions: [chat, joke, insult, attack, retaliate, apologise]
    goals: [be_liked]
    becomes:
      friend: {when: {tie: [0.25, 1]}}
      enemy: {when: {tie: [-1, -0.3]}}
  friend:
    like: neighbour
    importance: 0.7
    actions: [comfort]
    goals: [their_happiness]
    values: {kindness: 0.5}
    hears: [brawl]
    becomes: {neighbour: {when: {tie: [-1, 0.1]}}}
  enemy:
    importance: 0.8
    actions: [insult, attack, retaliate, apologise]
    goals: [their_misery]
    becomes: {neighbour: {when: {tie: [-0.1, 1]}}}
  sibling: {like: friend}
  parent: {like: friend, importance: 0.8}
  child: {like: friend, importance: 0.9}
  spouse: {like: friend, importance: 1, actions: [kiss], goals: [their_love], hears: [flirting]}

# What onlookers make of an action, if they subscribe to it.
messages:
  brawl: {after: [attack, insult], sense: sound, radius: 12, falloff: 0.5, effects: {anger: 0.2, tie.sender: -0.2}}
  flirting: {after: joke, sense: sight, radius: 8, falloff: 0.5, effects: {jealousy: 0.15}}

# What the town's own events do, for each unit of them.
events:
  caught: {joy: -0.3, fear: 0.2}
  attacked: {fear: 0.4, anger: 0.3, tie: -0.4}
  insult: {anger: 1, tie: -0.8}
  kindness: {joy: 0.1, tie: 0.2}
  snub: {joy: -0.03}

idles: wander
slips: 0.03 + 0.1 * stress   # the chance of a poor choice
