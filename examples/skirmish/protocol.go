package main

import (
	"encoding/json"
	"errors"
	"io"
)

// This file is all that a game needs to talk to the lab: one JSON object a line.
// Stdout belongs to the protocol, so log to stderr.

// An episode is the lab's request for one battle.
type episode struct {
	Seed   uint64 `json:"seed"`
	Player struct {
		Skill float64 `json:"skill"`
	} `json:"player"`
	Rules map[string]float64 `json:"rules"` // every rule of the spec
	Map   string             `json:"map"`
	Trace bool               `json:"trace"` // the lab wants pictures
	NPCs  []struct {
		Class string             `json:"class"`
		Rules map[string]float64 `json:"rules"` // those in which its class differs
	} `json:"npcs"`
}

type result struct {
	Type      string  `json:"type"`
	PlayerWon bool    `json:"player_won"`
	TimedOut  bool    `json:"timed_out"`
	NPCs      []*life `json:"npcs"` // in the episode's order
}

type life struct {
	Lifespan float64            `json:"lifespan"` // in game seconds
	Events   map[string]float64 `json:"events"`
}

// A decider returns the action that an NPC's tree chooses.
type decider func(npc int, senses map[string]float64) (action string, err error)

// A sender sends a picture, which gets no answer.
type sender func(picture any) error

// serve answers the lab until it closes the game's input.
func serve(in io.Reader, out io.Writer, spec []byte, play func(episode, decider, sender) (result, error)) error {
	// The encoder ends each message with a newline and buffers nothing. A writer that buffers must be flushed.
	receive, send := json.NewDecoder(in).Decode, json.NewEncoder(out).Encode
	decide := func(npc int, senses map[string]float64) (string, error) {
		if err := send(map[string]any{"type": "decide", "npc": npc, "senses": senses}); err != nil {
			return "", err
		}
		var answer struct{ Action string }
		err := receive(&answer)
		return answer.Action, err
	}
	for {
		var request struct {
			Type string
			episode
		}
		err := receive(&request)
		switch {
		case err != nil:
		case request.Type == "hello":
			err = send(json.RawMessage(spec))
		case request.Type == "episode":
			var answer result
			if answer, err = play(request.episode, decide, send); err == nil {
				answer.Type = "result"
				err = send(answer)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			// The lab shows this message, and does not retry as it would after a crash.
			return errors.Join(err, send(map[string]string{"type": "error", "message": err.Error()}))
		}
	}
}
