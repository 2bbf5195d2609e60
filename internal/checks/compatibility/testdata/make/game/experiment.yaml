arena: {command: [python3, game.py]}
classes: {orc: {tree: orc.yaml}}
scoring: {events: {hit: 1}}
