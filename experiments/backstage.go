package experiments

import "github.com/npc-emotion-lab/genie/internal/backstage"

// A stagehand gives genie's own features [backstage.Services], which says what each method does.
type stagehand struct{ *Experiment }

func init() {
	backstage.Of = func(experiment any) backstage.Experiment {
		e := experiment.(*Experiment)
		far := backstage.Experiment{Services: stagehand{e}, Moods: e.moods.felt, Sets: e.sets(), Scoring: e.table, Feelings: e.feelings, Levels: e.levels}
		for _, c := range e.classes {
			if c.design != nil {
				far.OtherMinds = append(far.OtherMinds, c.Name)
			}
		}
		return far
	}
}
