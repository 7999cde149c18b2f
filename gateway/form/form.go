// Package form recasts frames for one socket: as one seat sensed them, as a subset of their
// fields, or as a keyframe and JSON patches.
package form

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
)

// NoSeat is the Seat of a form that shows the whole field.
const NoSeat = -1

// object is a JSON object whose numbers are kept as they were written.
type object = map[string]any

// Form is what one socket asked for. It remembers the last frame that it gave.
type Form struct {
	// Seat is the one whose senses the frames are cut down to. The caller checks the right to it.
	Seat    int
	fields  fields
	patches bool
	last    object
}

// Parse reads the parameters seat, fields and format. With none of them, it returns nil.
// Its errors are for the client, and fit a close frame.
func Parse(query url.Values) (_ *Form, err error) {
	f := &Form{Seat: NoSeat}
	if query.Has("seat") {
		f.Seat, err = strconv.Atoi(query.Get("seat"))
		if err != nil || f.Seat < 0 {
			return nil, errors.New("seat must be a whole number from 0")
		}
	}
	if query.Has("fields") {
		f.fields, err = parseFields(query.Get("fields"))
		if err != nil {
			return nil, err
		}
	}
	format := query.Get("format")
	f.patches = format == "patches"
	if query.Has("format") && format != "patches" && format != "frames" {
		return nil, errors.New("format must be frames or patches")
	}
	if f.Seat == NoSeat && f.fields == nil && !f.patches {
		return nil, nil
	}
	return f, nil
}

// Recast turns a "frames" message into the messages of this form.
func (f *Form) Recast(framesMessage []byte) ([][]byte, error) {
	var message struct{ Frames []object }
	decoder := json.NewDecoder(bytes.NewReader(framesMessage))
	decoder.UseNumber()
	if err := decoder.Decode(&message); err != nil {
		return nil, fmt.Errorf("read frames to recast them: %w", err)
	}
	frames := message.Frames
	for i := range frames {
		if f.Seat != NoSeat {
			frames[i] = sensed(frames[i], f.Seat)
		}
		f.fields.prune(frames[i])
	}
	if !f.patches {
		return [][]byte{fmt.Appendf(nil, `{"type":"frames","frames":%s}`, encode(frames))}, nil
	}
	var messages, patches [][]byte
	for _, frame := range frames {
		if f.last == nil {
			messages = append(messages, fmt.Appendf(nil, `{"type":"keyframe","frame":%s}`, encode(frame)))
		} else {
			patches = append(patches, patch(f.last, frame))
		}
		f.last = frame
	}
	if len(patches) > 0 {
		messages = append(
			messages,
			fmt.Appendf(nil, `{"type":"patches","patches":[%s]}`, bytes.Join(patches, []byte(","))),
		)
	}
	return messages, nil
}

// encode takes only what was decoded from JSON, and so cannot fail.
func encode(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}

// sensed builds a seat's frame from nothing, so that a field added to frames is not leaked by default.
func sensed(frame object, seat int) object {
	own := func(list any) []any {
		kept := []any{}
		all, _ := list.([]any)
		for _, entry := range all {
			fields, _ := entry.(object)
			if fields["seat"] == json.Number(strconv.Itoa(seat)) {
				kept = append(kept, entry)
			}
		}
		return kept
	}
	view := object{
		"seq":     frame["seq"],
		"round":   frame["round"],
		"tick":    frame["tick"],
		"tanks":   []any{},
		"bullets": own(frame["bullets"]),
	}
	tanks, _ := frame["tanks"].([]any)
	if seat < len(tanks) {
		tank, _ := tanks[seat].(object)
		// A score would give away what has happened to other tanks.
		delete(tank, "score")
		view["tanks"] = []any{tank}
	}
	if private := own(frame["private"]); len(private) > 0 {
		view["private"] = private
	}
	return view
}
