# Names and trees that are hard on generated code. bold is left out, so trees read it as 0.
arena: fps
emotions: [afraid, angry, tactical, yielding, new, größe, 勇気, a_b, a__b, value__]
rules: {wave_size: 12}
pin: {yielding: 0.25}
bounds: {angry: [0.2, 0.7]}
classes:
  soldier: {tree: operators.yaml, count: 1}
  int: {like: soldier, bounds: {afraid: [0.9, 1], new: 0.5}}
  2nd wave: {like: soldier, tree: long.yaml}
  "2nd.wave": {like: soldier, tree: idle.yaml}
  'say "hi" \': {like: soldier}
  "*/ </summary> <b> & {0} %d": {like: soldier}
  "a\u2028} class Broken {": {like: soldier}
  "namespace Genie": {like: soldier}
  "!!!": {like: soldier}
  # UTF-8 and UTF-16 sort these two in opposite orders.
  "😀": {like: soldier}
  "ｚ": {like: soldier}
  兵士: {like: soldier}
scoring:
  events: {damage: 0.1, hit: 0.3, kill_player: -8}
  per_second: 0.07
  bands: [{under: 3, points: -2}, {up_to: 10, points: 0.1}, {points: 1}]
  bar: [surrender]
