// Package social is the mind of You (2009): NPCs with layered traits and emotions, who hold
// roles in one-way ties. Each chooses by one-step lookahead: it tries every available action
// on a copy of its state, and takes the one that best serves its goals and needs.
// docs/reference/social.md gives its file.
//
// A [Design] is that file. A [Community] is a design with named people, and a [Society] is a
// community at play, whose members act on each other.
package social
