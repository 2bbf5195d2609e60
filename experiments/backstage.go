package experiments

import "github.com/npc-emotion-lab/genie/internal/backstage"

func init() {
	backstage.Of = func(experiment any) backstage.Parts {
		e := experiment.(*Experiment)
		parts := backstage.Parts{Moods: e.moods.felt, Sets: e.sets(), Scoring: e.table, Feelings: e.feelings}
		for _, c := range e.classes {
			if c.design != nil {
				parts.OtherMinds = append(parts.OtherMinds, c.Name)
			}
		}
		return parts
	}
}
