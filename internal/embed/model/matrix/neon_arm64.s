#include "go_asm.h"
#include "textflag.h"
#include "constants.h"

// Instructions that Go's assembler lacks. They take register numbers in Go's
// order, so that FSUB4(m, n, d) is Vd = Vn - Vm on four lanes.
#define ENCODE(op, m, n, d) WORD $(op | (m)<<16 | (n)<<5 | (d))
#define FADD4(m, n, d) ENCODE(0x4e20d400, m, n, d)
#define FSUB4(m, n, d) ENCODE(0x4ea0d400, m, n, d)
#define FMUL4(m, n, d) ENCODE(0x6e20dc00, m, n, d)
#define FMAX4(m, n, d) ENCODE(0x4e20f400, m, n, d)
#define FMIN4(m, n, d) ENCODE(0x4ea0f400, m, n, d)
#define FABS4(n, d) ENCODE(0x4ea0f800, 0, n, d)
#define FADDP4(m, n, d) ENCODE(0x6e20d400, m, n, d)
#define FMAXP4(m, n, d) ENCODE(0x6e20f400, m, n, d)
#define FMLA_LANE0(m, n, d) ENCODE(0x4f801000, m, n, d) // Vd += Vn · Vm[0]
#define SMULL_LOW(m, n, d) ENCODE(0x0e20c000, m, n, d)  // Vd.H8 = low bytes of Vn · Vm
#define SMLAL_HIGH(m, n, d) ENCODE(0x4e208000, m, n, d) // Vd.H8 += high bytes of Vn · Vm
#define SADALP(n, d) ENCODE(0x4e606800, 0, n, d)        // Vd.S4 += pairs of Vn.H8

// The tile is 6 rows of four vectors, in V0 to V23. STEP adds a row's next
// number of a, loaded into register number n, times V24 to V27.
#define STEP(a, f, n, sums) \
	FMOVS.P 4(a), f; \
	FMLA_LANE0(n, 24, sums); \
	FMLA_LANE0(n, 25, sums+1); \
	FMLA_LANE0(n, 26, sums+2); \
	FMLA_LANE0(n, 27, sums+3)

TEXT ·tileNEON(SB), NOSPLIT, $0-128
	MOVD depth+0(FP), R0
	MOVD a_base+8(FP), R8
	MOVD aStride+32(FP), R1
	MOVD b_base+40(FP), R2
	MOVD bias_base+64(FP), R3
	MOVD c_base+88(FP), R4
	MOVD cStride+112(FP), R5
	MOVD ahead+120(FP), R6
	ADD  R1<<2, R8, R9
	ADD  R1<<2, R9, R10
	ADD  R1<<2, R10, R11
	ADD  R1<<2, R11, R12
	ADD  R1<<2, R12, R13
	VLD1 (R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R3), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1 (R3), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R3), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1 (R3), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R3), [V20.S4, V21.S4, V22.S4, V23.S4]

loop:
	VLD1.P 64(R2), [V24.S4, V25.S4, V26.S4, V27.S4]
	PRFM   (R6), PLDL2KEEP
	STEP(R8, F28, 28, 0)
	STEP(R9, F29, 29, 4)
	STEP(R10, F30, 30, 8)
	STEP(R11, F31, 31, 12)
	STEP(R12, F28, 28, 16)
	STEP(R13, F29, 29, 20)
	ADD    $(4*const_aheadStep), R6
	SUBS   $1, R0
	BNE    loop

	LSL    $2, R5
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R4)(R5)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R4)(R5)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R4)(R5)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R4)(R5)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R4)(R5)
	VST1   [V20.S4, V21.S4, V22.S4, V23.S4], (R4)
	RET

// These loop over the R1 numbers at R0. EACH loads the current vector, at R2,
// into V0.
#define EACH(label) MOVD R0, R2; MOVD R1, R3; label: FMOVQ (R2), F0
#define NEXT(label) ADD $16, R2; SUBS $4, R3; BNE label

// ACROSS leaves a pairwise op of all of a register's lanes in each of them.
#define ACROSS(op, n) op(n, n, n); op(n, n, n)

// HORNER is one step of a polynomial: to = from·x + the table's coefficient.
#define HORNER(coefficient, x, from, to, toF) FMOVQ coefficient(R7), toF; VFMLA x.S4, from.S4, to.S4

// EXP2 sets V1 to 2^V0, for V0 from -126 to 0, and changes V0, V2 and V3. It
// splits V0 into an integer, which it adds to the exponent, and a fraction.
#define EXP2 \
	FMOVQ ROUNDER(R7), F1; \
	FADD4(1, 0, 2); \
	FSUB4(1, 2, 1); \
	FSUB4(1, 0, 0); \
	FMOVQ EXP(5)(R7), F3; \
	HORNER(EXP(4), V0, V3, V1, F1); \
	HORNER(EXP(3), V0, V1, V3, F3); \
	HORNER(EXP(2), V0, V3, V1, F1); \
	HORNER(EXP(1), V0, V1, V3, F3); \
	HORNER(EXP(0), V0, V3, V1, F1); \
	VSHL  $23, V2.S4, V2.S4; \
	VADD  V2.S4, V1.S4, V1.S4

TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD  x_base+0(FP), R0
	MOVD  x_len+8(FP), R1
	MOVD  $table<>(SB), R7
	FMOVQ TAIL_END(R7), F6
	VEOR  V7.B16, V7.B16, V7.B16

	EACH(loop)
	FMAX4(7, 0, 5)
	FABS4(0, 4)
	FMIN4(6, 4, 4) // t
	FMOVQ TAIL(6)(R7), F0
	HORNER(TAIL(5), V4, V0, V1, F1)
	HORNER(TAIL(4), V4, V1, V0, F0)
	HORNER(TAIL(3), V4, V0, V1, F1)
	HORNER(TAIL(2), V4, V1, V0, F0)
	HORNER(TAIL(1), V4, V0, V1, F1)
	HORNER(TAIL(0), V4, V1, V0, F0)
	EXP2
	VFMLS V1.S4, V4.S4, V5.S4
	FMOVQ F5, (R2)
	NEXT(loop)
	RET

TEXT ·softmaxNEON(SB), NOSPLIT, $0-28
	MOVD  x_base+0(FP), R0
	MOVD  x_len+8(FP), R1
	FMOVS scale+24(FP), F5
	MOVD  $table<>(SB), R7
	FMOVS LOG2_E(R7), F0
	FMULS F0, F5
	VDUP  V5.S[0], V5.S4
	FMOVQ LEAST_POWER(R7), F7
	FMOVQ (R0), F6

	EACH(largest)
	FMAX4(0, 6, 6)
	NEXT(largest)
	ACROSS(FMAXP4, 6)
	VEOR V4.B16, V4.B16, V4.B16

	EACH(powers)
	FSUB4(6, 0, 0)
	FMUL4(5, 0, 0)
	FMAX4(7, 0, 0)
	EXP2
	FMOVQ F1, (R2)
	FADD4(1, 4, 4)
	NEXT(powers)
	ACROSS(FADDP4, 4)
	FMOVS ONE(R7), F0
	FDIVS F4, F0, F4
	VDUP  V4.S[0], V4.S4

	EACH(divide)
	FMUL4(4, 0, 0)
	FMOVQ F0, (R2)
	NEXT(divide)
	RET

TEXT ·addNormNEON(SB), NOSPLIT, $0-100
	MOVD   x_base+0(FP), R0
	MOVD   x_len+8(FP), R1
	MOVD   residual_base+24(FP), R4
	MOVD   gain_base+48(FP), R5
	MOVD   bias_base+72(FP), R6
	FMOVS  epsilon+96(FP), F5
	SCVTFS R1, F6
	VEOR   V3.B16, V3.B16, V3.B16
	VEOR   V4.B16, V4.B16, V4.B16

	EACH(add)
	FMOVQ.P 16(R4), F1
	FADD4(1, 0, 0)
	FMOVQ   F0, (R2)
	FADD4(0, 3, 3)
	NEXT(add)
	ACROSS(FADDP4, 3)
	FDIVS   F6, F3
	VDUP    V3.S[0], V3.S4 // the mean

	EACH(squares)
	FSUB4(3, 0, 0)
	VFMLA  V0.S4, V0.S4, V4.S4
	NEXT(squares)
	ACROSS(FADDP4, 4)
	FDIVS  F6, F4
	FADDS  F5, F4
	FSQRTS F4, F4
	FMOVS  $1.0, F0
	FDIVS  F4, F0, F4
	VDUP   V4.S[0], V4.S4 // 1 / the deviation

	EACH(scale)
	FSUB4(3, 0, 0)
	FMUL4(4, 0, 0)
	FMOVQ.P 16(R5), F1
	FMOVQ.P 16(R6), F2
	VFMLA   V1.S4, V0.S4, V2.S4
	FMOVQ   F2, (R2)
	NEXT(scale)
	RET

// A sum of two products fits 16 bits because no value is -128.
TEXT ·dotInt8NEON(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R2
	MOVD b_base+24(FP), R1
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16

loop:
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VLD1.P 32(R1), [V2.B16, V3.B16]
	SMULL_LOW(2, 0, 4)
	SMULL_LOW(3, 1, 5)
	SMLAL_HIGH(2, 0, 4)
	SMLAL_HIGH(3, 1, 5)
	SADALP(4, 6)
	SADALP(5, 7)
	SUBS   $32, R2
	BNE    loop

	VADD  V7.S4, V6.S4, V6.S4
	VADDV V6.S4, V6
	VMOV  V6.S[0], R0
	MOVW  R0, ret+48(FP)
	RET
