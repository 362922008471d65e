package matrix

var avx512 = Kernel{
	Name: "AVX-512",
	tile: tileAVX512, tileRows: 12, tileCols: 2 * panelCols,
	gelu: geluAVX512, softmax: softmaxAVX512, addNorm: addNormAVX512,
	dotInt8: dotInt8AVX2, // a scan waits for memory, so wider vectors have little to gain
}

var avx2 = Kernel{
	Name: "AVX2",
	tile: tileAVX2, tileRows: 6, tileCols: panelCols,
	gelu: geluAVX2, softmax: softmaxAVX2, addNorm: addNormAVX2, dotInt8: dotInt8AVX2,
}

// nativeKernels asks both what the processor has and which registers the
// operating system saves.
func nativeKernels() []*Kernel {
	const (
		leaf1FMA, leaf1OSXSAVE, leaf1AVX       = 1 << 12, 1 << 27, 1 << 28
		leaf7AVX2, leaf7AVX512F, leaf7AVX512DQ = 1 << 5, 1 << 16, 1 << 17
		stateYMM, stateZMM                     = 0x06, 0xe6
	)
	has := func(bits, wanted uint32) bool { return bits&wanted == wanted }
	lastLeaf, _, _ := cpuid(0)
	_, _, leaf1 := cpuid(1)
	if lastLeaf < 7 || !has(leaf1, leaf1FMA|leaf1OSXSAVE|leaf1AVX) {
		return nil
	}
	_, leaf7, _ := cpuid(7)
	switch state := savedState(); {
	case !has(leaf7, leaf7AVX2) || !has(state, stateYMM):
		return nil
	case !has(leaf7, leaf7AVX512F|leaf7AVX512DQ) || !has(state, stateZMM):
		return []*Kernel{&avx2}
	}
	return []*Kernel{&avx512, &avx2}
}

func cpuid(leaf uint32) (eax, ebx, ecx uint32)

// savedState reads XCR0. It faults without OSXSAVE.
func savedState() uint32

//go:noescape
func tileAVX512(depth int, a []float32, aStride int, b, bias, c []float32, cStride int, ahead *float32)

//go:noescape
func geluAVX512(x []float32)

//go:noescape
func softmaxAVX512(x []float32, scale float32)

//go:noescape
func addNormAVX512(x, residual, gain, bias []float32, epsilon float32)

//go:noescape
func tileAVX2(depth int, a []float32, aStride int, b, bias, c []float32, cStride int, ahead *float32)

//go:noescape
func geluAVX2(x []float32)

//go:noescape
func softmaxAVX2(x []float32, scale float32)

//go:noescape
func addNormAVX2(x, residual, gain, bias []float32, epsilon float32)

//go:noescape
func dotInt8AVX2(a, b []int8) int32
