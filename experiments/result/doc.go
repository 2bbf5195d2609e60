// Package result holds the plain data that describes an experiment and what came
// of it. It has no behaviour of its own, so that the lab and the reports can share it.
//
// Package experiments has an alias for each of these types.
package result
