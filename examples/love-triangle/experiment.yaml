# Tom and Jack both love Kate. Nothing scripts who wins her: see social.yaml.
format: 1
arena: town
generations: 0
rules: {days: 5, make_way: 1}
classes:
  villager: {mind: social.yaml}

# A trait that is left out is drawn afresh for each episode.
people:
  kate:
    name: Kate
    job: farmer
    traits: {openness: 0.4, conscientiousness: 0.2, extraversion: 0.3, agreeableness: 0.5, neuroticism: 0}
    ties:
      tom: {roles: {friend: 0.2}}
      jack: {roles: {friend: 0.2}}
  tom:
    name: Tom
    job: blacksmith
    traits: {openness: 0.2, extraversion: 0.2, agreeableness: 0.2}
    ties:
      kate: {roles: {beloved: 0.7}}
      jack:
        roles:
          brother: {strength: 0.5, weight: 0.6}
          boss: {strength: -0.3, weight: 0.4}
  jack:
    name: Jack
    job: blacksmith
    traits: {openness: 0.2, extraversion: 0.2, agreeableness: -0.3}
    ties:
      kate: {roles: {beloved: 0.7}}
      tom: {roles: {brother: 0.3}}

# The first that holds when the episode ends.
endings:
  marries_tom: {from: kate, to: tom, when: {is.spouse: true}}
  marries_jack: {from: kate, to: jack, when: {is.spouse: true}}
  brothers_at_war: {from: tom, to: jack, when: {tie: [-1, -0.2]}}
