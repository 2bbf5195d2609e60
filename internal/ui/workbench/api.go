package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/npc-emotion-lab/genie/internal/base/input"
)

// A request is what any call of the page may say.
type request struct {
	Draft   draft              `json:"draft"`
	Cast    string             `json:"cast"` // a folder, or "" for random genomes
	Pins    map[string]float64 `json:"pins"`
	Skill   *float64           `json:"skill"`
	Episode int                `json:"episode"`
	Kind    string             `json:"kind"` // of job
	WinRate string             `json:"win_rate"`
}

func (s *Server) api(answer func(context.Context, *request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var asked request
		var result any
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&asked)
		if err != nil {
			err = input.Errorf("the request cannot be read: %v", err)
		} else {
			result, err = answer(r.Context(), &asked)
		}
		if w.Header().Set("Content-Type", "application/json"); err != nil {
			w.WriteHeader(statusOf(err))
			result = map[string]string{"error": s.plain(err.Error())}
		}
		_ = json.NewEncoder(w).Encode(result) // the page may have stopped listening
	}
}

func statusOf(err error) int {
	if _, isConflict := errors.AsType[*conflictError](err); isConflict {
		return http.StatusConflict
	}
	if errors.Is(err, input.ErrBad) {
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

func (s *Server) answerView(_ context.Context, r *request) (any, error) {
	p, err := s.project(r.Draft)
	if err != nil {
		return nil, err
	}
	return s.view(p), nil
}

// answerSave saves a draft even if it has errors, so that no work is lost.
func (s *Server) answerSave(ctx context.Context, r *request) (any, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	p, err := s.project(r.Draft)
	if err != nil {
		return nil, err
	}
	if err := s.save(p); err != nil {
		return nil, err
	}
	return s.answerView(ctx, &request{})
}
