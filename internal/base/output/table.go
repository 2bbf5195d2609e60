package output

import "encoding/csv"

// A Table is a CSV [File], written a row at a time, so it may be too large to hold in memory.
type Table struct {
	file *File
	rows *csv.Writer
}

// CreateTable starts one. The caller must Commit or Discard it.
func CreateTable(path string, header []string) (*Table, error) {
	file, err := Create(path)
	if err != nil {
		return nil, err
	}
	t := &Table{file, csv.NewWriter(file)}
	t.Add(header)
	return t, nil
}

// Add writes a row. Commit reports any failure to do so.
func (t *Table) Add(row []string) { _ = t.rows.Write(row) }

// Commit puts the finished table in place.
func (t *Table) Commit() error {
	t.rows.Flush()
	if err := t.rows.Error(); err != nil {
		return err
	}
	return t.file.Commit()
}

// Discard removes what was written. After Commit it does nothing.
func (t *Table) Discard() { t.file.Discard() }
