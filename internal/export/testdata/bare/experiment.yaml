# An outside game that decides for itself, and declares the least that it can. Its program does not exist.
arena: {command: [no-such-game], spec: game.json}
scoring: {per_second: 0}
