package league

import (
	"testing"
	"time"
)

// atHour is an hour of the day on which the deadline is at noon.
func atHour(hour int) time.Time { return time.Date(2030, 1, 10, hour, 0, 0, 0, time.UTC) }

func chose(number, hour int, build Build) Choice {
	return Choice{Version{Number: number, Build: build}, atHour(hour)}
}

var (
	beforeStart = Calendar{Deadline: atHour(12)}
	afterStart  = Calendar{Deadline: atHour(12), Closed: atHour(13)}
	afterRerun  = Calendar{Deadline: atHour(12), Closed: atHour(20)}
)

func TestWhichVersionFights(t *testing.T) {
	then := func(number, hour int, build Build) []Choice {
		return []Choice{chose(1, 9, Built), chose(number, hour, build)}
	}
	rolledBack := func(hour int) []Choice { return append(then(2, 10, Built), chose(1, hour, Built)) }
	late := then(2, 15, Built)
	for _, c := range []struct {
		name          string
		calendar      Calendar
		entry         Entry
		fighter, next int
	}{
		{"the last choice in time", beforeStart, Entry{Choices: then(2, 10, Built)}, 2, 2},
		{"a choice at the very deadline", beforeStart, Entry{Choices: then(2, 12, Built)}, 2, 2},
		{"not a late one", beforeStart, Entry{Choices: late}, 1, 1},
		{"a rollback in time counts", beforeStart, Entry{Choices: rolledBack(11)}, 1, 1},
		{"a late rollback does not", beforeStart, Entry{Choices: rolledBack(15)}, 2, 2},
		{"one that is still building", afterStart, Entry{Choices: then(2, 11, Building)}, 2, 1},
		{"one that the server failed to build", afterStart, Entry{Choices: then(2, 11, Unbuilt)}, 2, 1},
		{"not one with an error in its source", afterStart, Entry{Choices: then(2, 11, Rejected)}, 1, 1},
		{
			"an extension before the start needs no consent",
			beforeStart, Entry{Choices: late, Extension: atHour(16)}, 2, 2,
		},
		{"one after it does", afterRerun, Entry{Choices: late, Extension: atHour(16), Consent: atHour(13)}, 1, 1},
		{
			"what it lets in waits for a rerun",
			afterStart, Entry{Choices: late, Extension: atHour(16), Consent: atHour(16)}, 1, 2,
		},
		{"and then fights", afterRerun, Entry{Choices: late, Extension: atHour(16), Consent: atHour(16)}, 2, 2},
		{
			"consent is nothing once the extension is taken away",
			afterRerun, Entry{Choices: late, Consent: atHour(16)}, 1, 1,
		},
		{
			"an extension never shortens the time",
			beforeStart, Entry{Choices: then(2, 11, Built), Extension: atHour(10)}, 2, 2,
		},
		{"the organiser's own bot has no deadline", beforeStart, Entry{Choices: late, House: true}, 2, 2},
		{"unless it was withdrawn", afterRerun, Entry{Choices: late, House: true, Withdrawn: true}, 1, 1},
	} {
		if got := c.calendar.Select(c.entry); got.Fighter.Number != c.fighter || got.Next.Number != c.next {
			t.Errorf("%s: %+v, want v%d now and v%d after a rerun", c.name, got, c.fighter, c.next)
		}
	}
}

func TestWhoForfeits(t *testing.T) {
	with := func(build Build) []Choice { return []Choice{chose(1, 9, build)} }
	for _, c := range []struct {
		entry Entry
		hour  int
		want  string
	}{
		{Entry{Choices: with(Built)}, 14, ""},
		{Entry{Choices: with(Building)}, 14, ""},
		{Entry{Choices: with(Unbuilt)}, 14, ""},
		{Entry{Choices: with(Rejected)}, 14, "has no bot that builds"},
		{Entry{}, 11, "has no bot yet"},
		{Entry{}, 14, "sent no bot in time"},
		{Entry{Extension: atHour(15)}, 14, "has no bot yet"},
		{Entry{Choices: with(Built), Withdrawn: true}, 14, "withdrew"},
		{Entry{Choices: with(Built), Withdrawn: true, Left: true}, 14, "has left the server"},
		{Entry{Choices: with(Built), Banned: true}, 14, "is banned"},
		{Entry{Choices: with(Rejected), BotDeleted: true}, 14, "has deleted its bot"},
		{Entry{Choices: with(Built), BotRetired: true}, 14, "has retired its bot"},
	} {
		if got := beforeStart.Absence(c.entry, beforeStart.Select(c.entry), atHour(c.hour)); got != c.want {
			t.Errorf("%+v at %d: %q, want %q", c.entry, c.hour, got, c.want)
		}
	}
}

func TestWhoMayJoinOrChangeTheirEntry(t *testing.T) {
	for _, c := range []struct {
		name     string
		calendar Calendar
		entry    Entry
		hour     int
		may      bool
	}{
		{"anyone, before the deadline", beforeStart, Entry{}, 11, true},
		{"nobody after it", beforeStart, Entry{}, 14, false},
		{"but with an extension", beforeStart, Entry{Extension: atHour(15)}, 14, true},
		{"even after the start", afterStart, Entry{Extension: atHour(15)}, 14, true},
		{"until that has passed", afterStart, Entry{Extension: atHour(15)}, 16, false},
		{"and not after withdrawing", afterStart, Entry{Extension: atHour(15), Withdrawn: true}, 14, false},
		{"the organiser's bot, after the deadline", beforeStart, Entry{House: true}, 14, true},
		{"but not after the start", afterStart, Entry{House: true}, 14, false},
	} {
		if refusal := c.calendar.Refusal(c.entry, atHour(c.hour)); (refusal == "") != c.may {
			t.Errorf("%s: %q", c.name, refusal)
		}
	}
}

func TestWhenAnEntrantWithNoBotIsReminded(t *testing.T) {
	var never time.Time
	for _, c := range []struct {
		name                         string
		now, newestBot, lastReminder time.Time
		want                         bool
	}{
		{"not days ahead", atHour(-50), never, never, false},
		{"unless they have made a bot", atHour(-50), atHour(-51), never, true},
		{"once for that bot", atHour(-40), atHour(-51), atHour(-50), false},
		{"again on the last day", atHour(-11), atHour(-51), atHour(-50), true},
		{"once on that day", atHour(10), atHour(-51), atHour(-11), false},
		{"again for a new bot", atHour(10), atHour(9), atHour(-11), true},
		{"not when it is too late", atHour(13), atHour(9), never, false},
	} {
		if got := ReminderDue(c.now, atHour(12), c.newestBot, c.lastReminder); got != c.want {
			t.Errorf("%s: %v", c.name, got)
		}
	}
}
