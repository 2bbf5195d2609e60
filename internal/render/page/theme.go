package page

import _ "embed" // for the style sheet

// Theme is the style sheet that every page starts from, for light and dark.
//
//go:embed theme.css
var Theme string
