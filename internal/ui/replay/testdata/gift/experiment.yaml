# Ann gives Bob a gift if she is drawn agreeable, and Cal hears of it. The names must stay text.
arena: town
generations: 0
rules: {days: 1}
evaluate: {episodes: 12}
classes:
  villager: {mind: social.yaml}
people:
  ann:
    name: <img src=x>Ann
    ties:
      bob: {roles: {neighbour: 0.2}}
  bob:
    name: =Bob & co
    ties:
      ann: {roles: {neighbour: -0.4}}
  cal:
    name: Cal
    hears: [gift]
    ties:
      ann: {roles: {neighbour: 0.5}}
endings:
  friends: {from: bob, to: ann, when: {is.friend: true}}
