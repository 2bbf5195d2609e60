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
	var failures [3]error
	var writers sync.WaitGroup
	writers.Go(func() {
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // only a bad level fails
		err := save(JSONFile, func(w io.Writer) error { return v.writeJSON(io.MultiWriter(w, packer)) })
		if failures[0] = cmp.Or(err, packer.Close()); failures[0] == nil {
			failures[0] = v.savePage(dir, packed.Bytes())
		}
	})
	writers.Go(func() { failures[1] = save(csvFile, v.writeCSV) })
	writers.Go(func() { failures[2] = save(gedcomFile, v.writeGEDCOM) })
	writers.Wait()
	err := cmp.Or(ctx.Err(), cmp.Or(failures[:]...))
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
