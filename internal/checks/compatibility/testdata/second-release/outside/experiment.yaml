format: 1
arena: {command: [python3, game.py], connect: tcp}
player: {tree: player.yaml}
classes: {orc: {tree: orc.yaml}}
scoring: {events: {hit: 1}}
