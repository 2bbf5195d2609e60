package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/npc-emotion-lab/genie/internal/ui/loopback"
)

// A request is the JSON body of any API call. Each call reads only the fields that it needs.
type request struct {
	Draft   draft              `json:"draft"`
	Cast    string             `json:"cast"` // a folder, or "" for random genomes
	Pins    map[string]float64 `json:"pins"`
	Skill   *float64           `json:"skill"`
	Episode int                `json:"episode"`
	Kind    string             `json:"kind"` // of job
	WinRate string             `json:"win_rate"`
	Vary    string             `json:"vary"` // the rules of a balance, as --vary takes them

	// report sends a part of a slow answer ahead, as a line of its own.
	report func(any)
}

// api adapts a function to HTTP, with JSON in and out.
func (s *Server) api(answer func(context.Context, *request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		hasBegun := false
		asked := request{report: func(part any) {
			hasBegun = true
			_ = json.NewEncoder(w).Encode(part) // if the page has stopped listening, the context ends
			_ = http.NewResponseController(w).Flush()
		}}
		var result any
		err := loopback.Decode(w, r, maxRequestBytes, &asked)
		if err == nil {
			result, err = answer(r.Context(), &asked)
		}
		if err != nil && !hasBegun {
			w.WriteHeader(statusOf(err))
		}
		if err != nil {
			result = s.failureOf(err)
		}
		_ = json.NewEncoder(w).Encode(result) // the page may have stopped listening
	}
}

// A failure is the JSON body of an error.
type failure struct {
	Error string      `json:"error"`
	Saved []savedFile `json:"saved,omitempty"`
}

func (s *Server) failureOf(err error) failure {
	found := failure{Error: s.forPage(err.Error())}
	if partial, ok := errors.AsType[*saveError](err); ok {
		found.Saved = partial.saved
	}
	return found
}

func statusOf(err error) int {
	if _, isConflict := errors.AsType[*conflictError](err); isConflict {
		return http.StatusConflict
	}
	return loopback.StatusOf(err)
}

func (s *Server) answerView(_ context.Context, r *request) (any, error) {
	p, err := s.project(r.Draft)
	if err != nil {
		return nil, err
	}
	return s.view(p), nil
}
