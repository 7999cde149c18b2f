package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
)

const javaPreface = `Java robots are compiled by, and linked with, classes of these works. They are carried unchanged, though not
all of them. A robot's module holds translated parts of the first two.

OpenJDK 20: the modules java.base and java.desktop
  Copyright: Oracle and/or its affiliates, and others
  Licence:   GPL-2.0-only WITH Classpath-exception-2.0
  Source:    https://github.com/openjdk/jdk20u, and beside the classes in the Maven artifacts
             de.mirkosertic.bytecoder:java.base and java.desktop, version 2023-12-01

Robocode's API 1.9.5.5
  Copyright: Mathew A. Nelson and Robocode contributors
  Licence:   EPL-1.0
  Source:    https://github.com/robo-code/robocode

ecj 3.46.0, the Eclipse Compiler for Java
  Copyright: the contributors to Eclipse JDT
  Licence:   EPL-2.0
  Source:    https://github.com/eclipse-jdt/eclipse.jdt.core
`

// javaNotices credits Java's libraries. OpenJDK's terms are those that came with its classes.
func javaNotices(libraries, licences fs.FS) ([]notice, error) {
	found := []notice{{"Java's libraries", javaPreface}}
	content, err := fs.ReadFile(libraries, "jdk.jar")
	if err != nil {
		return nil, err
	}
	jdk, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"LICENSE", "ASSEMBLY_EXCEPTION", "unicode.md", "icu.md", "cldr.md"} {
		text, err := fs.ReadFile(jdk, "legal/"+name)
		if err != nil {
			return nil, fmt.Errorf("read OpenJDK's terms: %w", err)
		}
		found = append(found, notice{"OpenJDK's " + name, string(text)})
	}
	for _, id := range []string{"EPL-1.0", "EPL-2.0"} {
		licence, err := licenceNotice(licences, id)
		if err != nil {
			return nil, err
		}
		found = append(found, licence)
	}
	return found, nil
}
