package outside

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/npc-emotion-lab/genie/arenas"
)

// maxDecisions limits one life, and the messages that ask for no decision. It stops a game
// that asks for ever, which no timeout would catch.
const maxDecisions = 100_000

type episodeMessage struct {
	Type   string          `json:"type"`
	Seed   int32           `json:"seed"`
	Player *playerMessage  `json:"player,omitempty"`
	Rules  json.RawMessage `json:"rules"`
	Map    string          `json:"map,omitempty"`
	NPCs   []npcMessage    `json:"npcs"`
	Trace  bool            `json:"trace,omitempty"`
}

type playerMessage struct {
	Skill float64 `json:"skill"`
	Style string  `json:"style,omitempty"`
	Tree  bool    `json:"tree,omitempty"`
}

type npcMessage struct {
	Class    string             `json:"class"`
	Variant  string             `json:"variant,omitempty"`
	Emotions map[string]float64 `json:"emotions"`
	Rules    json.RawMessage    `json:"rules,omitempty"`
}

func (g *Game) request(trial Trial) []byte {
	episode := episodeMessage{Type: "episode", Seed: trial.Seed, Rules: g.Rules, Trace: trial.Trace != nil}
	if g.Spec.Player {
		episode.Player = &playerMessage{Skill: trial.Player.Skill, Tree: trial.PlayerMind != nil}
	}
	if len(g.Spec.Styles) > 0 {
		episode.Player.Style = g.Spec.Styles[trial.Player.Style].Name
	}
	if len(g.Maps) > 0 {
		episode.Map = g.Maps[trial.Level]
	}
	for i, slot := range g.Slots {
		npc := npcMessage{Class: slot.Class, Emotions: map[string]float64{}, Rules: slot.Rules}
		if slot.Variant != slot.Class {
			npc.Variant = slot.Variant
		}
		for gene, name := range g.spellings {
			npc.Emotions[name] = trial.Genomes[i][gene]
		}
		episode.NPCs = append(episode.NPCs, npc)
	}
	return encode(episode)
}

// encode returns a message as one line of JSON. The slice has spare capacity for the newline
// that exchange appends.
func encode(message any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(message) // of strings, finite numbers and valid JSON
	return bytes.TrimSpace(line.Bytes())
}

// playEpisode sends the request, and answers each message until the "result" comes.
func (g *Game) playEpisode(p *process, request []byte, trial Trial) error {
	if err := p.checkNothingPending(); err != nil {
		return err
	}
	expected := episodeReplies
	if trial.Trace != nil {
		expected = slices.Concat(episodeReplies, pictureTypes)
	}
	asked := &decisionCounts{byNPC: make([]int, len(g.Slots))}
	pictures := &pictureReader{Trial: trial, warn: g.Warn}
	reply, err := p.exchange(request, expected...)
	for err == nil && reply.kind != "result" {
		if slices.Contains(pictureTypes, reply.kind) {
			if err := pictures.read(reply); err != nil {
				return err
			}
			p.deadline.Reset(p.Timeout)
			reply, err = p.receive(expected)
			continue
		}
		if err := g.answerDecisions(reply, trial, asked); err != nil {
			return err
		}
		reply, err = p.exchange(g.answer, expected...)
	}
	if err != nil {
		return err
	}
	if trial.PlayerMind != nil && asked.player == 0 {
		g.Warn("the player has a tree, but the game played an episode without asking for its decision")
	}
	return g.readResult(reply.fields, trial)
}

type decisionCounts struct {
	byNPC  []int
	player int
	none   int // messages with an empty list
}

// answerDecisions puts the answer to a "decide" or a "decide_all" in g.answer.
func (g *Game) answerDecisions(question message, trial Trial, asked *decisionCounts) error {
	if question.kind == "decide" {
		g.answer = append(g.answer[:0], `{"action":`...)
		err := g.appendDecision(question.fields, 0, trial, asked)
		g.answer = append(g.answer, `,"type":"action"}`...)
		return err
	}
	npcs, err := listOf(question.fields, "npcs")
	if err != nil {
		return err
	}
	time, err := optional(question.fields, "time", "a number", 0.0)
	if err != nil {
		return err
	}
	if len(npcs) == 0 {
		asked.none++
	}
	if asked.none > maxDecisions {
		return faultf("sent more than the limit of %d empty decide_all messages in one episode; does the episode ever end?", maxDecisions)
	}
	g.answer = append(g.answer[:0], `{"type":"actions","actions":[`...)
	for i, npc := range npcs {
		if i > 0 {
			g.answer = append(g.answer, ',')
		}
		if err := g.appendDecision(npc, time, trial, asked); err != nil {
			return err
		}
	}
	g.answer = append(g.answer, "]}"...)
	return nil
}

// appendDecision asks one NPC's mind, and adds its action to g.answer. The time is a default.
func (g *Game) appendDecision(npc object, time float64, trial Trial, asked *decisionCounts) error {
	if npc["npc"] == "player" {
		return g.appendPlayerDecision(npc, time, trial, asked)
	}
	place, err := g.readSituation(npc, time)
	if err != nil {
		return err
	}
	asked.byNPC[place]++
	if asked.byNPC[place] > maxDecisions {
		return faultf("asked for more than the limit of %d decisions for NPC %d in one episode; does the episode ever end?", maxDecisions, place)
	}
	g.answer = append(g.answer, g.actions[trial.Minds[place].Decide(&g.situation).Action]...)
	return nil
}

// appendPlayerDecision is appendDecision for the player's tree.
func (g *Game) appendPlayerDecision(decide object, time float64, trial Trial, asked *decisionCounts) error {
	if trial.PlayerMind == nil {
		return faultf(`asked to decide for the player, but may only when the episode's player has "tree":true`)
	}
	if err := g.readSenses(decide, time, g.Spec.PlayerSenses, arenas.ThePlayer, &g.playerSituation); err != nil {
		return err
	}
	asked.player++
	if asked.player > maxDecisions {
		return faultf("asked for more than the limit of %d decisions for the player in one episode; does the episode ever end?", maxDecisions)
	}
	g.answer = append(g.answer, g.playerActions[trial.PlayerMind.Decide(&g.playerSituation).Action]...)
	return nil
}
