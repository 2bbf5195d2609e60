package page

import (
	"crypto/sha256"
	"encoding/base64"
)

// A Script is a module that fills the page's [Stage]. Its code and style are our
// own, and go in unescaped. It finds its data, in base 64, in the element "data".
type Script struct {
	Code, Style string
	Data        []byte
}

// Stage is the element "stage", which shows a text until the script fills it.
func Stage(text string) *Block { return &Block{start: markup(`<div id="stage">%s</div>`+"\n", text)} }

// policy lets this script run, and no other.
func (s *Script) policy() string {
	if s == nil {
		return ""
	}
	hash := sha256.Sum256([]byte(s.Code))
	return "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func (s *Script) style() string {
	if s == nil {
		return ""
	}
	return s.Style
}

func (s *Script) elements() string {
	if s == nil {
		return ""
	}
	return `<script type="text/plain" id="data">` + base64.StdEncoding.EncodeToString(s.Data) + "</script>\n" + `<script type="module">` + s.Code + "</script>\n"
}
