format: 1
arena: rpg
seed: 1
replicates: 1
population: 50
generations: 30
episodes: 7
player: {skill: 0.5, style: knight}
evaluate: {episodes: 500}
map: {file: dungeon.level}
emotions: [anxious, cautious, considerate, panicked, self_assured, shy]
# Wounds and losses unsettle, and a blow that lands gives confidence.
moods:
  enabled: false
  fade: 4
  reactivity: 1
  pushes:
    anxious: {losses_rises: 0.5}
    cautious: {health_falls: 0.5}
    panicked: {health_falls: 0.4, losses_rises: 0.4}
    self_assured: {basic_damage: 0.05, ability_damage: 0.1, health_falls: -0.3}
classes:
  minion: {tree: minion.yaml}
  melee: {tree: melee.yaml}
  mage: {tree: mage.yaml}
  healer: {tree: healer.yaml}
# The GENIE paper's Table II.
scoring:
  events: {kill_player: 2, cure_ally: 1, basic_damage: 1, ability_damage: 1, recover_life: 1}
  bands:
    - {under: 3, points: -2}
    - {under: 5, points: -1}
    - {up_to: 7, points: 0}
    - {points: 1}
