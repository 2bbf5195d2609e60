package village

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/npc-emotion-lab/genie/internal/output"
	"github.com/npc-emotion-lab/genie/internal/page"
)

// JSONFile is the file that [Read] takes.
const JSONFile = "village.json"

const (
	csvFile    = "villagers.csv"
	gedcomFile = "village.ged"
	plotName   = "population"
)

// Files are what [Village.Save] writes.
var Files = []string{JSONFile, csvFile, gedcomFile, plotName + ".png", plotName + ".svg", plotName + ".pdf", page.File}

// Save writes all of [Files] into a folder that has none of them, or else leaves none.
func (v *Village) Save(ctx context.Context, dir string) error {
	if err := output.RefuseExisting(dir, Files...); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	save := func(name string, write func(io.Writer) error) error {
		return output.Write(filepath.Join(dir, name), func(w io.Writer) error { return write(interruptible{ctx, w}) })
	}
	var failures [4]error
	var writers sync.WaitGroup
	var packed bytes.Buffer
	plot := v.populationPlot()
	writers.Go(func() { _, failures[0] = plot.Save(filepath.Join(dir, plotName)) })
	writers.Go(func() {
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // only a bad level fails
		failures[1] = cmp.Or(save(JSONFile, func(w io.Writer) error { return v.writeJSON(io.MultiWriter(w, packer)) }), packer.Close())
	})
	writers.Go(func() { failures[2] = save(csvFile, v.writeCSV) })
	writers.Go(func() { failures[3] = save(gedcomFile, v.writeGEDCOM) })
	writers.Wait()
	err := cmp.Or(ctx.Err(), cmp.Or(failures[:]...))
	if err == nil {
		err = v.savePage(dir, plot, packed.Bytes())
	}
	if err != nil {
		for _, name := range Files {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
	return err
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
