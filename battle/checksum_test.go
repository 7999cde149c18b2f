package battle_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle/pilot"
)

func TestTheChecksumShowsWhatTheFieldDoesNotYet(t *testing.T) {
	bot := build(t, script("AdvancedRobot", `onOwnerMessage(e) {
		if (e.message === "think") this.sum = [...Array(100).keys()].reduce((a, b) => a + b);
		if (e.message === "reply") this.sendToOwner("yes");
	}`))
	play := func(message string) (field, checksum uint64) {
		b := start(t, settings(1, "bot", "duck"), false, bot, sample(t, "duck"))
		b.Step()
		b.Tell(0, pilot.Message{Text: message})
		b.Step()
		b.Step()
		return b.Referee().Hash(), b.Checksum()
	}
	field, checksum := play("rest")
	for message, wantSame := range map[string]bool{"rest": true, "think": false, "reply": false} {
		otherField, otherChecksum := play(message)
		if otherField != field || (otherChecksum == checksum) != wantSame {
			t.Errorf("%s gives the field %x and the checksum %x, beside %x and %x",
				message, otherField, otherChecksum, field, checksum)
		}
	}
}
