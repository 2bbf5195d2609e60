//go:build integration

package cli

import "testing"

// These scripts need only Go, but would make a plain go test too slow.
func TestSlowScripts(t *testing.T) { runScripts(t, "testdata/slow-scripts") }
