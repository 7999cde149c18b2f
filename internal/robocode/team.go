package robocode

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
)

// MaxMembers is the largest team that Robocode's editor makes. Two of them fit on the smallest field.
const MaxMembers = 10

// ReadTeam returns the team that an upload is, or nil if it is anything else or cannot be read.
func ReadTeam(upload source.Upload) *About {
	if source.Detect(upload) != source.Java {
		return nil
	}
	project, problem := source.Read(upload)
	if problem != nil {
		return nil
	}
	return TeamOf(project)
}

// TeamOf returns the team that a project is, or nil. A .team file alone does not make it one, since a single
// robot's jar or Robocode's folder of robots may have such a file too.
func TeamOf(project *source.Project) *About {
	if project.Language != source.Java {
		return nil
	}
	var teams, robots []About
	for _, about := range Describe(project) {
		if about.IsTeam && !project.IsJar() {
			about.Class = teamClass(about)
		}
		if about.IsTeam {
			teams = append(teams, about)
		} else {
			robots = append(robots, about)
		}
	}
	if project.Robot != "" {
		return chosenTeam(teams, ParseName(project.Robot))
	}
	// Robocode calls a jar CLASS_VERSION.jar.
	isNamedAfter := func(about About) bool { return strings.HasPrefix(project.Name, about.Class+"_") }
	named := slices.IndexFunc(teams, isNamedAfter)
	if named >= 0 {
		return &teams[named]
	}
	if len(teams) != 1 || slices.ContainsFunc(robots, isNamedAfter) {
		return nil
	}
	team := &teams[0]
	isOutsider := func(robot About) bool { return !team.has(robot.Name) }
	mayBeOneRobot := !project.IsJar() && len(team.Robots()) == 1
	if mayBeOneRobot || slices.ContainsFunc(robots, isOutsider) {
		return nil
	}
	return team
}

// teamClass corrects for folders above the top package, such as src, and for a zip that begins below it.
// It goes by the leader's package, which nearly every team shares.
func teamClass(team About) string {
	if len(team.Members) == 0 {
		return team.Class
	}
	leader := team.Members[0].Class
	guess := strings.TrimSuffix(leader, lastPart(leader)) + lastPart(team.Class)
	if endsIn(guess, team.Class) || endsIn(team.Class, guess) {
		return guess
	}
	return team.Class
}

func lastPart(class string) string { return path.Ext("." + class)[1:] }

func endsIn(class, ending string) bool { return strings.HasSuffix("."+class, "."+ending) }

func chosenTeam(teams []About, choice Name) *About {
	for _, team := range teams {
		// The upload may begin above the top package, or below it.
		isNamed := endsIn(team.Class, choice.Class) || endsIn(choice.Class, team.Class)
		if isNamed && (choice.Version == "" || choice.Version == team.Version) {
			team.Class = choice.Class
			return &team
		}
	}
	return nil
}

func (team *About) has(robot Name) bool {
	return slices.ContainsFunc(team.Members, func(member Name) bool {
		return endsIn(robot.Class, member.Class) && (member.Version == "" || member.Version == robot.Version)
	})
}

// Robots lists the classes of a team's members, each once.
func (team *About) Robots() []string {
	var classes []string
	for _, member := range team.Members {
		if !slices.Contains(classes, member.Class) {
			classes = append(classes, member.Class)
		}
	}
	return classes
}

// CheckMembers says why a team's list of members cannot be used, if it cannot.
func (team *About) CheckMembers() error {
	switch {
	case len(team.Members) == 0:
		return fmt.Errorf("the team %s names no robots: it needs a line such as team.members=a.One,a.Two", team.Name)
	case len(team.Members) > MaxMembers:
		return fmt.Errorf("the team %s has %d robots, over the limit of %d", team.Name, len(team.Members), MaxMembers)
	}
	return nil
}
