// Package architecture has only tests: of which packages may import which, and
// of the exported API.
package architecture
