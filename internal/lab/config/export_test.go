package config

import "github.com/npc-emotion-lab/genie/genome"

// Files returns the content of each file that Save writes.
func (e *Experiment) Files() map[string]string {
	files := map[string]string{}
	for _, file := range e.files(".") {
		files[file.name] = string(file.data)
	}
	return files
}

func (e *Experiment) BoundsText(set, base genome.Set) string { return e.boundsText(set, base) }

func (e *Experiment) MoodSettings() (enabled bool, fade float64, pushes int) {
	return e.moods.enabled, e.moods.fade, len(e.moods.pushes)
}

// IdlePushes says why each push that does nothing does not. Those of a preset give no warning.
func (e *Experiment) IdlePushes() (reasons []string) {
	for _, push := range e.moods.pushes {
		if why := (&reader{Experiment: e}).whyIdle(push); why != "" {
			reasons = append(reasons, push.causeName+": "+why)
		}
	}
	return reasons
}
