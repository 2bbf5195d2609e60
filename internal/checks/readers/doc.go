// Package readers has only tests, which hold the readers of all formats to the same rules.
package readers
