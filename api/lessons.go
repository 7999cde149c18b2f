package api

import (
	"context"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots/lessons"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
)

// LessonSummary is a lesson's line in the course.
type LessonSummary struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Goal     string `json:"goal"`
	Opponent string `json:"opponent" doc:"A sample's id."`
}

// Course is every lesson.
type Course struct {
	Lessons []LessonSummary `json:"lessons" doc:"In the order in which they are taken."`
}

// Editions is a bot's text by language, and then by path.
type Editions map[source.Language]map[string]string

// Lesson is all that a learner needs for one step.
type Lesson struct {
	LessonSummary
	Text      []string `json:"text" doc:"Paragraphs of plain text, with code between backticks. Calls are spelt as in JavaScript."`
	Starters  Editions `json:"starters" doc:"The text of each file, by language and then by path."`
	Solutions Editions `json:"solutions,omitempty" doc:"Like starters, if they were asked for."`
}

// AttemptSettings is a bot's try at a lesson.
type AttemptSettings struct {
	Bot  string `json:"bot" doc:"The id of one of the caller's bots."`
	Seed *int64 `json:"seed,omitempty" doc:"Makes the attempt practice, which is judged but passes no lesson. Otherwise the server draws one."`
}

// Progress is how far a user has come.
type Progress struct {
	Passed    []store.PassedLesson    `json:"passed"`
	Attempted []store.AttemptedLesson `json:"attempted,omitempty" doc:"Latest first, with each pair of a lesson and a bot once."`
}

// LessonVerdict is what the server found in an attempt's replay.
type LessonVerdict struct {
	Passed   bool   `json:"passed" doc:"The battle reached the goal."`
	Detail   string `json:"detail" doc:"How near it came, as a sentence."`
	Practice bool   `json:"practice" doc:"The caller chose the seed, so their progress is unchanged."`
}

type lessonRequest struct {
	Lesson    string `path:"lesson"`
	Solutions bool   `query:"solutions" doc:"Include the solutions."`
}

type attemptRequest struct {
	Lesson string `path:"lesson"`
	Body   AttemptSettings
}

func (a *API) lessonRoutes() {
	route(
		a,
		huma.Operation{
			OperationID: "listLessons",
			Method:      http.MethodGet,
			Path:        "/lessons",
			Summary:     "List the lessons",
		},
		listLessons,
	)
	route(a, huma.Operation{
		OperationID: "getLesson",
		Method:      http.MethodGet,
		Path:        "/lessons/{lesson}",
		Summary:     "Get a lesson's text and starters",
	}, getLesson)
	route(a, huma.Operation{
		OperationID:   "addAttempt",
		Method:        http.MethodPost,
		Path:          "/lessons/{lesson}/attempts",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Start a lesson's battle",
		Description:   "It is unpaced and unlisted, and the caller's bot has the first seat.",
	}, a.addAttempt)
	route(a, huma.Operation{
		OperationID: "judgeAttempt",
		Method:      http.MethodPost,
		Path:        "/lesson-attempts/{id}/verdict",
		Security:    signedIn,
		Metadata:    slow,
		Summary:     "Have a finished attempt judged",
		Description: "The id is the battle's. A pass is added to the caller's progress, " +
			"as it soon is without this call. It is safe to repeat.",
	}, a.judgeAttempt)
	route(a, huma.Operation{
		OperationID: "getMyProgress",
		Method:      http.MethodGet,
		Path:        "/me/lessons",
		Security:    signedIn,
		Summary:     "List the lessons that the caller has passed",
	}, a.getProgress)
}

func summariseLesson(l lessons.Lesson) LessonSummary {
	return LessonSummary{l.ID, l.Title, l.Goal, store.SampleUser + "/" + l.Opponent}
}

func findLesson(id string) (lessons.Lesson, error) {
	lesson, found := lessons.Find(id)
	if !found {
		return lesson, huma.Error404NotFound(fmt.Sprintf("there is no lesson %.100q", id))
	}
	return lesson, nil
}

