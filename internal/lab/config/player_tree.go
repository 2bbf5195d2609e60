package config

import (
	"github.com/npc-emotion-lab/genie/arenas"
	"github.com/npc-emotion-lab/genie/dtree"
	"github.com/npc-emotion-lab/genie/internal/base/document"
	"github.com/npc-emotion-lab/genie/internal/base/input"
	"github.com/npc-emotion-lab/genie/internal/minds"
)

// PlayerTreeFile is the name under which the tree of a [Change] is saved.
const PlayerTreeFile = "player.yaml"

// PlayerVocabulary is what the player's tree may mention. The player has no emotions.
func (e *Experiment) PlayerVocabulary() dtree.Vocabulary {
	spec := &e.Arena.Spec
	return minds.Vocabulary{Senses: spec.PlayerSenses, Actions: spec.PlayerActions, Hint: "genie describe lists the player's senses and actions"}.ForTree()
}

// TreeFor returns the tree that chooses for a player, or nil if its script does. The tree stands in for
// the script of the experiment's own style, at any skill.
func (e *Experiment) TreeFor(player arenas.Player) *dtree.Tree {
	if player.Scripted || player.Style != e.Player.Style {
		return nil
	}
	return e.PlayerTree
}

// CheckPlayerTakesTree refuses an arena whose player has only its script.
func (e *Experiment) CheckPlayerTakesTree() error {
	if len(e.Arena.Spec.PlayerActions) == 0 {
		return input.Errorf("the player of %s cannot have a tree: the game declares no player_senses and player_actions", e.Arena.Spec.Name)
	}
	return nil
}

// PlayerTreeText returns the file of the player's tree, which has no data if the script plays.
func (e *Experiment) PlayerTreeText() TreeFile {
	return TreeFile{Name: e.playerFile.name, Data: e.playerFile.data, Words: e.PlayerVocabulary()}
}

func (e *Experiment) changePlayer(change Change) error {
	if change.ScriptedPlayer {
		e.PlayerTree, e.playerFile = nil, sourceFile{}
	}
	if change.PlayerTree == "" {
		return nil
	}
	if err := e.CheckPlayerTakesTree(); err != nil {
		return err
	}
	return e.setPlayerTree(sourceFile{name: PlayerTreeFile, data: []byte(change.PlayerTree)})
}

func (e *Experiment) setPlayerTree(file sourceFile) (err error) {
	e.playerFile = file
	e.PlayerTree, err = dtree.Parse(file.name, file.data, e.PlayerVocabulary())
	return err
}

// readPlayerTree takes an empty value for no tree, so that an override can bring back the script.
func (r *reader) readPlayerTree(node *document.Node) {
	if node == nil || node.Kind == document.Empty || r.Err != nil || !r.OK(node.KeyPlace.Locate(r.CheckPlayerTakesTree())) {
		return
	}
	file, err := r.file(node, document.MaxYAMLBytes)
	if r.OK(err) && r.OK(r.setPlayerTree(file)) {
		r.warnings = append(r.warnings, r.PlayerTree.Warnings()...)
	}
}
