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
