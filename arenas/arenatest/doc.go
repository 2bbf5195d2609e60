// Package arenatest checks that an arena keeps the contract of package arenas.
//
// Call [Check] from a test of your own arena. Every built-in arena passes it.
package arenatest
