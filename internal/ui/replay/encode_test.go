package replay

import (
	"bytes"
	"encoding/json"
	"image"
	"image/gif"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/npc-emotion-lab/genie/internal/checks/labtest"
)

func TestAStreamedTraceHasTheBytesOfEncodingJSON(t *testing.T) {
	for _, set := range [][]string{{"fps", "rules.time_limit=5"}, {"testdata/gift"}} {
		trace := must(Record(t.Context(), labtest.Load(t, set[0], set[1:]...), Options{}))
		trace.Log = []logLine{{0, "</script> \u2028 \"quoted\""}}
		var streamed bytes.Buffer
		if err := (encoding{forHTML: true}).write(&streamed, trace); err != nil {
			t.Fatal(err)
		}
		if streamed.String() != string(must(json.Marshal(trace)))+"\n" {
			t.Errorf("%s is streamed differently", set[0])
		}
	}
}

func TestAStreamedGIFHasTheBytesOfImageGIF(t *testing.T) {
	trace := must(Record(t.Context(), labtest.Load(t, "fps", "rules.time_limit=5"), Options{}))
	for _, last := range []int{0, 2} {
		var streamed, whole bytes.Buffer
		if err := trace.WriteGIF(t.Context(), &streamed, Clip{0, last}); err != nil {
			t.Fatal(err)
		}
		animation := must(gif.DecodeAll(bytes.NewReader(streamed.Bytes())))
		animation.Config = image.Config{ColorModel: animation.Image[0].Palette, Width: animation.Config.Width, Height: animation.Config.Height}
		animation.LoopCount = 0
		if err := gif.EncodeAll(&whole, animation); err != nil || !bytes.Equal(streamed.Bytes(), whole.Bytes()) {
			t.Errorf("%d frames are streamed differently (error: %v)", last+1, err)
		}
	}
}

func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// All that is allocated bounds the peak, whenever the collector runs. BenchmarkPeakMemory measures the peak itself.
func TestReadingAndShowingAllocateInProportionToTheTrace(t *testing.T) {
	data := must(must(Record(t.Context(), labtest.Load(t, "town"), Options{})).encodeWithin(maxTraceBytes))
	var trace *Trace
	for _, stage := range []struct {
		name  string
		times float64 // the size of the trace
		work  func()
	}{
		{"reading", 6, func() { trace = must(parse("town.json", data)) }},
		{"saving", 2, func() { must(trace.encodeWithin(maxTraceBytes)) }},
		{"the view", 1, func() { _ = trace.writeView(io.Discard, encoding{forHTML: true}) }},
	} {
		if times := float64(allocatedBy(stage.work)) / float64(len(data)); times > stage.times {
			t.Errorf("%s allocates %.1f times the trace; want at most %v", stage.name, times, stage.times)
		}
	}
}

func TestAGIFKeepsNoFrames(t *testing.T) {
	trace := must(Record(t.Context(), labtest.Load(t, "fps", "rules.time_limit=5"), Options{}))
	cost := func(last int) int {
		return allocatedBy(func() { _ = trace.WriteGIF(t.Context(), io.Discard, Clip{0, last}) })
	}
	const frames = 10
	pixels := len(must(trace.newScene(1, 1)).Pix) / 4
	if each := (cost(frames) - cost(0)) / frames; each > pixels/2 {
		t.Errorf("a frame of %d pixels allocates %d bytes", pixels, each)
	}
}

func TestAWrongValueInATrackNamesItsLine(t *testing.T) {
	for value, found := range map[string]string{"[1,\n2.5]": "number 2.5", "[\n\"1\"]": "string", "\ntrue": "bool", "[1,\n[2]]": "array"} {
		_, err := parse("t.json", []byte("{\"kind\": \"trace\",\n\"time\": "+value+",\n\"seed\": 1}"))
		if err == nil || !strings.HasPrefix(err.Error(), "t.json:3: found a JSON "+found) {
			t.Errorf("%q gives %v", value, err)
		}
	}
}
