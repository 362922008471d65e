package matrix

var neon = Kernel{
	Name: "NEON",
	tile: tileNEON, tileRows: 6, tileCols: panelCols,
	gelu: geluNEON, softmax: softmaxNEON, addNorm: addNormNEON, dotInt8: dotInt8NEON,
}

// nativeKernels has nothing to check: Go itself needs NEON on arm64.
func nativeKernels() []*Kernel { return []*Kernel{&neon} }

//go:noescape
func tileNEON(depth int, a []float32, aStride int, b, bias, c []float32, cStride int, ahead *float32)

//go:noescape
func geluNEON(x []float32)

//go:noescape
func softmaxNEON(x []float32, scale float32)

//go:noescape
func addNormNEON(x, residual, gain, bias []float32, epsilon float32)

//go:noescape
func dotInt8NEON(a, b []int8) int32
