package outside

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/npc-emotion-lab/genie/arenas"
)

// A thresholdMind takes its second action if its first sense is high. It notes when it was asked.
type thresholdMind struct {
	arenas.Mind
	times *[]float64
}

func (m thresholdMind) Decide(s *arenas.Situation) arenas.Decision {
	*m.times = append(*m.times, s.Time)
	return arenas.Decision{Action: int(math.Round(min(max(s.Senses[0], 0), 1)))}
}

// A scriptedEpisode is what came of a game that said some lines, and then gave a result.
type scriptedEpisode struct {
	sent     []string
	times    []float64
	frames   []arenas.Frame
	logs     []string
	warnings []string
	err      error
}

func playLines(isTraced bool, lines ...string) scriptedEpisode {
	return playLinesWith(nil, isTraced, lines...)
}

// playLinesWith gives the player a mind, unless that is nil.
func playLinesWith(player arenas.Mind, isTraced bool, lines ...string) (played scriptedEpisode) {
	const result = `{"type":"result","player_won":true,"npcs":[{"lifespan":1},{"lifespan":1}]}`
	spec, _ := parseSpecLine([]byte(least + `,"senses":["health"],"actions":["flee","say \"no\""],"player_senses":["health"],"player_actions":["script","retreat"]}`))
	var sent strings.Builder
	p := listenTo(strings.Join(append(lines, result), "\n")+"\n", time.Minute)
	defer p.kill()
	p.writer, p.Warn = &sent, func(warning string) { played.warnings = append(played.warnings, warning) }
	g := (&Setup{Command: p.Command, Spec: spec, Rules: []byte("{}"), Slots: []Slot{{HasMind: true}, {HasMind: true}}}).NewGame()
	mind := thresholdMind{times: &played.times}
	trial := Trial{Episode: &arenas.Episode{Minds: []arenas.Mind{mind, mind}, PlayerMind: player}, Result: &arenas.Result{}}
	trial.Result.Reset(2, 0)
	if isTraced {
		trial.Trace = func(frame *arenas.Frame) { played.frames = append(played.frames, *frame) }
		trial.Log = func(time float64, text string) { played.logs = append(played.logs, fmt.Sprint(time, " ", text)) }
	}
	played.err = g.playEpisode(p, g.request(trial), trial)
	played.sent = strings.Split(strings.TrimSpace(sent.String()), "\n")
	return played
}

func TestSeveralDecisionsAreAnsweredInOrder(t *testing.T) {
	played := playLines(false,
		`{"type":"decide_all","time":2,"npcs":[{"npc":1,"senses":{"health":1}},{"npc":0,"time":3,"senses":{"health":0}}]}`,
		`{"type":"decide_all","npcs":[]}`, `{"type":"decide","npc":0,"senses":{"health":0}}`)
	want := []string{`{"type":"actions","actions":["say \"no\"","flee"]}`, `{"type":"actions","actions":[]}`, `{"action":"flee","type":"action"}`}
	if played.err != nil || !slices.Equal(played.sent[1:], want) || !slices.Equal(played.times, []float64{2, 3, 0}) {
		t.Errorf("got %+v", played)
	}
}

var somePictures = []string{
	`{"type":"level","width":128,"height":96,"cell":32,"walls":[{"x":0,"y":0,"width":999,"height":32},{"x":100,"y":40,"width":2,"height":50}]}`,
	`{"type":"frame","time":0.1,"player":{"x":16,"y":48,"health":0.25,"facing":{"x":0,"y":-8}},"npcs":[{"npc":1,"x":80,"y":80,"health":0,"state":"a\nb"}],` +
		`"shots":[{"npc":1,"from":{"x":80,"y":80},"to":{"x":16,"y":48},"seconds":0.5}]}`,
	`{"type":"log","time":0.2,"text":"<b>"}`,
}

func TestPicturesBecomeFrames(t *testing.T) {
	played := playLines(true, somePictures...)
	player, npc := arenas.Point{X: 0, Y: 1}, arenas.Point{X: 2, Y: 2}
	want := []arenas.Frame{{
		Time: 0.1, Ground: &arenas.Ground{Rows: []string{"####", "...#", "...#"}},
		Bodies: []arenas.Body{
			{Actor: arenas.ThePlayer, At: player, Wounds: 0.75, Facing: arenas.Point{Y: -1}},
			{Actor: arenas.NPC(1), At: npc, Wounds: 1, Down: true, State: "a b"},
		},
		Cues: []arenas.Cue{{Kind: arenas.Shot, By: arenas.NPC(1), From: npc, To: player, Seconds: 0.5}},
	}}
	if played.err != nil || !reflect.DeepEqual(played.frames, want) || !slices.Equal(played.logs, []string{"0.2 <b>"}) {
		t.Errorf("got %+v", played)
	}
	if len(played.sent) != 1 || !strings.Contains(played.sent[0], `"trace":true`) {
		t.Errorf("the lab sent %q", played.sent)
	}
}

