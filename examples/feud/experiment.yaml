# Rosalind Ashby and Piers Crane are in love, and their families are at feud.
format: 1
arena: town
generations: 0
rules: {days: 6, make_way: 1}
classes:
  villager: {mind: social.yaml}

# A trait that is left out is drawn afresh for each episode.
people:
  rosalind:
    name: Rosalind Ashby
    job: farmer
    home: ashby
    groups: [ashby]
    traits: {openness: 0.3, agreeableness: 0.4}
    ties:
      piers: {roles: {lover: 0.6}}
      edmund: {roles: {father: 0.6}}
      hugh: {roles: {kinsman: 0.4}}
  edmund:
    name: Edmund Ashby
    job: woodcutter
    home: ashby
    groups: [ashby]
    roles: [head_of_house]
    traits: {agreeableness: 0}
    ties:
      rosalind: {roles: {child: 0.8}}
      hugh: {roles: {kinsman: 0.6}}
      maud: {roles: {foe: -0.5}}
      piers: {roles: {foe: -0.4}}
  hugh:
    name: Hugh Ashby
    job: guard
    home: ashby
    groups: [ashby]
    traits: {agreeableness: -0.4}
    ties:
      rosalind: {roles: {kinsman: 0.6}}
      edmund: {roles: {father: 0.6}}
      piers: {roles: {foe: -0.5}}
  piers:
    name: Piers Crane
    job: hunter
    home: crane
    groups: [crane]
    traits: {openness: 0.3, extraversion: 0.4}
    ties:
      rosalind: {roles: {lover: 0.6}}
      maud: {roles: {mother: 0.6}}
      edmund: {roles: {foe: -0.2}}
      hugh: {roles: {foe: -0.3}}
  maud:
    name: Maud Crane
    job: blacksmith
    home: crane
    groups: [crane]
    roles: [head_of_house]
    ties:
      piers: {roles: {child: 0.8}}
      edmund: {roles: {foe: -0.5}}

# The first that holds when the episode ends.
endings:
  blessed:
    - {from: rosalind, to: piers, when: {is.spouse: true}}
    - {from: edmund, to: maud, when: {is.foe: false, other.is.foe: false}}
  eloped: {from: rosalind, to: piers, when: {is.spouse: true}}
  parted: {from: rosalind, to: piers, when: {is.lover: false}}