func editionsOf(edition func(source.Language) source.Upload) Editions {
	all := Editions{}
	for _, language := range lessons.Languages {
		upload := edition(language)
		all[language] = map[string]string{upload.FileName: string(upload.Content)}
	}
	return all
}

func listLessons(context.Context, *struct{}) (*answer[Course], error) {
	var course Course
	for _, lesson := range lessons.Course {
		course.Lessons = append(course.Lessons, summariseLesson(lesson))
	}
	return &answer[Course]{course}, nil
}

func getLesson(_ context.Context, in *lessonRequest) (*answer[Lesson], error) {
	lesson, err := findLesson(in.Lesson)
	if err != nil {
		return nil, err
	}
	described := Lesson{LessonSummary: summariseLesson(lesson), Text: lesson.Text, Starters: editionsOf(lesson.Starter)}
	if in.Solutions {
		described.Solutions = editionsOf(lesson.Solution)
	}
	return &answer[Lesson]{described}, nil
}

func (a *API) addAttempt(ctx context.Context, in *attemptRequest) (*answer[BattleLink], error) {
	lesson, err := findLesson(in.Lesson)
	if err != nil {
		return nil, err
	}
	if err := a.Gate.AdmitBattles(ctx, caller(ctx), 1); err != nil {
		return nil, err
	}
	bot, err := a.Gate.FindFighter(ctx, caller(ctx), in.Body.Bot)
	if err != nil {
		return nil, err
	}
	if bot.OwnerID != caller(ctx).ID {
		return nil, huma.Error403Forbidden("a lesson is taken with a bot of your own")
	}
	sides := []Side{{bots: []string{in.Body.Bot}}, {bots: []string{summariseLesson(lesson).Opponent}}}
	b, err := a.plan(
		ctx,
		Settings{Bots: sides, Overrides: recipe.Overrides{Seed: in.Body.Seed}},
		map[string]store.Bot{in.Body.Bot: bot},
	)
	if err != nil {
		return nil, err
	}
	if b.Seats[0].TeamSize > 0 {
		return nil, huma.Error422UnprocessableEntity("a lesson is taken with a single bot, and this is a team")
	}
	b.Recipe = lesson.Recipe(bot.Name, b.Recipe.Seed)
	b.Lesson = &store.LessonAttempt{Lesson: lesson.ID, Practice: in.Body.Seed != nil}
	battles := []store.Battle{b}
	if err := a.Dispatcher.Play(ctx, battles); err != nil {
		return nil, err
	}
	return &answer[BattleLink]{linkTo(ctx, battles[0])}, nil
}

func (a *API) judgeAttempt(ctx context.Context, in *pathID) (*answer[LessonVerdict], error) {
	attempt, err := a.Store.LessonAttempt(ctx, caller(ctx).ID, in.ID)
	if err != nil {
		return nil, store.MissingAs(err, huma.Error404NotFound("none of your attempts at a lesson has that id"))
	}
	b, err := a.Store.Battle(ctx, attempt.BattleID)
	if err != nil {
		return nil, err
	}
	b, err = a.awaitRecorded(ctx, b.WatchToken)
	if err != nil {
		return nil, err
	}
	if err := takeTurn(ctx, a.Gate.Pools.Playing); err != nil {
		return nil, err
	}
	verdict, err := a.Dispatcher.JudgeAttempt(ctx, attempt, b)
	return &answer[LessonVerdict]{LessonVerdict{verdict.Passed, verdict.Detail, attempt.Practice}}, err
}

func (a *API) getProgress(ctx context.Context, _ *struct{}) (*answer[Progress], error) {
	passed, err := a.Store.PassedLessons(ctx, caller(ctx).ID)
	if err != nil {
		return nil, err
	}
	attempted, err := a.Store.AttemptedLessons(ctx, caller(ctx).ID)
	return &answer[Progress]{Progress{Passed: passed, Attempted: attempted}}, err
}
