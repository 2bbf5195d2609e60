format: 1
mind: social
emotions: {anger: {}}
needs: {calm: {keeps: {anger: [-1, 0]}}}
actions:
  shout: {does: socialise_mean, rest: 6, sender: {anger: -0.2}, receiver: {anger: 0.25, tie: -0.2}, appeal: 1 - agreeableness}
  pray: {does: pray_at_church, hours: 2, sender: {anger: -0.1}}
own_role: villager
tie_role: neighbour
roles:
  villager: {actions: [pray]}
  neighbour: {actions: [shout], becomes: {enemy: {when: {tie: [-1, -0.3]}}}}
  enemy: {like: neighbour}
