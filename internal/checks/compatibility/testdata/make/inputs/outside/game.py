"""A game that sends every optional message. After a traced episode it saves the conversation."""
import json, os, socket

host, port = os.environ["GENIE_ADDRESS"].split(":")
connection = socket.create_connection((host, int(port)))
connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
lab, lines = connection.makefile("r"), []

def say(**message):
    connection.sendall(json.dumps(message).encode() + b"\n")
    lines.append("< " + json.dumps(message).replace(os.environ["GENIE_TOKEN"], "TOKEN") + "\n")

def hear():
    line = lab.readline() or exit()
    lines.append("> " + line)
    return json.loads(line)

say(type="join", token=os.environ["GENIE_TOKEN"])
hear()
say(type="spec", name="duel", classes=[dict(name="orc", count=2)], emotions=["afraid"], senses=["health"], actions=["attack", "flee"],
    events=["hit"], player_senses=["health"], player_actions=["script", "retreat"])
while True:
    del lines[3:]
    episode = hear()
    player = [dict(npc="player", senses=dict(health=1))] if episode["player"].get("tree") else []
    say(type="level", width=20, height=12, cell=1, walls=[dict(x=0, y=0, width=20, height=1)])
    say(type="decide_all", time=0.1, npcs=[dict(npc=0, senses=dict(health=0.4)), dict(npc=1, senses=dict(health=1))] + player)
    hear()
    if player:
        say(type="decide", time=0.1, npc="player", senses=dict(health=0.3))
        hear()
    say(type="frame", time=0.1, player=dict(x=2.5, y=3, health=0.3, facing=dict(x=1, y=0)), npcs=[dict(npc=0, x=9, y=4.5, health=0.4, state="limping")],
        shots=[{"npc": 0, "from": dict(x=9, y=4.5), "to": dict(x=2.5, y=3), "seconds": 0.2}])
    say(type="log", time=0.1, text="The orc draws its axe")
    if episode.get("trace"):  # before the result, after which genie may end the game
        with open("conversation.txt", "w") as saved:
            saved.writelines(lines)
    say(type="result", player_won=True, margin=0.3, npcs=[dict(lifespan=1, events=dict(hit=1)), dict(lifespan=2, events={})])
