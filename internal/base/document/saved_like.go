package document

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

// SavedLike gives text the encoding and the line endings of the file that it was read from.
func SavedLike(file []byte, text string) []byte {
	charset := charsetOf(file)
	old, _ := charset.NewDecoder().String(string(file)) // the file has been read already
	oldLines, endings := lineEnding.Split(old, -1), lineEnding.FindAllString(old, -1)
	usual := "\n"
	if len(endings) > 0 {
		usual = endings[0]
	}
	// In a file with mixed endings, each line keeps its own. So it does its no-break spaces, which are read as spaces.
	own := map[string][]string{}
	for i, ending := range endings {
		asRead := strings.ReplaceAll(oldLines[i], "\u00a0", " ")
		own[asRead] = append(own[asRead], oldLines[i]+ending)
	}
	var saved strings.Builder
	for ended := range strings.Lines(text) {
		line, hasEnding := strings.CutSuffix(ended, "\n")
		whole := line + usual
		if len(own[line]) > 0 {
			whole, own[line] = own[line][0], own[line][1:]
		}
		if !hasEnding {
			whole = strings.TrimRight(whole, "\r\n")
		}
		saved.WriteString(whole)
	}
	data, _ := charset.NewEncoder().Bytes([]byte(saved.String())) // Unicode holds any text
	return data
}

func charsetOf(file []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(file, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(file, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(file, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case len(file) > 1 && (file[0] == 0 || file[1] == 0):
		return unicode.UTF16(unicode.Endianness(file[1] == 0), unicode.IgnoreBOM)
	}
	return unicode.UTF8
}
