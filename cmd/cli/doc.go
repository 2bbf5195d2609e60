// Package cli holds every command of genie, so that a program with arenas of its own has them all:
//
//	func main() {
//		os.Exit(cli.Run(context.Background(), os.Args, cli.Options{Arenas: []arenas.Arena{bazaar()}}))
//	}
//
// Each command is a file that reads flags with urfave/cli, calls the lab or one feature, and prints the answer.
package cli
