package engine

// Broadcast addresses a message to every other member of the sender's team.
const Broadcast = -1

// Message is a text for a teammate's seat, which may be the sender's own, or for Broadcast.
type Message struct {
	To   int
	Text string
}

func (w *World) deliverMessages(orders []Orders, order []int) {
	for _, seat := range order {
		if len(orders[seat].Messages) == 0 {
			continue
		}
		if sender := &w.Tanks[seat]; sender.inTeam && w.obeys(sender) {
			for _, message := range orders[seat].Messages {
				w.deliver(sender, message)
			}
		}
	}
}

func (w *World) deliver(sender *Tank, m Message) {
	team := w.sideOf(sender)
	for i := range team {
		mate := &team[i]
		addressed := m.To == mate.seat || m.To == Broadcast && mate != sender
		if mate.Alive() && addressed {
			w.raise(mate, &Event{Type: MessageReceived, Seat: sender.seat, Text: m.Text})
		}
	}
}
