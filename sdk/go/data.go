package gunheat

import (
	"errors"
	"strconv"
)

// ReadData returns the bytes of one of the bot's data files, by its path in the bot's folder.
func ReadData(path string) ([]byte, error) {
	var data []byte
	for {
		writeText(path)
		size := int(ask(opReadData, float64(len(data))))
		if size < 0 {
			return nil, errors.New("the bot has no data file " + strconv.Quote(path))
		}
		if data == nil {
			data = make([]byte, 0, size)
		}
		if data = append(data, answeredText()...); len(data) >= size {
			return data, nil
		}
	}
}

// ReadText returns one of the bot's data files as text.
func ReadText(path string) (string, error) {
	data, err := ReadData(path)
	return string(data), err
}
