// Package compatibility has only tests, which open a sample of every format in
// docs/reference/formats.md as a user would.
//
// The samples in testdata stand for the files that users already have, so they are
// never regenerated, edited or removed. If a test here fails, mend the code. A new
// format, or a new version of one, gets a sample in a new folder. testdata/make holds the
// scripts that made the later folders.
//
// A later release may play an episode differently, so the tests assert on what
// the files hold. Only the samples of a preset that has changed are held to new play.
package compatibility
