package main

import (
	"fmt"
	"slices"
)

type message = map[string]any

// A recorder makes the pictures for genie's replays. It only reads the battle, which so
// ends the same way with or without one. A nil recorder does nothing.
type recorder struct {
	battle     *battle
	roster     squad
	fullHealth float64 // of the player's squad
	centre     point   // likewise; it stays where the last of them fell
	heldFlag   bool

	// These have happened since the last frame.
	shots []message
	lines []string
}

func newRecorder(b *battle, roster squad) *recorder {
	return &recorder{battle: b, roster: roster, fullHealth: b.players.health()}
}

// place counts from the corner of the map, while the game counts from the middle of its first cell.
func place(p point) message { return message{"x": p.x + 0.5, "y": p.y + 0.5} }

func (r *recorder) noteBlow(by, victim *unit) {
	if r == nil {
		return
	}
	shot := message{"from": place(by.at), "to": place(victim.at)}
	if npc := slices.Index(r.roster, by); npc >= 0 {
		shot["npc"] = npc
	}
	r.shots = append(r.shots, shot)
	if !victim.isAlive() {
		r.lines = append(r.lines, fmt.Sprintf("%s kills %s", r.nameOf(by), r.nameOf(victim)))
	}
}

func (r *recorder) nameOf(u *unit) string {
	if npc := slices.Index(r.roster, u); npc >= 0 {
		return fmt.Sprint("NPC ", npc)
	}
	return "one of the player's squad"
}

// send shows the battle as it now stands, after the level if it has just begun.
func (r *recorder) send(time float64, show sender) error {
	if r == nil {
		return nil
	}
	var pictures []message
	if time == 0 {
		pictures = append(pictures, message{"type": "level", "width": len(r.battle.rows[0]), "height": len(r.battle.rows)})
	}
	if r.battle.held > 0 && !r.heldFlag {
		r.heldFlag, r.lines = true, append(r.lines, "the player begins to take the flag")
	}
	pictures = append(pictures, message{"type": "frame", "time": time, "player": r.player(), "npcs": r.npcs(), "shots": r.shots})
	for _, line := range r.lines {
		pictures = append(pictures, message{"type": "log", "time": time, "text": line})
	}
	r.shots, r.lines = nil, nil
	for _, picture := range pictures {
		if err := show(picture); err != nil {
			return err
		}
	}
	return nil
}

// player stands for the whole squad, since a frame has only one.
func (r *recorder) player() message {
	units := r.battle.players
	if len(units) > 0 {
		r.centre = point{}
	}
	for _, u := range units {
		r.centre.x += u.at.x / float64(len(units))
		r.centre.y += u.at.y / float64(len(units))
	}
	body := place(r.centre)
	body["health"] = units.health() / r.fullHealth
	return body
}

func (r *recorder) npcs() (bodies []message) {
	for npc, u := range r.roster {
		body := place(u.at)
		body["npc"], body["health"] = npc, u.health/u.fullHealth
		if u.target != nil && u.order != retreat {
			body["facing"] = message{"x": u.target.at.x - u.at.x, "y": u.target.at.y - u.at.y}
		}
		if r.battle.isWooded(u.at) {
			body["state"] = "in the woods"
		}
		bodies = append(bodies, body)
	}
	return bodies
}
