#include "go_asm.h"
#include "textflag.h"

#define BYTES 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7

#define ACROSS(op, v) \
	VPERM2F128 $1, v, v, V7; op V7, v, v; \
	VPERMILPS  $0x4e, v, V7; op V7, v, v; \
	VPERMILPS  $0xb1, v, V7; op V7, v, v

#include "rows_amd64.h"

// The tile is 6 rows of two vectors. ROWS applies a macro to each row: where
// its next number of a is, and the two registers that hold its sums.
#define ROWS(do) \
	do((R8), Y0, Y1); \
	do((R8)(DX*1), Y2, Y3); \
	do((R8)(DX*2), Y4, Y5); \
	do((R8)(R10*1), Y6, Y7); \
	do((R8)(DX*4), Y8, Y9); \
	do((R8)(R11*1), Y10, Y11)

#define START(a, left, right) VMOVUPS (AX), left; VMOVUPS 32(AX), right
#define STEP(a, left, right) VBROADCASTSS a, Y14; VFMADD231PS Y12, Y14, left; VFMADD231PS Y13, Y14, right
#define STORE(a, left, right) VMOVUPS left, (DI); VMOVUPS right, 32(DI); LEAQ (DI)(BX*4), DI

TEXT ·tileAVX2(SB), NOSPLIT, $0-128
	MOVQ depth+0(FP), CX
	MOVQ a_base+8(FP), R8
	MOVQ aStride+32(FP), DX
	MOVQ b_base+40(FP), SI
	MOVQ bias_base+64(FP), AX
	MOVQ c_base+88(FP), DI
	MOVQ cStride+112(FP), BX
	MOVQ ahead+120(FP), R12
	SHLQ $2, DX          // one row of a, in bytes
	LEAQ (DX)(DX*2), R10 // three rows
	LEAQ (DX)(DX*4), R11 // five rows
	ROWS(START)

loop:
	VMOVUPS    (SI), Y12
	VMOVUPS    32(SI), Y13
	PREFETCHT1 (R12)
	ROWS(STEP)
	ADDQ       $4, R8
	ADDQ       $64, SI
	ADDQ       $(4*const_aheadStep), R12
	DECQ       CX
	JNZ        loop

	ROWS(STORE)
	VZEROUPPER
	RET

TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	GELU
	VZEROUPPER
	RET

TEXT ·softmaxAVX2(SB), NOSPLIT, $0-28
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS scale+24(FP), V5
	SOFTMAX
	VZEROUPPER
	RET

TEXT ·addNormAVX2(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	MOVQ         residual_base+24(FP), SI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VBROADCASTSS epsilon+96(FP), V5
	ADD_NORM
	VZEROUPPER
	RET

// VPMADDUBSW multiplies unsigned bytes by signed ones, so a's signs move to b.
// Its sums of two products fit 16 bits because no value is -128.
TEXT ·dotInt8AVX2(SB), NOSPLIT, $0-52
	MOVQ     a_base+0(FP), SI
	MOVQ     a_len+8(FP), CX
	MOVQ     b_base+24(FP), DI
	VPXOR    Y0, Y0, Y0
	VPCMPEQW Y3, Y3, Y3
	VPABSW   Y3, Y3 // ones
	XORL     AX, AX

loop:
	VMOVDQU    (SI)(AX*1), Y1
	VMOVDQU    (DI)(AX*1), Y2
	VPSIGNB    Y1, Y2, Y2
	VPABSB     Y1, Y1
	VPMADDUBSW Y2, Y1, Y1
	VPMADDWD   Y3, Y1, Y1
	VPADDD     Y1, Y0, Y0
	ADDQ       $32, AX
	CMPQ       AX, CX
	JLT        loop

	ACROSS(VPADDD, Y0)
	VMOVD X0, AX
	MOVL  AX, ret+48(FP)
	VZEROUPPER
	RET
