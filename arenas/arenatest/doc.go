// Package arenatest checks that an arena keeps the contract of package arenas.
//
// It is property-based: it plays with random minds, and checks what must always hold.
// Call [Check] from a test of your own arena. Every built-in arena passes it.
package arenatest
