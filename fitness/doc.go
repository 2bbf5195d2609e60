// Package fitness turns what happened in an NPC's life into points.
//
// A [Table] is a weighted sum that covers most needs: points for events, for
// time survived and for bands of survival, and events that bar an NPC from
// breeding. For anything else, write a [Delegate]. A genome's fitness is its
// mean score per life, and higher is better.
package fitness
