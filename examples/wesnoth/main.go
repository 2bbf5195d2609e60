// Wesnoth is an adapter through which genie plays Battle for Wesnoth 1.16 as an
// outside game. The player is Wesnoth's AI with its defaults. The NPC is the same
// AI on the other side, with settings that come from its emotions.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
)

func main() {
	if err := run(os.Args[1:], os.Stdin, os.Stdout, os.TempDir()); err != nil {
		// genie stops and shows this message, so a failure never counts as a loss.
		message := map[string]string{"type": "error", "message": err.Error()}
		sendErr := json.NewEncoder(os.Stdout).Encode(message)
		if sendErr != nil {
			log.Print(err)
		}
		os.Exit(1)
	}
}

// run serves one of genie's workers, with a user-data folder of its own in temp.
func run(args []string, in io.Reader, out io.Writer, temp string) error {
	if len(args) != 1 {
		return errors.New("expected one argument, the path of Wesnoth's program")
	}
	folder, err := newFolder(temp)
	if err != nil {
		return err
	}
	game := wesnoth{program: args[0], folder: folder}
	err = serve(in, out, game.play)
	return errors.Join(err, os.RemoveAll(folder))
}
