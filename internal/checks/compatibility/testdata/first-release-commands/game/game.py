"""A game that knows only the first release's messages. It saves the conversation of its last episode."""
import json, sys

lines = []

def say(**message):
    print(json.dumps(message), flush=True)
    lines.append("< " + json.dumps(message) + "\n")

def hear():
    lines.append("> " + (sys.stdin.readline() or exit()))

hear()
say(type="spec", name="duel", classes=["orc"], emotions=["afraid"], senses=["health"], actions=["attack", "flee"], events=["hit"], styles=["rusher"])
while True:
    del lines[2:]
    hear()
    say(type="decide", npc=0, senses=dict(health=0.4))
    hear()
    with open("conversation.txt", "w") as saved:  # before the result, after which genie may end the game
        saved.writelines(lines)
    say(type="result", player_won=True, npcs=[dict(lifespan=1, events=dict(hit=1))])
