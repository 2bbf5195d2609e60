# Last night Alan struck his old friend Bram. Their neighbour Cecily would like them to make it up.
format: 1
arena: town
generations: 0
rules: {days: 4, make_way: 1}
classes:
  villager: {mind: social.yaml}

# A trait that is left out is drawn afresh for each episode.
people:
  alan:
    name: Alan
    job: woodcutter
    traits: {agreeableness: 0.1}
    emotions: {anger: 0.4, guilt: 0.3}
    ties:
      bram: {roles: {estranged: -0.2}, did: [attack]}
      cecily: {roles: {friend: 0.5}}
  bram:
    name: Bram
    job: hunter
    traits: {agreeableness: 0}
    emotions: {anger: 0.6, joy: -0.4}
    ties:
      alan: {roles: {estranged: -0.4}, was: [attack]}
      cecily: {roles: {friend: 0.5}}
  cecily:
    name: Cecily
    job: farmer
    roles: [peacemaker]
    ties:
      alan: {roles: {friend: 0.5}}
      bram: {roles: {friend: 0.5}}

# The first that holds when the episode ends.
endings:
  reconciled: {from: bram, to: alan, when: {is.friend: true, other.is.friend: true}}
  enemies:
    - {from: bram, to: alan, when: {tie: [-1, -0.3], other.tie: [-1, -0.3]}}
