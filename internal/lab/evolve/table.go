package evolve

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/npc-emotion-lab/genie/internal/base/output"
)

// A table is a CSV file of the run folder, whose rows go by replicate and generation.
//
// A resumed run writes it afresh, taking the rows that earlier attempts
// finished from their files. Those are set aside, and removed only when the run
// is complete, so no crash loses a finished generation. Writing afresh is what
// lets more generations go in between those of two replicates.
type table struct {
	*output.CSV
	earlier []*earlierFile
}

type earlierFile struct {
	file    *os.File
	lines   *bufio.Reader
	columns int
	next    []string // the row after those taken, or nil at the end
}

func openTable(path string, header []string) (*table, error) {
	t := &table{}
	for n, setAside := 1, false; !setAside; n++ {
		name := fmt.Sprintf("%s.earlier-%d", path, n)
		if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
			if err := os.Rename(path, name); errors.Is(err, fs.ErrNotExist) {
				break
			} else if err != nil {
				return nil, errors.Join(err, t.closeEarlier())
			}
			setAside = true
		}
		file, err := os.Open(name)
		if err != nil {
			return nil, errors.Join(err, t.closeEarlier())
		}
		earlier, _ := readEarlier(file, header)
		t.earlier = append(t.earlier, earlier)
	}
	var err error
	if t.CSV, err = output.CreateCSV(path, header); err != nil {
		return nil, errors.Join(err, t.closeEarlier())
	}
	return t, nil
}

// readEarlier starts on a table's rows. It gives none unless the table has that header.
func readEarlier(file *os.File, header []string) (_ *earlierFile, hasHeader bool) {
	f := &earlierFile{file: file, lines: bufio.NewReader(file), columns: len(header)}
	f.advance()
	hasHeader = slices.Equal(f.next, header)
	f.next = nil
	if hasHeader {
		f.advance()
	}
	return f, hasHeader
}

// advance stops for good at a line that is torn or damaged.
func (f *earlierFile) advance() {
	f.next = nil
	if line, err := f.lines.ReadString('\n'); err == nil {
		if row, err := csv.NewReader(strings.NewReader(line)).Read(); err == nil && len(row) == f.columns {
			f.next = row
		}
	}
}

// take returns a generation's rows from an earlier attempt, if one wrote exactly that many.
// Generations must be asked for in order.
func (t *table) take(g *generation, count int) (rows [][]string, found bool) {
	wanted := []int{g.replicate, g.number}
	for _, f := range t.earlier {
		var own [][]string
		for ; f.next != nil; f.advance() {
			replicate, _ := strconv.Atoi(f.next[0])
			number, _ := strconv.Atoi(f.next[1])
			order := slices.Compare([]int{replicate, number}, wanted)
			if order > 0 {
				break
			}
			if order == 0 {
				own = append(own, f.next)
			}
		}
		if len(own) == count {
			rows, found = own, true
		}
	}
	return rows, found
}

func (t *table) close() error { return errors.Join(t.Close(), t.closeEarlier()) }

func (t *table) closeEarlier() error {
	var errs []error
	for _, f := range t.earlier {
		errs = append(errs, f.file.Close())
	}
	return errors.Join(errs...)
}

// dropEarlier goes from last to first, so that a crash leaves no gap in the numbers.
func (t *table) dropEarlier() error {
	for _, f := range slices.Backward(t.earlier) {
		if err := os.Remove(f.file.Name()); err != nil {
			return err
		}
	}
	return nil
}
