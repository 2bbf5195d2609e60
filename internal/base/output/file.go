// Package output writes files so that a reader never sees half of one: each is
// written under another name, and renamed when it is whole.
package output

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
)

// PartSuffix ends the name of a file that is still being written.
const PartSuffix = ".part"

// A File appears under its name only when it is committed.
type File struct {
	*bufio.Writer
	file *os.File
	path string
}

// Create starts a file. The caller must Commit or Discard it.
func Create(path string) (*File, error) {
	file, err := os.Create(path + PartSuffix)
	if err != nil {
		return nil, err
	}
	return &File{Writer: bufio.NewWriter(file), file: file, path: path}, nil
}

// Commit puts the finished file in place.
func (f *File) Commit() error {
	if err := errors.Join(f.Flush(), f.file.Sync(), f.file.Close()); err != nil {
		f.Discard()
		return err
	}
	return os.Rename(f.file.Name(), f.path)
}

// Discard removes what was written. After Commit it does nothing.
func (f *File) Discard() {
	_ = f.file.Close()
	_ = os.Remove(f.file.Name())
}

// Write makes a file of what write produces, or leaves the path as it was.
func Write(path string, write func(io.Writer) error) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}

// WriteBytes makes a file of data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteJSON makes a file of value as JSON.
func WriteJSON(path string, value any) error {
	return Write(path, func(w io.Writer) error { return EncodeJSON(w, value) })
}

// EncodeJSON writes value as indented JSON.
func EncodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
