#include "go_asm.h"
#include "textflag.h"

#define BYTES 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7

#define ACROSS(op, v) \
	VSHUFF32X4 $0x4e, v, v, V7; op V7, v, v; \
	VSHUFF32X4 $0xb1, v, v, V7; op V7, v, v; \
	VPERMILPS  $0x4e, v, V7; op V7, v, v; \
	VPERMILPS  $0xb1, v, V7; op V7, v, v

#include "rows_amd64.h"

// The tile is 12 rows of two vectors. ROWS applies a macro to each row: where
// its next number of a is, and the two registers that hold its sums.
#define ROWS(do) \
	do((R8), Z0, Z1); \
	do((R8)(DX*1), Z2, Z3); \
	do((R8)(DX*2), Z4, Z5); \
	do((R8)(R10*1), Z6, Z7); \
	do((R8)(DX*4), Z8, Z9); \
	do((R8)(R11*1), Z10, Z11); \
	do((R9), Z12, Z13); \
	do((R9)(DX*1), Z14, Z15); \
	do((R9)(DX*2), Z16, Z17); \
	do((R9)(R10*1), Z18, Z19); \
	do((R9)(DX*4), Z20, Z21); \
	do((R9)(R11*1), Z22, Z23)

#define START(a, left, right) VMOVUPS (AX), left; VMOVUPS 64(AX), right
#define STEP(a, left, right) VBROADCASTSS a, Z26; VFMADD231PS Z24, Z26, left; VFMADD231PS Z25, Z26, right
#define STORE(a, left, right) VMOVUPS left, (DI); VMOVUPS right, 64(DI); LEAQ (DI)(BX*4), DI

TEXT ·tileAVX512(SB), NOSPLIT, $0-128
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
	LEAQ (R8)(R10*2), R9 // the seventh row
	MOVQ CX, R13
	SHLQ $6, R13         // one panel of b, in bytes
	ROWS(START)

loop:
	VMOVUPS    (SI), Z24
	VMOVUPS    (SI)(R13*1), Z25
	PREFETCHT1 (R12)
	ROWS(STEP)
	ADDQ       $4, R8
	ADDQ       $4, R9
	ADDQ       $64, SI
	ADDQ       $(4*const_aheadStep), R12
	DECQ       CX
	JNZ        loop

	ROWS(STORE)
	VZEROUPPER
	RET

TEXT ·geluAVX512(SB), NOSPLIT, $0-24
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	GELU
	VZEROUPPER
	RET

TEXT ·softmaxAVX512(SB), NOSPLIT, $0-28
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS scale+24(FP), V5
	SOFTMAX
	VZEROUPPER
	RET

TEXT ·addNormAVX512(SB), NOSPLIT, $0-100
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	MOVQ         residual_base+24(FP), SI
	MOVQ         gain_base+48(FP), R8
	MOVQ         bias_base+72(FP), R9
	VBROADCASTSS epsilon+96(FP), V5
	ADD_NORM
	VZEROUPPER
	RET
