package classes

import "strings"

// cuts says which of the libraries' classes a program may reach. Most of what is cut needs threads,
// files, a network or a screen, and reaching any of it would bring in thousands of methods. The
// longest prefix of a class's name decides. The overlay's own classes are never cut.
var cuts = map[string]bool{
	"com/":                                     true,
	"java/awt/":                                true,
	"java/awt/AWTEvent":                        false,
	"java/awt/AlphaComposite":                  false,
	"java/awt/BasicStroke":                     false,
	"java/awt/Color":                           false,
	"java/awt/Composite":                       false,
	"java/awt/Dimension":                       false,
	"java/awt/GradientPaint":                   false,
	"java/awt/Graphics":                        false,
	"java/awt/Insets":                          false,
	"java/awt/LinearGradientPaint":             false,
	"java/awt/MultipleGradientPaint":           false,
	"java/awt/Paint":                           false,
	"java/awt/Point":                           false,
	"java/awt/Polygon":                         false,
	"java/awt/RadialGradientPaint":             false,
	"java/awt/Rectangle":                       false,
	"java/awt/Shape":                           false,
	"java/awt/Stroke":                          false,
	"java/awt/Transparency":                    false,
	"java/awt/event/":                          false,
	"java/awt/geom/":                           false,
	"java/lang/Character$UnicodeBlock":         true,
	"java/lang/Character$UnicodeScript":        true,
	"java/lang/CharacterName":                  true,
	"java/lang/ClassLoader":                    true,
	"java/lang/Module":                         true,
	"java/lang/Process":                        true,
	"java/lang/SecurityManager":                true,
	"java/lang/StackWalker":                    true,
	"java/lang/constant/":                      true,
	"java/lang/foreign/":                       true,
	"java/lang/invoke/":                        true,
	"java/lang/module/":                        true,
	"java/net/":                                true,
	"java/nio/channels/":                       true,
	"java/nio/file/":                           true,
	"java/nio/file/CopyOption":                 false,
	"java/nio/file/DirectoryNotEmptyException": false,
	"java/nio/file/FileAlreadyExistsException": false,
	"java/nio/file/FileSystemException":        false,
	"java/nio/file/LinkOption":                 false,
	"java/nio/file/NoSuchFileException":        false,
	"java/nio/file/NotDirectoryException":      false,
	"java/nio/file/OpenOption":                 false,
	"java/nio/file/StandardCopyOption":         false,
	"java/nio/file/StandardOpenOption":         false,
	"java/nio/file/attribute/FileAttribute":    false,
	"java/security/":                           true,
	"java/security/Privileged":                 false,
	"java/text/BreakIterator":                  true,
	"java/text/Collator":                       true,
	"java/text/CompactNumberFormat":            true,
	"java/text/Normalizer":                     true,
	"java/util/Locale$":                        true,
	"java/util/ResourceBundle":                 true,
	"java/util/ServiceLoader":                  true,
	"java/util/Timer":                          true,
	"java/util/TimerTask":                      false,
	"java/util/concurrent/CountedCompleter":    true,
	"java/util/concurrent/Executors":           true,
	"java/util/concurrent/ForkJoinPool":        true,
	"java/util/concurrent/ThreadPoolExecutor":  true,
	"javax/":                               true,
	"jdk/":                                 true,
	"jdk/internal/access/":                 false,
	"jdk/internal/math/":                   false,
	"jdk/internal/misc/ScopedMemoryAccess": false,
	"jdk/internal/misc/Unsafe":             false,
	"jdk/internal/util/":                   false,
	"jdk/internal/util/regex/Grapheme":     true,
	"jdk/internal/util/xml/":               true,
	"sun/":                                 true,
	"sun/awt/geom/":                        false,
	"sun/nio/cs/":                          false,
	"sun/util/calendar/":                   false,
}

func isCut(name string) (cut bool) {
	longest := 0
	for prefix, verdict := range cuts {
		if len(prefix) > longest && strings.HasPrefix(name, prefix) {
			longest = len(prefix)
			cut = verdict
		}
	}
	return cut
}
