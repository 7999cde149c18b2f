package classes

// paintingClasses begin the names of the classes under java/awt that robots paint and take input with.
var paintingClasses = []string{
	"AWTEvent", "AlphaComposite", "BasicStroke", "Color", "Composite", "GradientPaint", "Graphics", "Insets",
	"LinearGradientPaint", "MultipleGradientPaint", "Paint", "RadialGradientPaint", "Stroke", "Transparency", "event/",
}

func init() {
	for _, prefix := range paintingClasses {
		cuts["java/awt/"+prefix] = false
	}
}
