format: 1
arena: roguelike
seed: 1
replicates: 1
population: 30
generations: 30
episodes: 6
player: {skill: 0.5, style: skirmisher}
evaluate: {episodes: 500}
emotions: [angry, coward, greedy]
# A wound enrages, a fallen ally frightens, and loot whets the appetite.
moods:
  enabled: false
  fade: 4
  reactivity: 1
  pushes:
    angry: {health_falls: 0.6}
    coward: {losses_rises: 0.6, damage: -0.02}
    greedy: {loot: 0.3, health_falls: -0.5}
classes:
  rat: {tree: rat.yaml}
  goblin: {tree: goblin.yaml}
  archer: {tree: archer.yaml}
  ogre: {tree: ogre.yaml}
  shaman: {tree: shaman.yaml}
  ghost: {tree: ghost.yaml}
  bomber: {tree: bomber.yaml}
# A monster earns by hurting the player, by denying it loot, and by lasting.
scoring:
  events: {damage: 0.2, loot: 1, call: 0.2}
  per_second: 0.1
