// Package architecture has only tests: of which packages may import which, of the
// exported API, and of the style rules that no linter checks. They read the syntax trees.
package architecture
