package playtest

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/base/output"
	"github.com/npc-emotion-lab/genie/internal/lab/config"
	"github.com/npc-emotion-lab/genie/internal/lab/store"
)

// A Row counts a group's episodes against one cast.
type Row struct {
	Group     string `json:"group"`
	Cast      string `json:"cast"`
	Wins      int    `json:"wins"`
	Games     int    `json:"games"` // finished episodes, with those that timed out
	Abandoned int    `json:"abandoned"`

	file     string // of the cast, from the playtest's folder; none for random genomes
	finished []*Playthrough
}

// hasFixedCasts is false where the genomes change from episode to episode.
func (s *Setup) hasFixedCasts() bool { return s.WinRate == 0 && s.Study == nil }

// rows come in order of group and cast.
func (r *Records) rows() (rows []Row) {
	sorted := slices.SortedStableFunc(slices.Values(r.Playthroughs), func(a, b *Playthrough) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), a.Cast-b.Cast, a.Participant-b.Participant)
	})
	for i, t := range sorted {
		if i == 0 || t.Group != sorted[i-1].Group || t.Cast != sorted[i-1].Cast {
			row := Row{Group: t.Group, Cast: r.Casts[t.Cast].Name, file: r.Casts[t.Cast].File}
			if !r.hasFixedCasts() {
				row.file = fmt.Sprintf("%s/met-%d.json", castsFolder, len(rows)+1)
			}
			rows = append(rows, row)
		}
		row := &rows[len(rows)-1]
		if !t.isFinished() {
			row.Abandoned++
			continue
		}
		row.finished = append(row.finished, t)
		row.Games++
		if t.isWon() {
			row.Wins++
		}
	}
	return rows
}

// writeMetCasts gives calibrate a cast where there is no fixed one: the genomes that each group met, in an even sample of its episodes.
func (p *Playtest) writeMetCasts() error {
	const mostEpisodes = 200
	if p.hasFixedCasts() {
		return nil
	}
	roster := p.Experiment.Stage.Roster
	for _, row := range p.rows() {
		if row.Games == 0 {
			continue
		}
		met, sampled := make(config.Populations, len(p.Experiment.Classes)), min(row.Games, mostEpisodes)
		for i := range sampled {
			t := row.finished[i*row.Games/sampled]
			if err := t.checkGenomes(p.Experiment); err != nil {
				return input.Place{File: filepath.Join(p.Dir, t.File())}.Locate(err)
			}
			for slot, class := range roster {
				met[class] = append(met[class], t.Genomes[slot])
			}
		}
		if err := p.writeCast(row.file, met); err != nil {
			return err
		}
	}
	return nil
}

// WriteTables writes into dir the playtests.csv of some playtests, if they are all of one arena, and the answers.csv of any study.
func WriteTables(dir string, all []*Records) error {
	games := [][]string{{"group", "level", "cast", "wins", "games"}}
	answers := [][]string{{"arena", "folder", "participant", "by", "form", "item", "answer"}}
	for _, r := range all {
		from, err := relative(dir, r.Dir)
		if err != nil {
			return err
		}
		games = append(games, r.gameRows(from)...)
		answers = append(answers, r.answerRows(from)...)
	}
	if slices.ContainsFunc(all, func(r *Records) bool { return r.Study != nil }) {
		if err := output.WriteCSV(filepath.Join(dir, store.AnswersFile), answers); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(all, func(r *Records) bool { return r.Arena != all[0].Arena }) {
		return nil
	}
	return output.WriteCSV(filepath.Join(dir, store.PlaytestsFile), games)
}

// relative returns the way from one folder to another, with slashes.
func relative(from, to string) (string, error) {
	from, errFrom := filepath.Abs(from)
	to, errTo := filepath.Abs(to)
	way, err := filepath.Rel(from, to)
	return filepath.ToSlash(way), cmp.Or(errFrom, errTo, err)
}

// gameRows leave the level blank, since episodes take the experiment's levels evenly.
func (r *Records) gameRows(from string) (rows [][]string) {
	for _, row := range r.rows() {
		cast := "random"
		if row.file != "" {
			cast = path.Join(from, row.file)
		}
		if row.Games > 0 {
			rows = append(rows, []string{output.TextCell(row.Group), "", output.TextCell(cast), strconv.Itoa(row.Wins), strconv.Itoa(row.Games)})
		}
	}
	return rows
}

func (r *Records) answerRows(from string) (rows [][]string) {
	by := map[bool]string{false: "person", true: "script"}[r.Scripted]
	for _, participant := range slices.Sorted(maps.Keys(r.Answers)) {
		add := func(form Form, item, answer string) {
			rows = append(rows, []string{
				output.TextCell(r.Arena), output.TextCell(from), strconv.Itoa(participant), by, string(form), output.TextCell(item), output.TextCell(answer),
			})
		}
		a := r.Answers[participant]
		for _, condition := range slices.Sorted(maps.Keys(a.Blind)) {
			add(Blind, condition, a.Blind[condition])
		}
		for _, pair := range slices.Sorted(maps.Keys(a.Pairs)) {
			add(Pairs, pair, strconv.FormatBool(a.Pairs[pair]))
		}
		for _, emotion := range slices.Sorted(maps.Keys(a.Ratings)) {
			add(Ratings, emotion, a.Ratings[emotion])
		}
	}
	return rows
}
