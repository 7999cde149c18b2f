package league

import "time"

// Build is how far a version's build has come.
type Build string

// The states of a build.
const (
	Building Build = "building"
	Built    Build = "ready"
	// Rejected is the source's fault, and Unbuilt the server's.
	Rejected Build = "failed"
	Unbuilt  Build = "unbuilt"
)

// Blame says whose fault a failed build is. It turns Rejected into Unbuilt if the last attempt failed
// through the server, unless the bot has since been deleted and can never be built.
func (b Build) Blame(serverFailures int, botDeleted bool) Build {
	if b == Rejected && serverFailures > 0 && !botDeleted {
		return Unbuilt
	}
	return b
}

// Version is a version of an entrant's bot. A Number of 0 means that there is none.
type Version struct {
	ID     string
	Number int
	Build  Build
}

// Choice is the moment at which a bot's owner chose a version to fight. A practice run is no choice.
type Choice struct {
	Version
	At time.Time
}

// Calendar is a tournament's dates.
type Calendar struct {
	Deadline time.Time
	// Closed is when it was started, or last rerun. It is zero before the start.
	Closed time.Time
}

func (c Calendar) started() bool { return !c.Closed.IsZero() }

// Entry holds the facts that decide whether an entrant plays, and with which version.
type Entry struct {
	// Choices are those of the entered bot, oldest first.
	Choices []Choice
	// Extension is the entrant's own deadline, or zero.
	Extension time.Time
	// Consent is how late a version the entrant has agreed to let in after the start. The organiser can
	// read whatever is let in, so an extension alone is not enough.
	Consent time.Time
	// House says that the organiser entered a sample or a bot of their own. No deadline binds that.
	House bool

	Withdrawn, Left, Banned, BotDeleted, BotRetired bool
}

// Cutoff returns the last moment at which an entrant's choice of version counts.
func (c Calendar) Cutoff(e Entry) time.Time {
	extension := e.Extension
	if c.started() && e.Consent.Before(extension) {
		extension = e.Consent
	}
	if extension.After(c.Deadline) {
		return extension
	}
	return c.Deadline
}

func (c Calendar) inTime(e Entry, choice Choice) bool {
	exempt := e.House && !e.Withdrawn
	return exempt || !choice.At.After(c.Cutoff(e))
}

// Selection is what a tournament takes from an entrant.
type Selection struct {
	// Latest is the last version that was chosen in time.
	Latest Version
	// Fighter is the last of those whose source was not rejected.
	Fighter Version
	// Next is the last of those that have built, counting the choices that wait for a rerun.
	Next Version
}

// Select returns the version that was the bot's choice at the entrant's deadline, however late it builds.
func (c Calendar) Select(e Entry) Selection {
	var s Selection
	for _, choice := range e.Choices {
		if !c.inTime(e, choice) {
			continue
		}
		if choice.Build == Built {
			s.Next = choice.Version
		}
		if c.started() && choice.At.After(c.Closed) {
			continue
		}
		s.Latest = choice.Version
		if choice.Build != Rejected {
			s.Fighter = choice.Version
		}
	}
	return s
}

// BotDeleted is the one absence that can also lose a match which already has a battle.
const BotDeleted = "has deleted its bot"

// Absence says why an entrant would forfeit a match now. It is empty if the entrant would play.
func (c Calendar) Absence(e Entry, s Selection, now time.Time) string {
	switch {
	case e.Left:
		return "has left the server"
	case e.Withdrawn:
		return "withdrew"
	case e.Banned:
		return "is banned"
	case e.BotDeleted:
		return BotDeleted
	case e.BotRetired:
		return "has retired its bot"
	case s.Fighter.Number > 0 && s.Fighter.Build != Rejected:
		return ""
	case s.Latest.Number > 0:
		return "has no bot that builds"
	case !c.started() && now.Before(c.Cutoff(e)):
		return "has no bot yet"
	}
	return "sent no bot in time"
}

// NeedsConsent reports whether an entrant has yet to accept their extension.
func (c Calendar) NeedsConsent(e Entry) bool {
	return c.started() && !e.Withdrawn && e.Extension.After(e.Consent)
}

// Refusal says why someone cannot join now, or change their entry. It is empty if they can. For
// someone who has not joined, the Entry holds only the extension that they were given, if any.
func (c Calendar) Refusal(e Entry, now time.Time) string {
	switch {
	case e.Withdrawn:
		return "you have withdrawn from this tournament"
	case now.Before(e.Extension):
		return ""
	case c.started():
		return "the draw has been made: ask the organiser for an extension"
	case !e.House && now.After(c.Deadline):
		return "the deadline has passed: ask the organiser for an extension"
	}
	return ""
}

// LastCall is how long before the deadline an entrant with no bot is reminded.
const LastCall = 24 * time.Hour

// ReminderDue reports whether to remind an entrant who has entered no bot. That happens once when
// the deadline is near, and once for each bot that they make, which they may believe to be entered.
func ReminderDue(now, deadline, newestBot, lastReminder time.Time) bool {
	if !now.Before(deadline) {
		return false
	}
	lastCall := deadline.Add(-LastCall)
	lastCallDue := !now.Before(lastCall) && lastReminder.Before(lastCall)
	return lastCallDue || newestBot.After(lastReminder)
}
