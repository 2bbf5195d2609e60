// Package experiments reads experiment files and runs them.
//
// [Load] reads a file or a preset and checks everything that it names, so an
// [Experiment] is always ready to play. [Experiment.Run] evolves its
// populations and writes a run folder; [Experiment.Play] only measures.
//
// It is a thin facade over the lab, whose packages are internal so that they can change.
//
// Results follow from the experiment alone: the number of workers and the kind
// of CPU change no byte.
package experiments
