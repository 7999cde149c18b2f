package local

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
)

const (
	// looseMark ends FOLDER#package.Class to choose the robot's classes or source over its jar, as in Robocode.
	looseMark = "*"
	// maxPackageDepth is how far above a team's file its robots are looked for.
	maxPackageDepth = 5
)

func isTeamFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".team") }

// SplitArgument is source.SplitPath for an argument that may end in looseMark.
func SplitArgument(argument string) (path, robot string) {
	path, robot = source.SplitPath(strings.TrimSuffix(argument, looseMark))
	if robot == "" {
		return argument, ""
	}
	return path, robot
}

// openPath reads a bot from disk. A team's robots may also be in the given folders.
func openPath(argument string, robotFolders []string) (upload source.Upload, err error) {
	path, robot := SplitArgument(argument)
	var others []fs.FS
	for _, folder := range robotFolders {
		others = append(others, os.DirFS(folder))
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && robot == "" && isTeamFile(path) && !info.IsDir():
		upload, err = openTeam(path, others)
	case MeansLoose(argument):
		upload, err = openLoose(path, robot, others)
	case err == nil && robot != "" && strings.HasSuffix(argument, looseMark) && info.IsDir():
		upload, err = robocode.PackLoose(os.DirFS(path), robocode.ParseName(robot).Class)
		upload = withoutOtherBots(upload)
	default:
		upload, err = source.Open(argument)
		return withoutOtherBots(upload), err
	}
	if err != nil {
		return upload, fmt.Errorf("%s: %w", argument, err)
	}
	return upload, nil
}

func openTeam(file string, robotFolders []fs.FS) (source.Upload, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return source.Upload{}, err
	}
	top := filepath.Dir(file)
	for range maxPackageDepth {
		top = filepath.Dir(top)
	}
	within, err := filepath.Rel(top, file)
	if err != nil {
		return source.Upload{}, err
	}
	return robocode.PackTeam(os.DirFS(top), filepath.ToSlash(within), "", robotFolders...)
}

// SeatTeams is battle.SeatTeams, with each member under the name that it has in Robocode.
func SeatTeams(r recipe.Recipe, modules [][]byte) (seated recipe.Recipe, seatModules [][]byte, from []int) {
	seated, seatModules, from = battle.SeatTeams(r, modules)
	for i, seat := range seated.Seats {
		if seat.Member > 0 {
			seated.Seats[i].Name = SeatName(seat.Name, seatModules[i])
		}
	}
	return seated, seatModules, from
}

// BySeat spreads a value for each bot over the seats that SeatTeams made of them.
func BySeat[T any](values []T, from []int) []T {
	spread := make([]T, len(from))
	for seat, origin := range from {
		spread[seat] = values[origin]
	}
	return spread
}

// IsInDevelopment reports whether Robocode would put a star after a bot's name: it is Java, in no jar, and no sample.
func IsInDevelopment(argument string, built []byte) bool {
	path, _ := SplitArgument(argument)
	javaName := SeatName("", built)
	return javaName != "" && !isJar(path) && !strings.HasPrefix(javaName, "sample")
}
