// Package reports turns a run folder into pictures, plain sentences and a web page.
//
// It reads only the folder, so a run can be drawn again at any time. Plots are drawn
// with gonum/plot in built-in fonts, and no display is needed.
package reports
