package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const (
	// maxBodyValues is above what the largest batch has. A value costs far more in memory than as text.
	maxBodyValues = 250_000
	// Parsing and checking a body takes up to jsonCostPerByte times its size, and never over maxJSONCost.
	jsonCostPerByte = 100
	maxJSONCost     = 64 << 20

	// A problem lists up to maxErrorPlaces places. Its texts may repeat a part of the request, so they are cut.
	maxErrorPlaces = 20
	maxPlaceBytes  = 300
	maxDetailBytes = 4000
)

var errManyValues = fmt.Errorf("the body has more than %d values: send it in parts", maxBodyValues)

// jsonCost is the memory to reserve for a body of some size.
func jsonCost(bytes int64) int64 { return min(bytes*jsonCostPerByte, maxJSONCost) }

// boundedJSON is JSON that is refused before it is parsed, if it has too many values.
var boundedJSON = huma.Format{
	Marshal: huma.DefaultJSONFormat.Marshal,
	Unmarshal: func(text []byte, into any) error {
		// Every value but the outermost follows one of these. Only a batch is long enough to reach the limit, and its
		// strings have none.
		values := 0
		for _, mark := range []string{",", "[", "{"} {
			values += bytes.Count(text, []byte(mark))
		}
		if values > maxBodyValues {
			return errManyValues
		}
		return json.Unmarshal(text, into)
	},
}

// newProblem makes every error that the API answers with. It keeps them small, whatever the request held.
func newProblem(status int, detail string, causes ...error) huma.StatusError {
	problem := &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: cut(detail, maxDetailBytes)}
	if len(causes) > maxErrorPlaces {
		problem.Detail += fmt.Sprintf(" in %d places, of which errors has the first %d", len(causes), maxErrorPlaces)
		causes = causes[:maxErrorPlaces]
	}
	for _, cause := range causes {
		problem.Add(cause)
	}
	for _, place := range problem.Errors {
		if place.Message == errManyValues.Error() {
			return newProblem(http.StatusRequestEntityTooLarge, place.Message)
		}
		place.Message = cut(place.Message, maxPlaceBytes)
		place.Location = cut(place.Location, maxPlaceBytes)
		switch value := place.Value.(type) {
		case string:
			place.Value = cut(value, maxPlaceBytes)
		case []any, map[string]any:
			place.Value = nil
		}
	}
	return problem
}

func cut(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}
