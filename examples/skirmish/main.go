// Skirmish is a small RTS battle that genie plays as an outside game. It uses
// nothing of genie: protocol.go is the whole connection.
package main

import (
	_ "embed"
	"log"
	"os"
)

// spec tells the lab every name that trees, scoring and rules may use.
//
//go:embed spec.json
var spec []byte

func main() {
	if err := serve(os.Stdin, os.Stdout, spec, play); err != nil {
		log.Fatal(err)
	}
}
