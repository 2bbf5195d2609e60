package outside

import (
	"strings"
	"testing"
)

func TestALineOfTooManyObjectsIsRefusedUnlessItIsALog(t *testing.T) {
	objects := strings.Repeat("{},", lineLimits.Groups)
	if _, err := parseMessage([]byte(`{"type":"result","npcs":[` + objects + "{}]}")); err == nil || !strings.Contains(err.Error(), "more lists and objects") {
		t.Errorf("got %v", err)
	}
	if m, err := parseMessage([]byte("debug: {}" + objects)); err != nil || m.kind != "" {
		t.Errorf("got %q, %v", m.kind, err)
	}
}
