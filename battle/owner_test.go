package battle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/bus/job"
)

var echoes = map[string]string{
	"bot.ts": `import { type OwnerMessageEvent, Robot } from "gunheat";
export default class extends Robot { onOwnerMessage(e: OwnerMessageEvent) { this.sendToOwner(e.message); } }`,
	"bot.py": `from gunheat import Robot
class Bot(Robot):
    def on_owner_message(self, e):
        self.send_to_owner(e.message)
`,
	"bot.c": `#include "gunheat.h"
void run(void) {}
void on_owner_message(const OwnerMessageEvent *e) { send_to_owner(e->message); }`,
	"bot.cpp": `#include "gunheat.hpp"
struct Echo : gunheat::Robot {
  void run() override {}
  void onOwnerMessage(const gunheat::OwnerMessageEvent &e) override { sendToOwner(e.message); }
};
GUNHEAT_BOT(Echo)`,
	"bot.go": `package main
import gunheat "github.com/gunheat/gunheat/sdk/go"
type Echo struct{ gunheat.Robot }
func main() { gunheat.Play(func() *Echo { return &Echo{} }) }
func (b *Echo) Run() {}
func (b *Echo) OnOwnerMessage(e gunheat.OwnerMessageEvent) { b.SendToOwner(e.Message) }`,
	"bot.rs": `use gunheat::*;
struct Echo;
bot!(Echo);
impl Robot for Echo {
    fn run(&mut self) {}
    fn on_owner_message(&mut self, e: &OwnerMessageEvent) { self.send_to_owner(&e.message); }
}`,
}

func TestTheOwnersLongestMessageArrivesInEveryLanguage(t *testing.T) {
	longest := pilot.Message{Text: strings.Repeat("é", job.MaxOwnerMessageBytes/2)}
	want := []pilot.Message{{Text: "Zoë 戦車\n"}, longest}
	for name, code := range echoes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := start(t, settings(1, "echo", "duck"), false, build(t, file(name, code)), sample(t, "duck"))
			for _, m := range want {
				b.Tell(0, m)
			}
			for range 3 {
				b.Step()
			}
			if got := b.ToOwner(0); !slices.Equal(got, want) {
				t.Errorf("the owner got %.20v, with the faults %+v", got, b.Result().Bots[0].Faults)
			}
		})
	}
}
