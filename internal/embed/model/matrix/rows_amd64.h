// The routines that work along a row, written once for AVX2 and AVX-512. The
// including file defines V0 to V7, their size in BYTES, and ACROSS(op, v),
// which leaves op of all of v's lanes in each of them and may change V7.
//
// The row starts at DI and holds CX numbers.

#include "constants.h"

#define AT(offset) table<>+offset(SB)

// These loop over the row, with AX the index of the current vector.
#define EACH(label) XORL AX, AX; label:
#define NEXT(label) ADDQ $(BYTES/4), AX; CMPQ AX, CX; JLT label
#define HERE(row) (row)(AX*4)

// EXP2 sets V1 to 2^V0, for V0 from -126 to 0, and changes V0 and V2. It
// splits V0 into an integer, which it adds to the exponent, and a fraction.
#define EXP2 \
	VADDPS      AT(ROUNDER), V0, V2; \
	VSUBPS      AT(ROUNDER), V2, V1; \
	VSUBPS      V1, V0, V0; \
	VMOVUPS     AT(EXP(5)), V1; \
	VFMADD213PS AT(EXP(4)), V0, V1; \
	VFMADD213PS AT(EXP(3)), V0, V1; \
	VFMADD213PS AT(EXP(2)), V0, V1; \
	VFMADD213PS AT(EXP(1)), V0, V1; \
	VFMADD213PS AT(EXP(0)), V0, V1; \
	VPSLLD      $23, V2, V2; \
	VPADDD      V2, V1, V1

#define GELU \
	VXORPS      V5, V5, V5; \
	EACH(loop); \
	VMOVUPS     HERE(DI), V3; \
	VSUBPS      V3, V5, V4; \
	VMAXPS      V3, V4, V4; \
	VMINPS      AT(TAIL_END), V4, V4; /* t */ \
	VMOVUPS     AT(TAIL(6)), V0; \
	VFMADD213PS AT(TAIL(5)), V4, V0; \
	VFMADD213PS AT(TAIL(4)), V4, V0; \
	VFMADD213PS AT(TAIL(3)), V4, V0; \
	VFMADD213PS AT(TAIL(2)), V4, V0; \
	VFMADD213PS AT(TAIL(1)), V4, V0; \
	VFMADD213PS AT(TAIL(0)), V4, V0; \
	EXP2; \
	VMAXPS       V3, V5, V3; \
	VFNMADD231PS V1, V4, V3; \
	VMOVUPS      V3, HERE(DI); \
	NEXT(loop)

// SOFTMAX takes its scale in V5.
#define SOFTMAX \
	VMULPS  AT(LOG2_E), V5, V5; \
	VMOVUPS (DI), V3; \
	EACH(largest); \
	VMAXPS  HERE(DI), V3, V3; \
	NEXT(largest); \
	ACROSS(VMAXPS, V3); \
	VXORPS  V4, V4, V4; \
	EACH(powers); \
	VMOVUPS HERE(DI), V0; \
	VSUBPS  V3, V0, V0; \
	VMULPS  V5, V0, V0; \
	VMAXPS  AT(LEAST_POWER), V0, V0; \
	EXP2; \
	VMOVUPS V1, HERE(DI); \
	VADDPS  V1, V4, V4; \
	NEXT(powers); \
	ACROSS(VADDPS, V4); \
	VMOVUPS AT(ONE), V0; \
	VDIVPS  V4, V0, V4; \
	EACH(divide); \
	VMULPS  HERE(DI), V4, V0; \
	VMOVUPS V0, HERE(DI); \
	NEXT(divide)

// ADD_NORM takes the residual at SI, the gain at R8, the bias at R9 and
// epsilon in V5.
#define ADD_NORM \
	VMOVQ        CX, X6; \
	VPBROADCASTD X6, V6; \
	VCVTDQ2PS    V6, V6; \
	VXORPS       V3, V3, V3; \
	EACH(add); \
	VMOVUPS      HERE(DI), V0; \
	VADDPS       HERE(SI), V0, V0; \
	VMOVUPS      V0, HERE(DI); \
	VADDPS       V0, V3, V3; \
	NEXT(add); \
	ACROSS(VADDPS, V3); \
	VDIVPS       V6, V3, V3; /* the mean */ \
	VXORPS       V4, V4, V4; \
	EACH(squares); \
	VSUBPS       HERE(DI), V3, V0; \
	VFMADD231PS  V0, V0, V4; \
	NEXT(squares); \
	ACROSS(VADDPS, V4); \
	VDIVPS       V6, V4, V4; \
	VADDPS       V5, V4, V4; \
	VSQRTPS      V4, V4; \
	VMOVUPS      AT(ONE), V0; \
	VDIVPS       V4, V0, V4; /* 1 / the deviation */ \
	EACH(scale); \
	VMOVUPS      HERE(DI), V0; \
	VSUBPS       V3, V0, V0; \
	VMULPS       V4, V0, V0; \
	VMOVUPS      HERE(R9), V1; \
	VFMADD231PS  HERE(R8), V0, V1; \
	VMOVUPS      V1, HERE(DI); \
	NEXT(scale)
