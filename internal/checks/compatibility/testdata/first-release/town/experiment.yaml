format: 1
arena: town
generations: 0
evaluate: {episodes: 2}
map: {file: village.level}
rules: {days: 1}
feelings: feelings.yaml
classes:
  villager: {mind: quarrel.yaml}
people:
  ann: {name: Ann Fenn, job: farmer, traits: {agreeableness: -0.9}, emotions: {anger: 0.6}, ties: {bob: {roles: {enemy: -0.5}}}}
  bob: {}
endings:
  enemies: {from: ann, to: bob, when: {is.enemy: true}}