func TestPicturesThatNobodyAskedForAreIgnored(t *testing.T) {
	played := playLines(false, append(somePictures, `{"type":"frame","npcs":7}`)...)
	if played.err != nil || played.warnings != nil || strings.Contains(played.sent[0], "trace") {
		t.Errorf("got %+v", played)
	}
}

func TestBodiesOutsideTheLevelGetAWarning(t *testing.T) {
	played := playLines(true, `{"type":"level","width":20,"height":12}`, `{"type":"frame","time":0,"player":{"x":320,"y":96}}`)
	if len(played.warnings) != 1 || !strings.Contains(played.warnings[0], "outside its level") || playLines(true, somePictures...).warnings != nil {
		t.Errorf("got %+v", played)
	}
}

func TestALevelInPixelsGetsLargerCells(t *testing.T) {
	played := playLines(true, `{"type":"level","width":1920,"height":1080}`, `{"type":"frame","time":0,"player":{"x":1900,"y":20}}`)
	frame := played.frames[0]
	if rows := frame.Ground.Rows; len(rows) != 27 || len(rows[0]) != 48 || frame.Bodies[0].At != (arenas.Point{X: 47}) {
		t.Errorf("got %+v", frame)
	}
}

var badLines = map[string]string{
	`{"type":"decide_all"}`:                                                              `left out "npcs"`,
	`{"type":"decide_all","npcs":[0]}`:                                                   "must be a list of objects",
	`{"type":"decide_all","npcs":[{"npc":2}]}`:                                           "the NPCs 0 to 1",
	`{"type":"level","width":5}`:                                                         `left out "height", which must be a finite number, in a level message`,
	`{"type":"level","width":5000,"height":5,"cell":1}`:                                  "limit of 1024 cells a side",
	`{"type":"level","width":5,"height":5,"walls":[{"x":1}]}`:                            `left out "width"`,
	`{"type":"frame","npcs":[]}`:                                                         `left out "time"`,
	`{"type":"frame","time":0,"npcs":[{"npc":2,"x":0,"y":0}]}`:                           `sent 2 for "npc"`,
	`{"type":"frame","time":0,"npcs":[{"npc":0.5,"x":0,"y":0}]}`:                         `sent 0.5 for "npc"`,
	`{"type":"frame","time":0,"npcs":[{},{},{}]}`:                                        "3 items",
	`{"type":"frame","time":0,"player":{"x":1e30,"y":0}}`:                                `sent 1e+30 for "x"`,
	`{"type":"frame","time":0,"npcs":[],"shots":[{}]}`:                                   `left out "x"`,
	`{"type":"frame","time":1,"npcs":[]}` + "\n" + `{"type":"frame","time":0,"npcs":[]}`: "went back in time",
	`{"type":"log","text":7}`:                                                            "must be a text",
}

func TestABadMessageIsNamed(t *testing.T) {
	for line, want := range badLines {
		if err := playLines(true, line).err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
	endless := slices.Repeat([]string{`{"type":"frame","time":0,"npcs":[]}`}, maxFrames+1)
	if err := playLines(true, append(somePictures[:1:1], endless...)...).err; err == nil || !strings.Contains(err.Error(), "limit of 100000 frames") {
		t.Errorf("got %v", err)
	}
}

// Whatever the game says in an episode, the lab does not crash, and draws nothing out of range.
func FuzzAnEpisode(f *testing.F) {
	f.Add(strings.Join(somePictures, "\n"))
	f.Add(`{"type":"decide_all","time":1,"npcs":[{"npc":0,"senses":{"health":1}},{"npc":"player","senses":{"health":0}}]}`)
	f.Add(`{"type":"decide","npc":"player","senses":{"health":true}}`)
	for line := range badLines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, lines string) {
		played := playLinesWith(thresholdMind{times: new([]float64)}, true, lines)
		if _, isFault := errors.AsType[*faultError](played.err); played.err != nil && !isFault {
			t.Fatalf("%v is not blamed on the game", played.err)
		}
		for _, frame := range played.frames {
			for _, body := range frame.Bodies {
				if !(math.Abs(body.At.X) <= maxDistance+1 && math.Abs(body.At.Y) <= maxDistance+1) {
					t.Fatalf("a body is at %v", body.At)
				}
			}
		}
	})
}
