package experiments

import "github.com/npc-emotion-lab/genie/internal/backstage"

func init() {
	backstage.Of = func(experiment any) backstage.Parts {
		e := experiment.(*Experiment)
		return backstage.Parts{Sets: e.sets(), Scoring: e.table, Feelings: e.feelings}
	}
}
