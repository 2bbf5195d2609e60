mind: social
format: 1
own_role: villager
tie_role: neighbour
emotions:
  joy: {}
actions:
  give: {does: socialise_nice, rest: 6, appeal: agreeableness, when: {tie: [0.1, 0.3]}, sender: {joy: 0.3}, receiver: {tie: 0.2}}
goals:
  cheer: {wants: {joy: [1, 1]}}
roles:
  villager: {goals: [cheer]}
  neighbour: {actions: [give], becomes: {friend: {when: {was.give: true}}}}
  friend: {}
messages:
  gift: {after: give, sense: hearsay, effects: {tie.sender: 0.1}}
