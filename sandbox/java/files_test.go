package java_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

func TestReflectionWorksAsOnAJVM(t *testing.T) { sameAsOnAJVM(t, "reflection", "21") }

func TestObjectStreamsWorkAsOnAJVM(t *testing.T) { sameAsOnAJVM(t, "streams", "21") }

func TestFiles(t *testing.T) {
	files, _ := filepath.Glob("testdata/files/*.java")
	dir := javatest.Compile(t, "21", files...)
	classes := javatest.ReadClasses(t, dir)

	t.Run("the data folder works as a folder on a JVM", func(t *testing.T) {
		want := javatest.OnJVM(t, dir, "Folder", t.TempDir())
		wantOutput(t, want, java.Program{Classes: classes, Main: "Folder", Arguments: []string{"/data"}})
	})
	t.Run("the data folder has Robocode's limits", func(t *testing.T) {
		resources := map[string][]byte{"texts/hello.txt": []byte("hello")}
		wantOutput(t, limitsOutput, java.Program{Classes: classes, Main: "Limits", Resources: resources})
	})
	taught := javatest.OnJVM(t, dir, "Teaching")
	own := map[string][]byte{"Unpacking": classes["Unpacking"], "Learnt": classes["Learnt"]}
	t.Run("a stream brings classes that the program never names", func(t *testing.T) {
		program := java.Program{Classes: own, Main: "Unpacking", Arguments: []string{taught}}
		wantOutput(t, "{Walls=[12 hits, Point2D.Double[1.0, 2.0], 3]}\n", program)
	})
	t.Run("a stream cannot put a reference into a number", func(t *testing.T) {
		stream, _ := base64.StdEncoding.DecodeString(taught)
		stream = bytes.Replace(stream, []byte("I\x00\x04hits"), []byte("L\x00\x04hitst\x00\x02Ix"), 1)
		arguments := []string{base64.StdEncoding.EncodeToString(stream)}
		output, _ := javatest.InSandbox(t, java.Program{Classes: own, Main: "Unpacking", Arguments: arguments})
		if !strings.HasPrefix(output, "java.io.InvalidClassException: Learnt; the field hits has no valid type") {
			t.Errorf("it printed %s", output)
		}
	})
	t.Run("compressed data goes both ways", func(t *testing.T) { testPacking(t, classes) })
}

const limitsOutput = `150000
SYSTEM: You have reached your filesystem quota of: 200000 bytes.
java.io.IOException: You have reached your filesystem quota of: 200000 bytes.
50000
java.io.IOException: You have reached your filesystem quota of: 200000 bytes.
150000
java.io.IOException: You have reached your filesystem quota of: 200000 bytes.
java.security.AccessControlException: A robot may write only in its own data folder, and so not /data/../other
java.security.AccessControlException: A robot may read only in its own data folder, and so not notes.txt
java.security.AccessControlException: A robot may read only in its own data folder, and so not /database
hello
null
`

func wantOutput(t *testing.T, want string, program java.Program) {
	t.Helper()
	got, err := javatest.InSandbox(t, program)
	diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n"))
	if err != nil || diff != "" {
		t.Fatalf("it ended with %v (-want +got):\n%s", err, diff)
	}
}

// packingSamples have each kind of block, long codes, and more data than is compressed at once.
func packingSamples() map[string][]byte {
	random := rand.New(rand.NewPCG(1, 2))
	samples := map[string][]byte{"empty": {}, "short": []byte("abcabcabc")}
	for i := range 40_000 {
		count := float64(random.IntN(40) / 36 * random.IntN(9))
		samples["sparse"] = binary.BigEndian.AppendUint64(samples["sparse"], math.Float64bits(count))
		samples["skewed"] = append(samples["skewed"], byte(random.ExpFloat64()*1.5), byte(random.IntN(7)))
		if i < 3000 {
			samples["noise"] = append(samples["noise"], byte(random.Uint32()))
			samples["text"] = fmt.Appendf(samples["text"], "tick %d: heading %d\n", i, random.IntN(360))
		}
	}
	return samples
}

func testPacking(t *testing.T, classes map[string][]byte) {
	samples := packingSamples()
	names := slices.Sorted(maps.Keys(samples))
	resources := map[string][]byte{}
	for name, data := range samples {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, _ = writer.Write(data) // Writing to memory cannot fail.
		_ = writer.Close()
		resources[name] = packed.Bytes()
	}
	program := java.Program{Classes: classes, Main: "Packing", Arguments: names, Resources: resources}
	output, err := javatest.InSandbox(t, program)
	lines := strings.Fields(output)
	if err != nil || len(lines) != 2*len(names) {
		t.Fatalf("it ended with %v, after:\n%s", err, output[max(len(output)-1000, 0):])
	}
	for i, name := range names {
		packed, _ := base64.StdEncoding.DecodeString(lines[2*i])
		whole, err := gzip.NewReader(bytes.NewReader(packed))
		wantUnpacked(t, name, samples[name], whole, err)
		if len(packed) > len(resources[name])*105/100 {
			t.Errorf("%s takes %d bytes, and Go needs only %d", name, len(packed), len(resources[name]))
		}
		flushed, _ := base64.StdEncoding.DecodeString(lines[2*i+1])
		start, err := zlib.NewReader(bytes.NewReader(flushed))
		wantUnpacked(t, name, samples[name][:min(len(samples[name]), 70_000)], start, err)
	}
}

func wantUnpacked(t *testing.T, name string, want []byte, reader io.Reader, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	got, err := io.ReadAll(reader)
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s comes back as %d bytes of %d, with %v", name, len(got), len(want), err)
	}
}
