package java_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/javatest"
)

func TestTheLibraryWorksAsOnAJVM(t *testing.T) { sameAsOnAJVM(t, "library", "17") }

// compileMains makes a class of each name, whose main method has the statements given.
func compileMains(t *testing.T, bodies map[string]string) map[string][]byte {
	var source strings.Builder
	for name, body := range bodies {
		source.WriteString(
			"class " + name + " { public static void main(String[] a) throws Exception {" + body + "} }\n",
		)
	}
	file := filepath.Join(t.TempDir(), "Mains.java")
	if err := os.WriteFile(file, []byte(source.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return javatest.ReadClasses(t, javatest.Compile(t, "17", file))
}

func TestEverydayCallsKeepAModuleSmall(t *testing.T) {
	calls := []struct {
		name, expression string
		maxKilobytes     int
	}{
		{"Numbers", `"at " + Math.sin(Math.random())`, 100},
		{"Split", `a[0].split(" ")[0].concat(a[1])`, 100},
		{"LowerCase", `a[0].toLowerCase()`, 200},
		{"Decimals", `new java.text.DecimalFormat("0.0").format(1.5)`, 250},
		{"Parse", `Double.parseDouble(a[0])`, 250},
		{"Format", `String.format("%.2f", 1.5)`, 450},
	}
	bodies := map[string]string{}
	for _, call := range calls {
		bodies[call.name] = "System.out.println(" + call.expression + ");"
	}
	classes := compileMains(t, bodies)
	for _, call := range calls {
		result, err := java.Translate(javatest.Library(t), java.Program{Classes: classes, Main: call.name})
		if size := len(result.Wasm) / 1000; err != nil || size > call.maxKilobytes {
			t.Errorf("%s makes a module of %d kB, with the error %v", call.expression, size, err)
		}
	}
}

func TestThreadsProcessesAndSocketsAreWarnedOfAndThrow(t *testing.T) {
	refused := map[string]string{
		"java.lang.Thread.start":         `new Thread() {}.start()`,
		"java.util.concurrent.Executors": `java.util.concurrent.Executors.newCachedThreadPool()`,
		"java.util.Timer":                `new java.util.Timer()`,
		"java.lang.ProcessBuilder":       `new ProcessBuilder()`,
		"java.lang.Runtime.exec":         `Runtime.getRuntime().exec(a)`,
		"java.net.Socket":                `new java.net.Socket()`,
	}
	const report = "; } catch (RuntimeException e) { System.out.println(e.getMessage()); }"
	body := "try { System.exit(0)" + report
	for _, statement := range refused {
		body += "try { " + statement + report
	}
	program := java.Program{Classes: compileMains(t, map[string]string{"Refused": body}), Main: "Refused"}
	result, err := java.Translate(javatest.Library(t), program)
	if err != nil {
		t.Fatal(err)
	}
	output, err := javatest.InSandbox(t, program)
	if err != nil || !strings.HasPrefix(output, "a robot may not end the program") {
		t.Fatalf("it printed %q, and ended with %v", output, err)
	}
	for name := range refused {
		if !slices.ContainsFunc(result.Gaps, func(gap java.Gap) bool { return gap.Own && gap.Name == name }) {
			t.Errorf("there is no warning of %s", name)
		}
		if !strings.Contains(output, name+" is not available to robots") {
			t.Errorf("no exception names %s in %q", name, output)
		}
	}
}

func TestSettingsAreWrittenAndReadAndMessagesAreLogged(t *testing.T) {
	classes := compileMains(t, map[string]string{"Settings": `
		var file = new java.io.File("/data/settings");
		var settings = new java.util.Properties();
		settings.setProperty("gun", "h\u00e9ad on");
		try (var out = new java.io.PrintStream(file)) {
			settings.store(out, null);
			out.printf("power=%.1f%n", 1.95);
		}
		settings.clear();
		settings.load(new java.io.FileInputStream(file));
		var lines = new java.util.Scanner(file);
		lines.nextLine();
		var log = java.util.logging.Logger.getLogger("Settings");
		log.fine("not shown");
		log.info(lines.nextLine());
		log.log(java.util.logging.Level.WARNING, "{0}", new java.util.TreeMap<>(settings));
		System.out.println(new java.util.Scanner(file, "UTF-8").findWithinHorizon("power.*", 0));
	`})
	want := "INFO: gun=h\\u00E9ad on\nWARNING: {gun=héad on, power=2.0}\npower=2.0\n"
	wantOutput(t, want, java.Program{Classes: classes, Main: "Settings"})
}
