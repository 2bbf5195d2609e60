package village

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
	"github.com/npc-emotion-lab/genie/internal/minds/people"
)

const plotName = "population"

// Save writes all the files of [store.Village] into a folder that has been claimed, or else leaves none.
func (v *Village) Save(ctx context.Context, dir string) error {
	save := func(name string, write func(io.Writer) error) error {
		return output.Write(filepath.Join(dir, name), func(w io.Writer) error { return write(interruptible{ctx, w}) })
	}
	var packed bytes.Buffer
	plot := v.populationPlot()
	// The plot is the slowest file of a small village, and the JSON of a large one.
	err := inOrderOnAllCores(
		func() error { _, err := plot.Save(filepath.Join(dir, plotName)); return err },
		func() error {
			packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // only a bad level fails
			return cmp.Or(save(people.VillageFile, func(w io.Writer) error { return v.writeJSON(io.MultiWriter(w, packer)) }), packer.Close())
		},
		func() error { return save(store.VillagersFile, v.writeCSV) },
		func() error { return save(store.GedcomFile, v.writeGEDCOM) },
	)
	err = cmp.Or(ctx.Err(), err)
	if err == nil {
		err = v.savePage(dir, plot, packed.Bytes())
	}
	if err != nil {
		for _, name := range store.Village.Files {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
	return err
}

// inOrderOnAllCores starts a task only when a core is free, so that later ones do not slow the first.
func inOrderOnAllCores(tasks ...func() error) error {
	failures := make([]error, len(tasks))
	busy := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, task := range tasks {
		busy <- struct{}{}
		running.Go(func() {
			failures[i] = task()
			<-busy
		})
	}
	running.Wait()
	return cmp.Or(failures...)
}

type interruptible struct {
	ctx context.Context
	to  io.Writer
}

func (w interruptible) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.to.Write(data)
}
